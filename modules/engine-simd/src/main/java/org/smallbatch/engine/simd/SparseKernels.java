package org.smallbatch.engine.simd;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static jdk.incubator.vector.FloatVector.zero;
import static org.smallbatch.engine.simd.Lanes.EXACT;
import static org.smallbatch.engine.simd.Lanes.FLOATS;
import static org.smallbatch.engine.simd.Lanes.LANES;

import jdk.incubator.vector.FloatVector;

/**
 * One of the {@link Lists} against a panel of a band. Each multiply-add needs a load of its own, so they run at about
 * two thirds of a tile's rate, and only while the panel is in the first-level cache.
 */
final class SparseKernels {
    /** The columns that a call takes, even past the end of the rows. It divides a band. */
    static final int PANEL = Math.min(80, 10 * LANES);

    /** Otherwise a panel has five. The JIT drops the branch. */
    private static final boolean TEN_VECTORS = PANEL == 10 * LANES;

    private SparseKernels() {}

    /** c += scale * the sum over a list of its value times its row of the band. */
    static void addRows(float[] c, int cAt, float scale, Lists lists, int list, float[] band, int bandAt) {
        int[] offsets = lists.offsets;
        float[] values = lists.values;
        int end = lists.starts[list + 1];
        FloatVector zero = zero(FLOATS);
        FloatVector s0 = zero, s1 = zero, s2 = zero, s3 = zero, s4 = zero;
        FloatVector s5 = zero, s6 = zero, s7 = zero, s8 = zero, s9 = zero;
        for (int entry = lists.starts[list]; entry < end; entry++) {
            int at = bandAt + offsets[entry];
            FloatVector x = broadcast(FLOATS, values[entry]);
            s0 = x.fma(fromArray(FLOATS, band, at), s0);
            s1 = x.fma(fromArray(FLOATS, band, at + LANES), s1);
            s2 = x.fma(fromArray(FLOATS, band, at + 2 * LANES), s2);
            s3 = x.fma(fromArray(FLOATS, band, at + 3 * LANES), s3);
            s4 = x.fma(fromArray(FLOATS, band, at + 4 * LANES), s4);
            if (TEN_VECTORS) {
                s5 = x.fma(fromArray(FLOATS, band, at + 5 * LANES), s5);
                s6 = x.fma(fromArray(FLOATS, band, at + 6 * LANES), s6);
                s7 = x.fma(fromArray(FLOATS, band, at + 7 * LANES), s7);
                s8 = x.fma(fromArray(FLOATS, band, at + 8 * LANES), s8);
                s9 = x.fma(fromArray(FLOATS, band, at + 9 * LANES), s9);
            }
        }
        FloatVector scales = broadcast(FLOATS, scale);
        scales.fma(s0, fromArray(FLOATS, c, cAt)).intoArray(c, cAt);
        scales.fma(s1, fromArray(FLOATS, c, cAt + LANES)).intoArray(c, cAt + LANES);
        scales.fma(s2, fromArray(FLOATS, c, cAt + 2 * LANES)).intoArray(c, cAt + 2 * LANES);
        scales.fma(s3, fromArray(FLOATS, c, cAt + 3 * LANES)).intoArray(c, cAt + 3 * LANES);
        scales.fma(s4, fromArray(FLOATS, c, cAt + 4 * LANES)).intoArray(c, cAt + 4 * LANES);
        if (TEN_VECTORS) {
            scales.fma(s5, fromArray(FLOATS, c, cAt + 5 * LANES)).intoArray(c, cAt + 5 * LANES);
            scales.fma(s6, fromArray(FLOATS, c, cAt + 6 * LANES)).intoArray(c, cAt + 6 * LANES);
            scales.fma(s7, fromArray(FLOATS, c, cAt + 7 * LANES)).intoArray(c, cAt + 7 * LANES);
            scales.fma(s8, fromArray(FLOATS, c, cAt + 8 * LANES)).intoArray(c, cAt + 8 * LANES);
            scales.fma(s9, fromArray(FLOATS, c, cAt + 9 * LANES)).intoArray(c, cAt + 9 * LANES);
        }
    }

