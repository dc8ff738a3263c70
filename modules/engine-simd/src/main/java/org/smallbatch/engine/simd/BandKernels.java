package org.smallbatch.engine.simd;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static jdk.incubator.vector.FloatVector.zero;
import static org.smallbatch.engine.simd.Lanes.EXACT;
import static org.smallbatch.engine.simd.Lanes.FLOATS;
import static org.smallbatch.engine.simd.Lanes.LANES;
import static org.smallbatch.engine.simd.Matrix.BAND;

import jdk.incubator.vector.FloatVector;

/**
 * Products of one row with a whole band. AVX-512 can hold that row in registers, so the weights are read in one stream,
 * which the second-level cache serves faster than the several of {@link RowKernels}.
 */
final class BandKernels {
    private BandKernels() {}

    static boolean takes(int width) {
        return Lanes.WIDEST && width == BAND;
    }

    /** y = the sum of so many rows of a band, each times an element of x. Adding to y too would be more than C1 can compile. */
    static void sumRows(float[] band, int bandAt, float[] y, int yAt, int rows, boolean backwards, float[] x, int xAt) {
        FloatVector zero = zero(FLOATS);
        FloatVector s0 = zero, s1 = zero, s2 = zero, s3 = zero, s4 = zero;
        FloatVector s5 = zero, s6 = zero, s7 = zero, s8 = zero, s9 = zero;
        FloatVector s10 = zero, s11 = zero, s12 = zero, s13 = zero, s14 = zero;
        FloatVector s15 = zero, s16 = zero, s17 = zero, s18 = zero, s19 = zero;
        FloatVector s20 = zero, s21 = zero, s22 = zero, s23 = zero, s24 = zero;

        int step = backwards ? -1 : 1;
        for (int turn = 0, row = backwards ? rows - 1 : 0; turn < rows; turn++, row += step) {
            int at = bandAt + row * BAND;
            FloatVector scale = broadcast(FLOATS, x[xAt + row]);
            s0 = scale.fma(fromArray(FLOATS, band, at), s0);
            s1 = scale.fma(fromArray(FLOATS, band, at + LANES), s1);
            s2 = scale.fma(fromArray(FLOATS, band, at + 2 * LANES), s2);
            s3 = scale.fma(fromArray(FLOATS, band, at + 3 * LANES), s3);
            s4 = scale.fma(fromArray(FLOATS, band, at + 4 * LANES), s4);
            s5 = scale.fma(fromArray(FLOATS, band, at + 5 * LANES), s5);
            s6 = scale.fma(fromArray(FLOATS, band, at + 6 * LANES), s6);
            s7 = scale.fma(fromArray(FLOATS, band, at + 7 * LANES), s7);
            s8 = scale.fma(fromArray(FLOATS, band, at + 8 * LANES), s8);
            s9 = scale.fma(fromArray(FLOATS, band, at + 9 * LANES), s9);
            s10 = scale.fma(fromArray(FLOATS, band, at + 10 * LANES), s10);
            s11 = scale.fma(fromArray(FLOATS, band, at + 11 * LANES), s11);
            s12 = scale.fma(fromArray(FLOATS, band, at + 12 * LANES), s12);
            s13 = scale.fma(fromArray(FLOATS, band, at + 13 * LANES), s13);
            s14 = scale.fma(fromArray(FLOATS, band, at + 14 * LANES), s14);
            s15 = scale.fma(fromArray(FLOATS, band, at + 15 * LANES), s15);
            s16 = scale.fma(fromArray(FLOATS, band, at + 16 * LANES), s16);
            s17 = scale.fma(fromArray(FLOATS, band, at + 17 * LANES), s17);
            s18 = scale.fma(fromArray(FLOATS, band, at + 18 * LANES), s18);
            s19 = scale.fma(fromArray(FLOATS, band, at + 19 * LANES), s19);
            s20 = scale.fma(fromArray(FLOATS, band, at + 20 * LANES), s20);
            s21 = scale.fma(fromArray(FLOATS, band, at + 21 * LANES), s21);
            s22 = scale.fma(fromArray(FLOATS, band, at + 22 * LANES), s22);
            s23 = scale.fma(fromArray(FLOATS, band, at + 23 * LANES), s23);
            s24 = scale.fma(fromArray(FLOATS, band, at + 24 * LANES), s24);
        }
        EXACT.cast(s0).intoArray(y, yAt);
        EXACT.cast(s1).intoArray(y, yAt + LANES);
        EXACT.cast(s2).intoArray(y, yAt + 2 * LANES);
        EXACT.cast(s3).intoArray(y, yAt + 3 * LANES);
        EXACT.cast(s4).intoArray(y, yAt + 4 * LANES);
        EXACT.cast(s5).intoArray(y, yAt + 5 * LANES);
        EXACT.cast(s6).intoArray(y, yAt + 6 * LANES);
        EXACT.cast(s7).intoArray(y, yAt + 7 * LANES);
        EXACT.cast(s8).intoArray(y, yAt + 8 * LANES);
        EXACT.cast(s9).intoArray(y, yAt + 9 * LANES);
        EXACT.cast(s10).intoArray(y, yAt + 10 * LANES);
        EXACT.cast(s11).intoArray(y, yAt + 11 * LANES);
        EXACT.cast(s12).intoArray(y, yAt + 12 * LANES);
        EXACT.cast(s13).intoArray(y, yAt + 13 * LANES);
        EXACT.cast(s14).intoArray(y, yAt + 14 * LANES);
        EXACT.cast(s15).intoArray(y, yAt + 15 * LANES);
        EXACT.cast(s16).intoArray(y, yAt + 16 * LANES);
        EXACT.cast(s17).intoArray(y, yAt + 17 * LANES);
        EXACT.cast(s18).intoArray(y, yAt + 18 * LANES);
        EXACT.cast(s19).intoArray(y, yAt + 19 * LANES);
        EXACT.cast(s20).intoArray(y, yAt + 20 * LANES);
        EXACT.cast(s21).intoArray(y, yAt + 21 * LANES);
        EXACT.cast(s22).intoArray(y, yAt + 22 * LANES);
        EXACT.cast(s23).intoArray(y, yAt + 23 * LANES);
        EXACT.cast(s24).intoArray(y, yAt + 24 * LANES);
    }

