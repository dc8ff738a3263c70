package org.smallbatch.engine.simd;

import java.util.ArrayList;
import java.util.List;
import org.smallbatch.data.Batch;
import org.smallbatch.model.Layer;
import org.smallbatch.model.engine.Workload;

/** A network up to its softmax, with a {@link Stage} for each layer. It takes one chunk of a batch at a time. */
final class Stages {
    private final Stage.Entry entry;
    private final Stage[] stages;

    Stages(Workspace workspace, Workload workload, Lookup embedding) {
        List<Layer> layers = workload.network().layers();
        var packing = new Packing(workspace.arena, ChunkSize.of(workload, LookupStage.CHUNK_TOKENS));
        if (layers.get(0) instanceof Layer.Convolutions first) {
            var size = ChunkSize.of(workload, ConvolutionStage.CHUNK_TOKENS);
            this.entry = new ConvolutionStage(workspace, (Embedding) embedding, first, size);
            layers = layers.subList(1, layers.size());
        } else {
            this.entry = new LookupStage(workspace, embedding, packing);
        }
        List<Stage> made = new ArrayList<>(List.of(entry));
        Attention attention = null;
        for (Layer layer : layers) {
            Activations input = made.get(made.size() - 1).output();
            if (layer instanceof Layer.Block block) {
                // A network's blocks are of one shape.
                attention =
                        attention == null ? new Attention(workspace, block, packing, workload.longestRow()) : attention;
                made.add(new AttentionStage(workspace, block, attention, input));
                made.add(
                        new MlpStage(workspace, block, made.get(made.size() - 1).output()));
            } else {
                made.add(stage(workspace, layer, packing, input));
            }
        }
        this.stages = made.toArray(Stage[]::new);
    }

    private static Stage stage(Workspace workspace, Layer layer, Packing packing, Activations input) {
        if (layer instanceof Layer.Dropout dropout) {
            return new DropoutStage(workspace.dropout, dropout.site(), input.droppedAt(dropout.site()));
        }
        if (layer instanceof Layer.Lstm lstm) {
            return new LstmStage(workspace, lstm, packing, input);
        }
        if (layer instanceof Layer.Pooling pooling) {
            return new PoolingStage(workspace, pooling.kind(), packing, input);
        }
        if (layer instanceof Layer.Norm) {
            return new NormStage(
                    workspace,
                    workspace.bias(Layer.Norm.WEIGHT),
                    input,
                    workspace.matrix(input.places().capacity(), layer.width()));
        }
        throw new IllegalArgumentException(layer + " must read the embedding");
    }

    ChunkSize chunkSize() {
        return entry.chunkSize();
    }

    /** What the softmax reads. */
    Activations features() {
        return stages[stages.length - 1].output();
    }

    /** Runs the chunk that starts at a row of the batch, and returns the row after it. */
    int forward(Batch batch, int first) {
        int end = chunkSize().end(batch, first);
        entry.read(batch, first, end);
        for (Stage stage : stages) {
            stage.forward(batch);
        }
        return end;
    }

    void backward(Batch batch) {
        for (int i = stages.length - 1; i >= 0 && stages[i].output().trains(); i--) {
            stages[i].backward(batch);
        }
    }
}
