package org.smallbatch.engine.gpu;

import org.smallbatch.model.Layer;

/** Records the RMSNorm of block.cl. */
final class NormStage implements Stage {
    private final Matrix weights;
    private final Activation input;
    private final Activation output;
    private final boolean accumulates;

    /** @param accumulates whether the input's gradient already holds what went round this stage */
    NormStage(Workspace workspace, String tensor, Activation input, boolean accumulates) {
        this.input = input;
        this.accumulates = accumulates;
        weights = workspace.layout().vector(tensor, input.units());
        output = workspace.after(input, input.units());
    }

    @Override
    public Activation output() {
        return output;
    }

    @Override
    public boolean allowsDeferring() {
        return false;
    }

    @Override
    public void forward(Tape tape, Chunk chunk) {
        add(tape, Op.NORM, chunk);
    }

    @Override
    public void backward(Tape tape, Chunk chunk, GradientSink sink) {
        add(tape, Op.UNNORM, chunk);
        ((GradientSink.Direct) sink).addRows(tape, weights, output.of(chunk).gradient());
    }

    private void add(Tape tape, Op op, Chunk chunk) {
        int positions = input.of(chunk).positions();
        tape.addItems(op, positions, 4L * weights.size())
                .fields(
                        positions,
                        weights.quads(),
                        weights.at(),
                        input.values().at(),
                        input.gradient().at())
                .fields(output.values().at(), output.gradient().at(), Tape.flag(accumulates))
                .fields(
                        Tape.bits(1.0 / (input.units().blocks() * input.units().size())),
                        Tape.bits(Layer.Norm.EPSILON));
    }
}
