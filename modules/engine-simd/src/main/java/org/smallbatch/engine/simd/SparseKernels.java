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
 * {@link Lists} against some columns of a band. Each multiply-add needs a load of its own, so they run at about
 * three quarters of a tile's rate, and only while those are in the first-level cache. Any other load slows them, even of
 * an argument on the stack, so the band comes first.
 *
 * <p>From {@code ahead} on, a kernel of ten fetches as many weights as it works on. They then arrive while it multiplies.
 *
 * <p>With AVX-512 a band is 25 vectors, so it needs kernels of both ten and five. They are written out apart, since a
 * kernel's width must be a constant for the JIT to keep its vectors in registers.
 */
final class SparseKernels {
    /** The columns that a call takes, unless it is one of five. */
    static final int TEN_VECTORS = 10 * LANES;

    /** Calls take whole panels, even past the end of the rows. It divides a band, so with AVX-512 it is five vectors. */
    static final int PANEL = Math.min(80, TEN_VECTORS);

    /** As {@code ahead}: fetch nothing. */
    static final int NOWHERE = -1;

    private SparseKernels() {}

    /** For so many lists and rows of c: row += scale * the sum over its list of each value times its row of the band. */
    static void addRows(
            float[] band, int bandAt, Lists lists, int first, int count, float scale, Matrix c, int cFirst, int ahead) {
        float[] values = lists.values;
        float[] rows = c.data;
        for (int list = first, cAt = cFirst; list < first + count; list++, cAt += c.stride) {
            if (ahead != NOWHERE) {
                c.prefetch(ahead, TEN_VECTORS);
                ahead += TEN_VECTORS;
            }
            long places = lists.kept[list];
            int valuesAt = lists.valuesAt(list);
            FloatVector zero = zero(FLOATS);
            FloatVector s0 = zero, s1 = zero, s2 = zero, s3 = zero, s4 = zero;
            FloatVector s5 = zero, s6 = zero, s7 = zero, s8 = zero, s9 = zero;
            for (int entry = 0, end = Lists.count(places); entry < end; entry++, places &= places - 1) {
                int place = Long.numberOfTrailingZeros(places);
                int at = bandAt + place * BAND;
                FloatVector x = broadcast(FLOATS, values[valuesAt + place]);
                s0 = x.fma(fromArray(FLOATS, band, at), s0);
                s1 = x.fma(fromArray(FLOATS, band, at + LANES), s1);
                s2 = x.fma(fromArray(FLOATS, band, at + 2 * LANES), s2);
                s3 = x.fma(fromArray(FLOATS, band, at + 3 * LANES), s3);
                s4 = x.fma(fromArray(FLOATS, band, at + 4 * LANES), s4);
                s5 = x.fma(fromArray(FLOATS, band, at + 5 * LANES), s5);
                s6 = x.fma(fromArray(FLOATS, band, at + 6 * LANES), s6);
                s7 = x.fma(fromArray(FLOATS, band, at + 7 * LANES), s7);
                s8 = x.fma(fromArray(FLOATS, band, at + 8 * LANES), s8);
                s9 = x.fma(fromArray(FLOATS, band, at + 9 * LANES), s9);
            }
            FloatVector scales = broadcast(FLOATS, scale);
            EXACT.cast(scales.fma(s0, fromArray(FLOATS, rows, cAt))).intoArray(rows, cAt);
            EXACT.cast(scales.fma(s1, fromArray(FLOATS, rows, cAt + LANES))).intoArray(rows, cAt + LANES);
            EXACT.cast(scales.fma(s2, fromArray(FLOATS, rows, cAt + 2 * LANES))).intoArray(rows, cAt + 2 * LANES);
            EXACT.cast(scales.fma(s3, fromArray(FLOATS, rows, cAt + 3 * LANES))).intoArray(rows, cAt + 3 * LANES);
            EXACT.cast(scales.fma(s4, fromArray(FLOATS, rows, cAt + 4 * LANES))).intoArray(rows, cAt + 4 * LANES);
            EXACT.cast(scales.fma(s5, fromArray(FLOATS, rows, cAt + 5 * LANES))).intoArray(rows, cAt + 5 * LANES);
            EXACT.cast(scales.fma(s6, fromArray(FLOATS, rows, cAt + 6 * LANES))).intoArray(rows, cAt + 6 * LANES);
            EXACT.cast(scales.fma(s7, fromArray(FLOATS, rows, cAt + 7 * LANES))).intoArray(rows, cAt + 7 * LANES);
            EXACT.cast(scales.fma(s8, fromArray(FLOATS, rows, cAt + 8 * LANES))).intoArray(rows, cAt + 8 * LANES);
            EXACT.cast(scales.fma(s9, fromArray(FLOATS, rows, cAt + 9 * LANES))).intoArray(rows, cAt + 9 * LANES);
        }
    }

