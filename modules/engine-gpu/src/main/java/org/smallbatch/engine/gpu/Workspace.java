package org.smallbatch.engine.gpu;

import java.util.ArrayList;
import java.util.List;
import org.smallbatch.model.Layer;
import org.smallbatch.model.engine.Workload;

/**
 * Where stages put their weights and their activations.
 *
 * @param capacity the most positions in a chunk
 */
record Workspace(Workload workload, CardLayout layout, Space space, int capacity) {

    /** The embedding, and a stage for each layer. */
    List<Stage> stages() {
        var embedding = new Embedding(this);
        List<Stage> stages = new ArrayList<>(List.of(embedding));
        for (Layer layer : workload.network().layers()) {
            Activation input = stages.get(stages.size() - 1).output();
            if (layer instanceof Layer.Dropout dropout) {
                stages.add(new DropoutStage(dropout.site(), input));
            } else if (layer instanceof Layer.Lstm lstm) {
                stages.add(new LstmStage(this, lstm, input));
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
}
