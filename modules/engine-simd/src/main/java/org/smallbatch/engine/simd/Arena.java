package org.smallbatch.engine.simd;

import org.smallbatch.base.InputException;

/**
 * Hands out a trial's arrays and counts them, so that the estimate of its size comes from the code that builds it.
 *
 * <p>A vector load that straddles two cache lines costs double, and Java cannot align an array. But G1 starts a large
 * array on a region boundary and never moves it, so matrices share large arrays. Large means over half a region, which
 * the launcher sets to 4 MiB. With larger regions or another collector the result is the same and some kernels are slower.
 */
final class Arena {
    private static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;

    /** The floats in a cache line. */
    static final int LINE = 16;

    /** With the array's 16-byte header, this fills a cache line. */
    private static final int FIRST_ALIGNED = 12;

    /** With its header, two regions. A quarter of it is large. */
    private static final int SHARED_LENGTH = (1 << 21) - 4;

    /** The floats of an array from an index on. */
    record Run(float[] array, int start) {}

    final boolean countsOnly;
    private long bytes;
    private float[] shared = {};
    private int sharedUsed = SHARED_LENGTH;

    private Arena(boolean countsOnly) {
        this.countsOnly = countsOnly;
    }

    static Arena heap() {
        return new Arena(false);
    }

    /** Hands out empty arrays. What is built on them serves only to be measured. */
    static Arena counting() {
        return new Arena(true);
    }

    Run aligned(long length) {
        if (length > SHARED_LENGTH / 4) {
            return new Run(floats(FIRST_ALIGNED + length), FIRST_ALIGNED);
        }
        if (sharedUsed + length > SHARED_LENGTH) {
            shared = floats(SHARED_LENGTH);
            sharedUsed = FIRST_ALIGNED;
        }
        var run = new Run(shared, sharedUsed);
        sharedUsed += (int) ((length + LINE - 1) / LINE * LINE);
        return run;
    }

    float[] floats(long length) {
        return new float[take(length)];
    }

    int[] ints(long length) {
        return new int[take(length)];
    }

    long[] longs(long length) {
        return new long[take(2 * length) / 2];
    }

    long bytes() {
        return bytes;
    }

    private int take(long length) {
        bytes += length * Float.BYTES;
        if (countsOnly) {
            return 0;
        }
        if (length > MAX_ARRAY_LENGTH) {
            throw new InputException("the model needs an array of " + length + " values and the limit is "
                    + MAX_ARRAY_LENGTH + "; make the model or its longest text smaller");
        }
        return (int) length;
    }
}
