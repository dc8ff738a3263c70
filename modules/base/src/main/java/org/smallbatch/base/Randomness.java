package org.smallbatch.base;

/**
 * Every random choice of one repeat, as a hash of (seed, repeat, purpose, step, index). There is no generator state to
 * checkpoint, and the cells of a repeat share their draws, so they can be compared in pairs.
 */
public record Randomness(long seed, int repeat) {

    /** What the draws are for. The codes are part of every stored result and never change. */
    public enum Purpose {
        SPLIT(1),
        SUBSAMPLE(2),
        CORRUPTION(3),
        INITIALISATION(4),
        BATCHES(5),
        DROPOUT(6),
        DIAGNOSTICS(7),
        STAND_INS(8);

        private final int code;

        Purpose(int code) {
            this.code = code;
        }
    }

    public Draws of(Purpose purpose) {
        return new Draws(Draws.mix(seed, 0)).at(repeat).at(purpose.code);
    }
}
