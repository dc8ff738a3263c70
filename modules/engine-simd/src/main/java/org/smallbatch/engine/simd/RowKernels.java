package org.smallbatch.engine.simd;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static jdk.incubator.vector.FloatVector.zero;
import static org.smallbatch.engine.simd.LaneKernels.ACROSS_EIGHTS;
import static org.smallbatch.engine.simd.LaneKernels.ACROSS_FOURS;
import static org.smallbatch.engine.simd.LaneKernels.ACROSS_ONES;
import static org.smallbatch.engine.simd.LaneKernels.ACROSS_TWOS;
import static org.smallbatch.engine.simd.LaneKernels.EIGHTS;
import static org.smallbatch.engine.simd.LaneKernels.FOURS;
import static org.smallbatch.engine.simd.LaneKernels.ONES;
import static org.smallbatch.engine.simd.LaneKernels.TWOS;
import static org.smallbatch.engine.simd.Lanes.EXACT;
import static org.smallbatch.engine.simd.Lanes.FLOATS;
import static org.smallbatch.engine.simd.Lanes.LANES;
import static org.smallbatch.engine.simd.Matrix.BAND;

import jdk.incubator.vector.FloatVector;

/** Products of a matrix with one row, which wait on the cache and not on arithmetic. */
final class RowKernels {
    /** The rows of a band that are added as a group. */
    private static final int ROWS = Tile.MAX_ROWS;

    /** The columns that one weighted sum takes, even past the end of the rows. */
    static final int WINDOW = 5 * LANES;

    static final int DOTS = 8;

    private RowKernels() {}

    /** Overwrites a window of y with the sum over terms of scales[term] * (x from starts[term] + xAt). */
    static void weightedSum(float[] y, int yAt, float[] scales, float[] x, int[] starts, int xAt, int terms) {
        FloatVector zero = zero(FLOATS);
        FloatVector s0 = zero, s1 = zero, s2 = zero, s3 = zero, s4 = zero;
        for (int term = 0; term < terms; term++) {
            FloatVector scale = broadcast(FLOATS, scales[term]);
            int at = starts[term] + xAt;
            s0 = scale.fma(fromArray(FLOATS, x, at), s0);
            s1 = scale.fma(fromArray(FLOATS, x, at + LANES), s1);
            s2 = scale.fma(fromArray(FLOATS, x, at + 2 * LANES), s2);
            s3 = scale.fma(fromArray(FLOATS, x, at + 3 * LANES), s3);
            s4 = scale.fma(fromArray(FLOATS, x, at + 4 * LANES), s4);
        }
        EXACT.cast(s0).intoArray(y, yAt);
        EXACT.cast(s1).intoArray(y, yAt + LANES);
        EXACT.cast(s2).intoArray(y, yAt + 2 * LANES);
        EXACT.cast(s3).intoArray(y, yAt + 3 * LANES);
        EXACT.cast(s4).intoArray(y, yAt + 4 * LANES);
    }

