package org.smallbatch.base;

/** An endless table of random numbers, read by index. */
public record Draws(long key) {

    /** A table of its own for one step, epoch or tensor. */
    public Draws at(long step) {
        return new Draws(mix(key, step));
    }

    /** Uniform in [0, 1). */
    public double uniform(long index) {
        return unit(mix(key, index));
    }

    /** Uniform in [0, bound). */
    public int below(long index, int bound) {
        return scale(mix(key, index), bound);
    }

    /** Fills {@code order} with a uniform permutation of its indices. */
    public void permute(int[] order) {
        for (int i = 0; i < order.length; i++) {
            int j = below(i, i + 1);
            order[i] = order[j];
            order[j] = i;
        }
    }

    /** The hash behind every draw (SplitMix64's finaliser), for loops that must not allocate. */
    public static long mix(long key, long index) {
        long z = key + (index + 1) * 0x9E3779B97F4A7C15L;
        z = (z ^ (z >>> 30)) * 0xBF58476D1CE4E5B9L;
        z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
        return z ^ (z >>> 31);
    }

    public static double unit(long bits) {
        return (bits >>> 11) * 0x1p-53;
    }

    public static int scale(long bits, int bound) {
        return (int) Math.multiplyHigh(bits >>> 1, 2L * bound);
    }
}
