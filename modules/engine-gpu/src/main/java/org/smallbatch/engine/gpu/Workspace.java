package org.smallbatch.engine.gpu;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.smallbatch.model.Layer;
import org.smallbatch.model.engine.Workload;

/**
 * Where stages put their weights and their activations.
 *
 * @param capacity the most positions in a chunk
 */
record Workspace(Workload workload, CardLayout layout, Space space, int capacity) {

    /** Empty unless the network has a Transformer's blocks, which are all of one shape. */
    Optional<AttentionStage.Room> attentionRoom() {
        return workload.network().layers().stream()
                .filter(Layer.Block.class::isInstance)
                .findFirst()
                .map(block -> AttentionStage.Room.of(this, (Layer.Block) block));
    }

    /** The embedding, and the stages of each layer. */
    List<Stage> stages(Optional<AttentionStage.Room> room) {
        var embedding = new Embedding(this);
        List<Stage> stages = new ArrayList<>(List.of(embedding));
        for (Layer layer : workload.network().layers()) {
            Activation input = stages.get(stages.size() - 1).output();
            if (layer instanceof Layer.Dropout dropout) {
                stages.add(new DropoutStage(dropout.site(), input));
            } else if (layer instanceof Layer.Lstm lstm) {
                stages.add(new LstmStage(this, lstm, input));
            } else if (layer instanceof Layer.Pooling pooling) {
                stages.add(new PoolingStage(this, pooling, input));
            } else if (layer instanceof Layer.Norm) {
                stages.add(new NormStage(this, Layer.Norm.WEIGHT, input, false));
            } else if (layer instanceof Layer.Block block) {
                var attention = ResidualStage.attention(this, block, input, room.orElseThrow());
                stages.addAll(List.of(attention, ResidualStage.mlp(this, block, attention.output())));
            } else if (layer instanceof Layer.Convolutions convolutions && stages.size() == 1) {
                stages.add(new ConvolutionStage(this, convolutions, embedding));
            } else {
                throw new IllegalArgumentException(layer + " must read the embedding");
            }
        }
        return stages;
    }

    OutputLayer outputLayer(List<Stage> stages) {
        return new OutputLayer(this, stages.get(stages.size() - 1).output().units());
    }

    Matrix matrix(int columns) {
        return space.matrix(capacity, columns);
    }

    int words(long perPosition) {
        return space.take(capacity * perPosition);
    }

    Activation activation(UnitRows units, int places, boolean pooled, boolean trains) {
        return new Activation(matrix(units.padded()), matrix(units.padded()), units, places, pooled, trains);
    }

    /** What a layer with weights makes of an input, place by place. */
    Activation after(Activation input, UnitRows units) {
        return activation(units, input.places(), input.pooled(), true);
    }
}