    /**
     * Overwrites a vector of sums for each of so many rows of a band. Its lanes add up to the row's dot product with x. It adds
     * zero for the reason that {@link SparseKernels#addLaneProducts} does.
     */
    static void laneProducts(
            float[] band, int bandAt, float[] sums, int sumsAt, int rows, boolean backwards, float[] x, int xAt) {
        FloatVector x0 = EXACT.cast(EXACT.cast(fromArray(FLOATS, x, xAt)).add(0f));
        FloatVector x1 =
                EXACT.cast(EXACT.cast(fromArray(FLOATS, x, xAt + LANES)).add(0f));
        FloatVector x2 =
                EXACT.cast(EXACT.cast(fromArray(FLOATS, x, xAt + 2 * LANES)).add(0f));
        FloatVector x3 =
                EXACT.cast(EXACT.cast(fromArray(FLOATS, x, xAt + 3 * LANES)).add(0f));
        FloatVector x4 =
                EXACT.cast(EXACT.cast(fromArray(FLOATS, x, xAt + 4 * LANES)).add(0f));
        FloatVector x5 =
                EXACT.cast(EXACT.cast(fromArray(FLOATS, x, xAt + 5 * LANES)).add(0f));
        FloatVector x6 =
                EXACT.cast(EXACT.cast(fromArray(FLOATS, x, xAt + 6 * LANES)).add(0f));
        FloatVector x7 =
                EXACT.cast(EXACT.cast(fromArray(FLOATS, x, xAt + 7 * LANES)).add(0f));
        FloatVector x8 =
                EXACT.cast(EXACT.cast(fromArray(FLOATS, x, xAt + 8 * LANES)).add(0f));
        FloatVector x9 =
                EXACT.cast(EXACT.cast(fromArray(FLOATS, x, xAt + 9 * LANES)).add(0f));
        FloatVector x10 =
                EXACT.cast(EXACT.cast(fromArray(FLOATS, x, xAt + 10 * LANES)).add(0f));
        FloatVector x11 =
                EXACT.cast(EXACT.cast(fromArray(FLOATS, x, xAt + 11 * LANES)).add(0f));
        FloatVector x12 =
                EXACT.cast(EXACT.cast(fromArray(FLOATS, x, xAt + 12 * LANES)).add(0f));
        FloatVector x13 =
                EXACT.cast(EXACT.cast(fromArray(FLOATS, x, xAt + 13 * LANES)).add(0f));
        FloatVector x14 =
                EXACT.cast(EXACT.cast(fromArray(FLOATS, x, xAt + 14 * LANES)).add(0f));
        FloatVector x15 =
                EXACT.cast(EXACT.cast(fromArray(FLOATS, x, xAt + 15 * LANES)).add(0f));
        FloatVector x16 =
                EXACT.cast(EXACT.cast(fromArray(FLOATS, x, xAt + 16 * LANES)).add(0f));
        FloatVector x17 =
                EXACT.cast(EXACT.cast(fromArray(FLOATS, x, xAt + 17 * LANES)).add(0f));
        FloatVector x18 =
                EXACT.cast(EXACT.cast(fromArray(FLOATS, x, xAt + 18 * LANES)).add(0f));
        FloatVector x19 =
                EXACT.cast(EXACT.cast(fromArray(FLOATS, x, xAt + 19 * LANES)).add(0f));
        FloatVector x20 =
                EXACT.cast(EXACT.cast(fromArray(FLOATS, x, xAt + 20 * LANES)).add(0f));
        FloatVector x21 =
                EXACT.cast(EXACT.cast(fromArray(FLOATS, x, xAt + 21 * LANES)).add(0f));
        FloatVector x22 =
                EXACT.cast(EXACT.cast(fromArray(FLOATS, x, xAt + 22 * LANES)).add(0f));
        FloatVector x23 =
                EXACT.cast(EXACT.cast(fromArray(FLOATS, x, xAt + 23 * LANES)).add(0f));
        FloatVector x24 =
                EXACT.cast(EXACT.cast(fromArray(FLOATS, x, xAt + 24 * LANES)).add(0f));

        int step = backwards ? -1 : 1;
        for (int turn = 0, row = backwards ? rows - 1 : 0; turn < rows; turn++, row += step) {
            int at = bandAt + row * BAND;
            FloatVector s0 = x0.mul(fromArray(FLOATS, band, at));
            s0 = x1.fma(fromArray(FLOATS, band, at + LANES), s0);
            s0 = x2.fma(fromArray(FLOATS, band, at + 2 * LANES), s0);
            s0 = x3.fma(fromArray(FLOATS, band, at + 3 * LANES), s0);
            s0 = x4.fma(fromArray(FLOATS, band, at + 4 * LANES), s0);
            s0 = x5.fma(fromArray(FLOATS, band, at + 5 * LANES), s0);
            s0 = x6.fma(fromArray(FLOATS, band, at + 6 * LANES), s0);
            s0 = x7.fma(fromArray(FLOATS, band, at + 7 * LANES), s0);
            s0 = x8.fma(fromArray(FLOATS, band, at + 8 * LANES), s0);
            s0 = x9.fma(fromArray(FLOATS, band, at + 9 * LANES), s0);
            s0 = x10.fma(fromArray(FLOATS, band, at + 10 * LANES), s0);
            s0 = x11.fma(fromArray(FLOATS, band, at + 11 * LANES), s0);
            s0 = x12.fma(fromArray(FLOATS, band, at + 12 * LANES), s0);
            FloatVector s1 = x13.mul(fromArray(FLOATS, band, at + 13 * LANES));
            s1 = x14.fma(fromArray(FLOATS, band, at + 14 * LANES), s1);
            s1 = x15.fma(fromArray(FLOATS, band, at + 15 * LANES), s1);
            s1 = x16.fma(fromArray(FLOATS, band, at + 16 * LANES), s1);
            s1 = x17.fma(fromArray(FLOATS, band, at + 17 * LANES), s1);
            s1 = x18.fma(fromArray(FLOATS, band, at + 18 * LANES), s1);
            s1 = x19.fma(fromArray(FLOATS, band, at + 19 * LANES), s1);
            s1 = x20.fma(fromArray(FLOATS, band, at + 20 * LANES), s1);
            s1 = x21.fma(fromArray(FLOATS, band, at + 21 * LANES), s1);
            s1 = x22.fma(fromArray(FLOATS, band, at + 22 * LANES), s1);
            s1 = x23.fma(fromArray(FLOATS, band, at + 23 * LANES), s1);
            s1 = x24.fma(fromArray(FLOATS, band, at + 24 * LANES), s1);
            EXACT.cast(s0.add(s1)).intoArray(sums, Lanes.opaque(sumsAt + row * LANES));
        }
    }
}
