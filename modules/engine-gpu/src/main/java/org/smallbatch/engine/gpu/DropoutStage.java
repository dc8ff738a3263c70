package org.smallbatch.engine.gpu;

import org.smallbatch.base.Draws;
import org.smallbatch.model.Dropout;

/** Records the masks of dropout.cl, which work in place. */
record DropoutStage(int site, Activation output) implements Stage {

    @Override
    public void forward(Tape tape, Chunk chunk) {
        drop(tape, chunk, output.of(chunk).values());
    }

    @Override
    public void backward(Tape tape, Chunk chunk, GradientSink sink) {
        drop(tape, chunk, output.of(chunk).gradient());
    }

    private void drop(Tape tape, Chunk chunk, Matrix values) {
        Dropout dropout = chunk.dropout();
        if (dropout.active()) {
            long siteKey = Draws.mix(Draws.mix(dropout.key(), chunk.step()), site);
            tape.add(Op.DROP, 2L * values.size())
                    .fields(
                            values.rows(),
                            values.quads(),
                            output.places(),
                            values.at(),
                            output.units().size())
                    .fields((int) siteKey, (int) (siteKey >>> 32), dropout.threshold(), Tape.bits(dropout.scale()));
        }
    }
}
