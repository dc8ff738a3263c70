package org.smallbatch.engine.gpu;

import org.smallbatch.model.Layer;

/** Records the pooling of rows.cl, which leaves a vector for each sentence, the longest first. */
final class PoolingStage implements Stage {
    private final boolean takesMean;
    private final Activation input;
    private final Activation output;

    PoolingStage(Workspace workspace, Layer.Pooling layer, Activation input) {
        this.input = input;
        takesMean = layer.kind() == Layer.Pooling.Kind.MEAN;
        output = workspace.activation(input.units(), workspace.words(Embedding.PLACE_WORDS), true, input.trains());
    }

    @Override
    public Activation output() {
        return output;
    }

    @Override
    public void forward(Tape tape, Chunk chunk) {
        add(tape, Op.POOL_ROWS, chunk);
    }

    @Override
    public void backward(Tape tape, Chunk chunk, GradientSink sink) {
        add(tape, Op.UNPOOL_ROWS, chunk);
    }

    private void add(Tape tape, Op op, Chunk chunk) {
        int units = input.units().padded();
        tape.addItems(op, (long) chunk.rows() * units, 2L * chunk.packing().longest())
                .fields(
                        chunk.rows(),
                        units,
                        Tape.flag(takesMean),
                        input.values().at(),
                        input.gradient().at())
                .fields(output.values().at(), output.gradient().at(), output.places());
        chunk.packing().addRanks(tape, chunk.batch());
    }
}