    /**
     * For a window of one word, and each of a range of winners with derivative d and tap w: dx += d w, and then
     * w += scale * d x. x and dx stay in registers.
     */
    static void passBackAndUpdate(
            Winners winners,
            int first,
            int end,
            float scale,
            float[] w,
            int wAt,
            float[] x,
            int xAt,
            float[] dx,
            int dxAt) {
        FloatVector x0 = fromArray(FLOATS, x, xAt);
        FloatVector x1 = fromArray(FLOATS, x, xAt + LANES);
        FloatVector x2 = fromArray(FLOATS, x, xAt + 2 * LANES);
        FloatVector x3 = fromArray(FLOATS, x, xAt + 3 * LANES);
        FloatVector x4 = fromArray(FLOATS, x, xAt + 4 * LANES);
        FloatVector s0 = fromArray(FLOATS, dx, dxAt);
        FloatVector s1 = fromArray(FLOATS, dx, dxAt + LANES);
        FloatVector s2 = fromArray(FLOATS, dx, dxAt + 2 * LANES);
        FloatVector s3 = fromArray(FLOATS, dx, dxAt + 3 * LANES);
        FloatVector s4 = fromArray(FLOATS, dx, dxAt + 4 * LANES);
        for (int winner = first; winner < end; winner++) {
            int at = wAt + winners.tapOffsets[winner];
            FloatVector d = broadcast(FLOATS, winners.derivatives[winner]);
            FloatVector step = broadcast(FLOATS, scale * winners.derivatives[winner]);
            FloatVector w0 = fromArray(FLOATS, w, at);
            s0 = d.fma(w0, s0);
            step.fma(x0, w0).intoArray(w, at);
            FloatVector w1 = fromArray(FLOATS, w, at + LANES);
            s1 = d.fma(w1, s1);
            step.fma(x1, w1).intoArray(w, at + LANES);
            FloatVector w2 = fromArray(FLOATS, w, at + 2 * LANES);
            s2 = d.fma(w2, s2);
            step.fma(x2, w2).intoArray(w, at + 2 * LANES);
            FloatVector w3 = fromArray(FLOATS, w, at + 3 * LANES);
            s3 = d.fma(w3, s3);
            step.fma(x3, w3).intoArray(w, at + 3 * LANES);
            FloatVector w4 = fromArray(FLOATS, w, at + 4 * LANES);
            s4 = d.fma(w4, s4);
            step.fma(x4, w4).intoArray(w, at + 4 * LANES);
        }
        EXACT.cast(s0).intoArray(dx, dxAt);
        EXACT.cast(s1).intoArray(dx, dxAt + LANES);
        EXACT.cast(s2).intoArray(dx, dxAt + 2 * LANES);
        EXACT.cast(s3).intoArray(dx, dxAt + 3 * LANES);
        EXACT.cast(s4).intoArray(dx, dxAt + 4 * LANES);
    }

    /**
     * y += the sum of so many rows of a band, each times an element of x, though it reads whole groups. Each store holds up
     * the stream of weights, so a group is as large as the registers allow.
     */
    static void addRows(
            float[] band, int bandAt, float[] y, int yAt, int rows, boolean backwards, float[] x, int xAt, int width) {
        int groups = (rows + ROWS - 1) / ROWS;
        int step = backwards ? -ROWS : ROWS;
        for (int group = 0, row = backwards ? (groups - 1) * ROWS : 0; group < groups; group++, row += step) {
            int groupAt = bandAt + row * BAND;
            FloatVector x0 = broadcast(FLOATS, x[xAt + row]);
            FloatVector x1 = broadcast(FLOATS, row + 1 < rows ? x[xAt + row + 1] : 0);
            FloatVector x2 = broadcast(FLOATS, row + 2 < rows ? x[xAt + row + 2] : 0);
            FloatVector x3 = broadcast(FLOATS, row + 3 < rows ? x[xAt + row + 3] : 0);
            FloatVector x4 = broadcast(FLOATS, row + 4 < rows ? x[xAt + row + 4] : 0);
            FloatVector x5 = broadcast(FLOATS, row + 5 < rows ? x[xAt + row + 5] : 0);
            FloatVector x6 = broadcast(FLOATS, row + 6 < rows ? x[xAt + row + 6] : 0);
            FloatVector x7 = broadcast(FLOATS, row + 7 < rows ? x[xAt + row + 7] : 0);
            FloatVector x8 = broadcast(FLOATS, row + 8 < rows ? x[xAt + row + 8] : 0);
            FloatVector x9 = broadcast(FLOATS, row + 9 < rows ? x[xAt + row + 9] : 0);
            for (int i = 0; i < width; i += LANES) {
                int at = Lanes.opaque(groupAt + i);
                FloatVector even = x0.fma(fromArray(FLOATS, band, at), fromArray(FLOATS, y, yAt + i));
                FloatVector odd = x1.mul(fromArray(FLOATS, band, at + BAND));
                even = x2.fma(fromArray(FLOATS, band, at + 2 * BAND), even);
                odd = x3.fma(fromArray(FLOATS, band, at + 3 * BAND), odd);
                even = x4.fma(fromArray(FLOATS, band, at + 4 * BAND), even);
                odd = x5.fma(fromArray(FLOATS, band, at + 5 * BAND), odd);
                even = x6.fma(fromArray(FLOATS, band, at + 6 * BAND), even);
                odd = x7.fma(fromArray(FLOATS, band, at + 7 * BAND), odd);
                even = x8.fma(fromArray(FLOATS, band, at + 8 * BAND), even);
                odd = x9.fma(fromArray(FLOATS, band, at + 9 * BAND), odd);
                even.add(odd).intoArray(y, yAt + i);
            }
        }
    }

