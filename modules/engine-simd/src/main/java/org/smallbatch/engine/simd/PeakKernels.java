package org.smallbatch.engine.simd;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static org.smallbatch.engine.simd.Lanes.EXACT;
import static org.smallbatch.engine.simd.Lanes.FLOATS;
import static org.smallbatch.engine.simd.Lanes.LANES;

import jdk.incubator.vector.FloatVector;

/** The loop that {@link Peak} times. As a kernel it is compiled before it goes on, however busy the compiler is. */
final class PeakKernels {
    /** Enough independent sums to cover the latency of two FMA units, and few enough for 16 registers. */
    static final int CHAINS = 12;

    static final int ROUNDS = 2_000;

    private PeakKernels() {}

    static void multiplyAndAdd(float[] sums) {
        FloatVector half = broadcast(FLOATS, 0.5f);
        FloatVector s0 = fromArray(FLOATS, sums, 0);
        FloatVector s1 = fromArray(FLOATS, sums, LANES);
        FloatVector s2 = fromArray(FLOATS, sums, 2 * LANES);
        FloatVector s3 = fromArray(FLOATS, sums, 3 * LANES);
        FloatVector s4 = fromArray(FLOATS, sums, 4 * LANES);
        FloatVector s5 = fromArray(FLOATS, sums, 5 * LANES);
        FloatVector s6 = fromArray(FLOATS, sums, 6 * LANES);
        FloatVector s7 = fromArray(FLOATS, sums, 7 * LANES);
        FloatVector s8 = fromArray(FLOATS, sums, 8 * LANES);
        FloatVector s9 = fromArray(FLOATS, sums, 9 * LANES);
        FloatVector s10 = fromArray(FLOATS, sums, 10 * LANES);
        FloatVector s11 = fromArray(FLOATS, sums, 11 * LANES);
        for (int round = 0; round < ROUNDS; round++) {
            s0 = half.fma(s0, half);
            s1 = half.fma(s1, half);
            s2 = half.fma(s2, half);
            s3 = half.fma(s3, half);
            s4 = half.fma(s4, half);
            s5 = half.fma(s5, half);
            s6 = half.fma(s6, half);
            s7 = half.fma(s7, half);
            s8 = half.fma(s8, half);
            s9 = half.fma(s9, half);
            s10 = half.fma(s10, half);
            s11 = half.fma(s11, half);
        }
        EXACT.cast(s0).intoArray(sums, 0);
        EXACT.cast(s1).intoArray(sums, LANES);
        EXACT.cast(s2).intoArray(sums, 2 * LANES);
        EXACT.cast(s3).intoArray(sums, 3 * LANES);
        EXACT.cast(s4).intoArray(sums, 4 * LANES);
        EXACT.cast(s5).intoArray(sums, 5 * LANES);
        EXACT.cast(s6).intoArray(sums, 6 * LANES);
        EXACT.cast(s7).intoArray(sums, 7 * LANES);
        EXACT.cast(s8).intoArray(sums, 8 * LANES);
        EXACT.cast(s9).intoArray(sums, 9 * LANES);
        EXACT.cast(s10).intoArray(sums, 10 * LANES);
        EXACT.cast(s11).intoArray(sums, 11 * LANES);
    }
}
