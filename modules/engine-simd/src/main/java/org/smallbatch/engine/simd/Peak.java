package org.smallbatch.engine.simd;

import static org.smallbatch.engine.simd.Lanes.LANES;
import static org.smallbatch.engine.simd.PeakKernels.CHAINS;
import static org.smallbatch.engine.simd.PeakKernels.ROUNDS;

/** Measures how fast this core can multiply and add when nothing waits on memory. */
final class Peak {
    private static final int CALLS = 50;
    private static final long PATIENCE_NANOS = 1_000_000_000L;

    private Peak() {}

    /** The best of many short timings. It stops once a second has brought no real gain, so it outlasts the JIT. */
    static double measureGflops() {
        float[] sums = new float[CHAINS * LANES];
        double best = 0;
        long lastGain = System.nanoTime();
        while (System.nanoTime() - lastGain < PATIENCE_NANOS) {
            long start = System.nanoTime();
            for (int call = 0; call < CALLS; call++) {
                PeakKernels.multiplyAndAdd(sums);
            }
            long end = System.nanoTime();
            double gflops = 2.0 * CHAINS * LANES * ROUNDS * CALLS / (end - start);
            if (gflops > 1.05 * best) {
                lastGain = end;
            }
            best = Math.max(best, gflops);
        }
        return best;
    }
}
