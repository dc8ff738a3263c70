package org.smallbatch.engine.gpu;

/**
 * What passes between two stages: a row of values for each place, and the loss's gradient by them.
 *
 * @param places the address of a struct Place for each row
 * @param pooled whether a row is a sentence, and not a token
 * @param trains whether any weight before it needs the gradient
 */
record Activation(Matrix values, Matrix gradient, UnitRows units, int places, boolean pooled, boolean trains) {

    /** The rows that a chunk fills. */
    Activation of(Chunk chunk) {
        int rows = pooled ? chunk.rows() : chunk.packing().positions();
        return new Activation(values.top(rows), gradient.top(rows), units, places, pooled, trains);
    }

    int positions() {
        return values.rows();
    }
}
