package org.smallbatch.engine.gpu;

/** A linear map with no bias. */
record LinearStage(Matrix weights, Activation input, Activation output) implements Stage {
    static LinearStage of(Workspace workspace, String tensor, Activation input, UnitRows units) {
        return new LinearStage(
                workspace.layout().matrix(tensor, units, input.units()), input, workspace.after(input, units));
    }

    @Override
    public void forward(Tape tape, Chunk chunk) {
        Product.set(output.of(chunk).values(), input.of(chunk).values(), weights.transposed(), Matrix.ABSENT)
                .record(tape);
    }

    @Override
    public void backward(Tape tape, Chunk chunk, GradientSink sink) {
        Matrix dOutput = output.of(chunk).gradient();
        Product.set(input.of(chunk).gradient(), dOutput, weights, Matrix.ABSENT).record(tape);
        sink.addLinear(tape, weights, Matrix.ABSENT, dOutput, input.of(chunk).values());
    }
}