    /** The same for five vectors. */
    static void addRowsOfFive(
            float[] band, int bandAt, Lists lists, int first, int count, float scale, Matrix c, int cFirst) {
        float[] values = lists.values;
        float[] rows = c.data;
        for (int list = first, cAt = cFirst; list < first + count; list++, cAt += c.stride) {
            long places = lists.kept[list];
            int valuesAt = lists.valuesAt(list);
            FloatVector zero = zero(FLOATS);
            FloatVector s0 = zero, s1 = zero, s2 = zero, s3 = zero, s4 = zero;
            for (int entry = 0, end = Lists.count(places); entry < end; entry++, places &= places - 1) {
                int place = Long.numberOfTrailingZeros(places);
                int at = bandAt + place * BAND;
                FloatVector x = broadcast(FLOATS, values[valuesAt + place]);
                s0 = x.fma(fromArray(FLOATS, band, at), s0);
                s1 = x.fma(fromArray(FLOATS, band, at + LANES), s1);
                s2 = x.fma(fromArray(FLOATS, band, at + 2 * LANES), s2);
                s3 = x.fma(fromArray(FLOATS, band, at + 3 * LANES), s3);
                s4 = x.fma(fromArray(FLOATS, band, at + 4 * LANES), s4);
            }
            FloatVector scales = broadcast(FLOATS, scale);
            EXACT.cast(scales.fma(s0, fromArray(FLOATS, rows, cAt))).intoArray(rows, cAt);
            EXACT.cast(scales.fma(s1, fromArray(FLOATS, rows, cAt + LANES))).intoArray(rows, cAt + LANES);
            EXACT.cast(scales.fma(s2, fromArray(FLOATS, rows, cAt + 2 * LANES))).intoArray(rows, cAt + 2 * LANES);
            EXACT.cast(scales.fma(s3, fromArray(FLOATS, rows, cAt + 3 * LANES))).intoArray(rows, cAt + 3 * LANES);
            EXACT.cast(scales.fma(s4, fromArray(FLOATS, rows, cAt + 4 * LANES))).intoArray(rows, cAt + 4 * LANES);
        }
    }

