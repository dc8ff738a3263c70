package org.smallbatch.engine.simd;

import java.util.Arrays;

/**
 * How much of a {@link Crew}'s job each thread takes. Cores differ in pace, by their kind or by what else runs beside
 * them, and even shares would wait for the slowest. So the shares follow the paces of the last jobs.
 */
final class Shares {
    /** A core's pace holds for about so long. */
    private static final double MEMORY_NANOS = 5_000_000;
    /** A job may have met an interrupt, so it has only so much say, and only so far from the mean. */
    private static final double MOST_SAY = 0.4;

    private static final double MOST_GAP = 0.5;

    /** A share moves in steps of so much of an even one, since its weights must follow it to another core. */
    private static final double STEP = 0.125;

    // By thread, where the mean is 1.
    private final double[] paces = new double[Crew.MOST_CORES];
    private final double[] shares = new double[Crew.MOST_CORES];

    Shares() {
        Arrays.fill(paces, 1);
        Arrays.fill(shares, 1);
    }

    /** The fraction of a job where a thread's part starts. The part after the last starts at 1. */
    double start(int thread, int threads) {
        return total(thread) / total(threads);
    }

    private double total(int threads) {
        double total = 0;
        for (int thread = 0; thread < threads; thread++) {
            total += shares[thread];
        }
        return total;
    }

    /** From how long each thread took over its part. */
    void learn(long[] nanos, int threads) {
        double mean = 0;
        for (int thread = 0; thread < threads; thread++) {
            mean += pace(nanos, thread) / threads;
        }
        double say = Math.min(MOST_SAY, nanos[0] / MEMORY_NANOS);
        for (int thread = 0; thread < threads; thread++) {
            double seen = Math.max(1 - MOST_GAP, Math.min(1 + MOST_GAP, pace(nanos, thread) / mean));
            paces[thread] += say * (seen - paces[thread]);
            // An even share takes whole segments, so it is the last to be given up.
            double slack = (shares[thread] == 1 ? 1.25 : 0.75) * STEP;
            if (Math.abs(paces[thread] - shares[thread]) > slack) {
                shares[thread] = Math.rint(paces[thread] / STEP) * STEP;
            }
        }
    }

    private double pace(long[] nanos, int thread) {
        return shares[thread] / Math.max(1, nanos[thread]);
    }
}