    /**
     * For each entry of a list, adds to its own vector of sums the lane-wise products of w and its row of the band.
     *
     * <p>C2 runs out of registers unless each load of the band is part of its multiply-add. It joins them only if the
     * other factor is no bare load, hence the added zero, and if the store's bounds are checked in the loop, hence the mask.
     */
    static void addLaneProducts(
            float[] sums, int sumsAt, float[] w, int wAt, Lists lists, int list, float[] band, int bandAt) {
        int[] offsets = lists.offsets;
        int first = lists.starts[list];
        int end = lists.starts[list + 1];
        FloatVector w0 = fromArray(FLOATS, w, wAt).add(0f);
        FloatVector w1 = fromArray(FLOATS, w, wAt + LANES).add(0f);
        FloatVector w2 = fromArray(FLOATS, w, wAt + 2 * LANES).add(0f);
        FloatVector w3 = fromArray(FLOATS, w, wAt + 3 * LANES).add(0f);
        FloatVector w4 = fromArray(FLOATS, w, wAt + 4 * LANES).add(0f);
        FloatVector w5 = TEN_VECTORS ? fromArray(FLOATS, w, wAt + 5 * LANES).add(0f) : w0;
        FloatVector w6 = TEN_VECTORS ? fromArray(FLOATS, w, wAt + 6 * LANES).add(0f) : w0;
        FloatVector w7 = TEN_VECTORS ? fromArray(FLOATS, w, wAt + 7 * LANES).add(0f) : w0;
        FloatVector w8 = TEN_VECTORS ? fromArray(FLOATS, w, wAt + 8 * LANES).add(0f) : w0;
        FloatVector w9 = TEN_VECTORS ? fromArray(FLOATS, w, wAt + 9 * LANES).add(0f) : w0;
        for (int entry = first; entry < end; entry++) {
            int at = bandAt + offsets[entry];
            FloatVector sum = w0.mul(fromArray(FLOATS, band, at));
            sum = w1.fma(fromArray(FLOATS, band, at + LANES), sum);
            sum = w2.fma(fromArray(FLOATS, band, at + 2 * LANES), sum);
            sum = w3.fma(fromArray(FLOATS, band, at + 3 * LANES), sum);
            sum = w4.fma(fromArray(FLOATS, band, at + 4 * LANES), sum);
            if (TEN_VECTORS) {
                FloatVector rest = w5.mul(fromArray(FLOATS, band, at + 5 * LANES));
                rest = w6.fma(fromArray(FLOATS, band, at + 6 * LANES), rest);
                rest = w7.fma(fromArray(FLOATS, band, at + 7 * LANES), rest);
                rest = w8.fma(fromArray(FLOATS, band, at + 8 * LANES), rest);
                rest = w9.fma(fromArray(FLOATS, band, at + 9 * LANES), rest);
                sum = sum.add(rest);
            }
            int to = (sumsAt + entry * LANES) & Integer.MAX_VALUE;
            sum.add(fromArray(FLOATS, sums, to)).intoArray(sums, to);
        }
    }

    /**
     * For a group of rows of d, in one pass over them: overwrites a vector each with the lane-wise sums of their products
     * with w, and sets after = before + the sum of each times its scale.
     */
    static void passBackAndAdd(
            Group group,
            float[] d,
            float[] w,
            int wAt,
            float[] before,
            int beforeAt,
            float[] after,
            int afterAt,
            int width) {
        int at0 = group.starts[0];
        int at1 = group.starts[1];
        int at2 = group.starts[2];
        int at3 = group.starts[3];
        FloatVector x0 = broadcast(FLOATS, group.scales[0]);
        FloatVector x1 = broadcast(FLOATS, group.scales[1]);
        FloatVector x2 = broadcast(FLOATS, group.scales[2]);
        FloatVector x3 = broadcast(FLOATS, group.scales[3]);
        FloatVector zero = zero(FLOATS);
        FloatVector s0 = zero, s1 = zero, s2 = zero, s3 = zero;
        for (int i = 0; i < width; i += LANES) {
            FloatVector weights = fromArray(FLOATS, w, wAt + i);
            FloatVector sum = fromArray(FLOATS, before, beforeAt + i);
            FloatVector d0 = fromArray(FLOATS, d, at0 + i);
            s0 = weights.fma(d0, s0);
            sum = x0.fma(d0, sum);
            FloatVector d1 = fromArray(FLOATS, d, at1 + i);
            s1 = weights.fma(d1, s1);
            sum = x1.fma(d1, sum);
            FloatVector d2 = fromArray(FLOATS, d, at2 + i);
            s2 = weights.fma(d2, s2);
            sum = x2.fma(d2, sum);
            FloatVector d3 = fromArray(FLOATS, d, at3 + i);
            s3 = weights.fma(d3, s3);
            sum = x3.fma(d3, sum);
            sum.intoArray(after, afterAt + i);
        }
        EXACT.cast(s0).intoArray(group.sums, 0);
        EXACT.cast(s1).intoArray(group.sums, LANES);
        EXACT.cast(s2).intoArray(group.sums, 2 * LANES);
        EXACT.cast(s3).intoArray(group.sums, 3 * LANES);
    }

    /** Where some rows start, what each is multiplied by, and a vector of sums for each. */
    static final class Group {
        static final int SIZE = 4;

        final int[] starts = new int[SIZE];
        final float[] scales = new float[SIZE];
        final float[] sums = new float[SIZE * LANES];
    }
}
