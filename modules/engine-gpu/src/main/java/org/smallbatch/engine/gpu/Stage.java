package org.smallbatch.engine.gpu;

/** The passes of one layer over a chunk. It computes nothing itself: it records instructions. */
interface Stage {

    /** With a row for all that a chunk can hold. */
    Activation output();

    /** Overwrites the output's values. */
    void forward(Tape tape, Chunk chunk);

    /** From the output's gradient, which it may spoil, feeds the sink and overwrites the input's gradient. */
    void backward(Tape tape, Chunk chunk, GradientSink sink);

    /** Whether its backward pass takes a {@link Clipping.Deferred}. */
    default boolean allowsDeferring() {
        return true;
    }
}
