package org.smallbatch.engine.simd;

import org.jspecify.annotations.Nullable;

/**
 * An update w += scale * x' d that waits for the next forward product, so that both take one trip through the weights. It
 * is the same arithmetic whenever it is made.
 */
final class OwedGradient {
    /** By unit. Null if nothing is owed. */
    @Nullable
    Lists x;

    Matrix d;
    float scale;

    OwedGradient(Matrix w) {
        d = w;
    }

    void set(float scale, Lists x, Matrix d) {
        this.scale = scale;
        this.x = x;
        this.d = d;
    }
}