    /**
     * Overwrites totals with the dot products of x and so many groups of {@link #DOTS} rows of a band. Each is summed in the same
     * order, whichever its place.
     */
    static void dots(
            float[] totals, int groups, boolean backwards, float[] x, int xAt, float[] band, int bandAt, int length) {
        int step = backwards ? -DOTS : DOTS;
        for (int group = 0, row = backwards ? (groups - 1) * DOTS : 0; group < groups; group++, row += step) {
            int groupAt = bandAt + row * BAND;
            FloatVector zero = zero(FLOATS);
            FloatVector s0 = zero, s1 = zero, s2 = zero, s3 = zero, s4 = zero, s5 = zero, s6 = zero, s7 = zero;
            for (int i = 0; i < length; i += LANES) {
                int at = groupAt + i;
                FloatVector values = fromArray(FLOATS, x, xAt + i);
                s0 = values.fma(fromArray(FLOATS, band, at), s0);
                s1 = values.fma(fromArray(FLOATS, band, at + BAND), s1);
                s2 = values.fma(fromArray(FLOATS, band, at + 2 * BAND), s2);
                s3 = values.fma(fromArray(FLOATS, band, at + 3 * BAND), s3);
                s4 = values.fma(fromArray(FLOATS, band, at + 4 * BAND), s4);
                s5 = values.fma(fromArray(FLOATS, band, at + 5 * BAND), s5);
                s6 = values.fma(fromArray(FLOATS, band, at + 6 * BAND), s6);
                s7 = values.fma(fromArray(FLOATS, band, at + 7 * BAND), s7);
            }
            // Two vectors fold into one, whose lanes belong to each by turns.
            FloatVector s01 = EXACT.cast(s0)
                    .blend(EXACT.cast(s1), ONES)
                    .add(EXACT.cast(s1).blend(EXACT.cast(s0), ONES).rearrange(ACROSS_ONES));
            FloatVector s23 = EXACT.cast(s2)
                    .blend(EXACT.cast(s3), ONES)
                    .add(EXACT.cast(s3).blend(EXACT.cast(s2), ONES).rearrange(ACROSS_ONES));
            FloatVector s45 = EXACT.cast(s4)
                    .blend(EXACT.cast(s5), ONES)
                    .add(EXACT.cast(s5).blend(EXACT.cast(s4), ONES).rearrange(ACROSS_ONES));
            FloatVector s67 = EXACT.cast(s6)
                    .blend(EXACT.cast(s7), ONES)
                    .add(EXACT.cast(s7).blend(EXACT.cast(s6), ONES).rearrange(ACROSS_ONES));
            FloatVector low = s01.blend(s23, TWOS).add(s23.blend(s01, TWOS).rearrange(ACROSS_TWOS));
            FloatVector high = s45.blend(s67, TWOS).add(s67.blend(s45, TWOS).rearrange(ACROSS_TWOS));
            if (LANES == 4) {
                EXACT.cast(low).intoArray(totals, row);
                EXACT.cast(high).intoArray(totals, row + 4);
                continue;
            }
            FloatVector all =
                    EXACT.cast(low.blend(high, FOURS).add(high.blend(low, FOURS).rearrange(ACROSS_FOURS)));
            if (LANES > DOTS) {
                all = all.add(all.rearrange(ACROSS_EIGHTS)).blend(fromArray(FLOATS, totals, row), EIGHTS);
            }
            EXACT.cast(all).intoArray(totals, row);
        }
    }
}