    /**
     * For each entry of so many lists, adds to its own vector of sums the lane-wise products of the list's row of w and
     * the entry's row of the band. Returns the length of those vectors together.
     *
     * <p>C2 runs out of registers unless each load of the band is part of its multiply-add. It joins them only if the
     * other factor is no bare load, hence the added zero, and if the store's bounds are checked in the loop.
     */
    static int addLaneProducts(
            float[] band,
            int bandAt,
            Lists lists,
            int first,
            int count,
            float[] sums,
            int sumsAt,
            Matrix w,
            int wFirst,
            int ahead) {
        float[] weights = w.data;
        int to = sumsAt;
        for (int list = first, wAt = wFirst; list < first + count; list++, wAt += BAND) {
            if (ahead != NOWHERE) {
                w.prefetch(ahead, TEN_VECTORS);
                ahead += TEN_VECTORS;
            }
            long places = lists.kept[list];
            FloatVector w0 = fromArray(FLOATS, weights, wAt).add(0f);
            FloatVector w1 = fromArray(FLOATS, weights, wAt + LANES).add(0f);
            FloatVector w2 = fromArray(FLOATS, weights, wAt + 2 * LANES).add(0f);
            FloatVector w3 = fromArray(FLOATS, weights, wAt + 3 * LANES).add(0f);
            FloatVector w4 = fromArray(FLOATS, weights, wAt + 4 * LANES).add(0f);
            FloatVector w5 = fromArray(FLOATS, weights, wAt + 5 * LANES).add(0f);
            FloatVector w6 = fromArray(FLOATS, weights, wAt + 6 * LANES).add(0f);
            FloatVector w7 = fromArray(FLOATS, weights, wAt + 7 * LANES).add(0f);
            FloatVector w8 = fromArray(FLOATS, weights, wAt + 8 * LANES).add(0f);
            FloatVector w9 = fromArray(FLOATS, weights, wAt + 9 * LANES).add(0f);
            for (int entry = 0, end = Lists.count(places); entry < end; entry++, places &= places - 1) {
                int at = bandAt + Long.numberOfTrailingZeros(places) * BAND;
                FloatVector sum = w0.mul(fromArray(FLOATS, band, at));
                sum = w1.fma(fromArray(FLOATS, band, at + LANES), sum);
                sum = w2.fma(fromArray(FLOATS, band, at + 2 * LANES), sum);
                sum = w3.fma(fromArray(FLOATS, band, at + 3 * LANES), sum);
                sum = w4.fma(fromArray(FLOATS, band, at + 4 * LANES), sum);
                FloatVector rest = w5.mul(fromArray(FLOATS, band, at + 5 * LANES));
                rest = w6.fma(fromArray(FLOATS, band, at + 6 * LANES), rest);
                rest = w7.fma(fromArray(FLOATS, band, at + 7 * LANES), rest);
                rest = w8.fma(fromArray(FLOATS, band, at + 8 * LANES), rest);
                rest = w9.fma(fromArray(FLOATS, band, at + 9 * LANES), rest);
                sum = sum.add(rest);
                EXACT.cast(sum.add(fromArray(FLOATS, sums, to))).intoArray(sums, to);
                to = Lanes.opaque(to + LANES);
            }
        }
        return to - sumsAt;
    }

    /** The same for five vectors. */
    static int addLaneProductsOfFive(
            float[] band,
            int bandAt,
            Lists lists,
            int first,
            int count,
            float[] sums,
            int sumsAt,
            Matrix w,
            int wFirst) {
        float[] weights = w.data;
        int to = sumsAt;
        for (int list = first, wAt = wFirst; list < first + count; list++, wAt += BAND) {
            long places = lists.kept[list];
            FloatVector w0 = fromArray(FLOATS, weights, wAt).add(0f);
            FloatVector w1 = fromArray(FLOATS, weights, wAt + LANES).add(0f);
            FloatVector w2 = fromArray(FLOATS, weights, wAt + 2 * LANES).add(0f);
            FloatVector w3 = fromArray(FLOATS, weights, wAt + 3 * LANES).add(0f);
            FloatVector w4 = fromArray(FLOATS, weights, wAt + 4 * LANES).add(0f);
            for (int entry = 0, end = Lists.count(places); entry < end; entry++, places &= places - 1) {
                int at = bandAt + Long.numberOfTrailingZeros(places) * BAND;
                FloatVector sum = w0.mul(fromArray(FLOATS, band, at));
                sum = w1.fma(fromArray(FLOATS, band, at + LANES), sum);
                sum = w2.fma(fromArray(FLOATS, band, at + 2 * LANES), sum);
                sum = w3.fma(fromArray(FLOATS, band, at + 3 * LANES), sum);
                sum = w4.fma(fromArray(FLOATS, band, at + 4 * LANES), sum);
                EXACT.cast(sum.add(fromArray(FLOATS, sums, to))).intoArray(sums, to);
                to = Lanes.opaque(to + LANES);
            }
        }
        return to - sumsAt;
    }
}
