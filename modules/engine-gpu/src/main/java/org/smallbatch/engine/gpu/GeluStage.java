package org.smallbatch.engine.gpu;

/** Records the GELU of block.cl. */
record GeluStage(Activation input, Activation output) implements Stage {
    @Override
    public void forward(Tape tape, Chunk chunk) {
        add(tape, chunk, output.values().at(), Tape.NONE);
    }

    @Override
    public void backward(Tape tape, Chunk chunk, GradientSink sink) {
        add(tape, chunk, input.gradient().at(), output.gradient().at());
    }

    private void add(Tape tape, Chunk chunk, int to, int gradient) {
        int units = input.of(chunk).values().size();
        tape.addItems(Op.GELU, units, 3).fields(units, input.values().at(), to, gradient);
    }
}
