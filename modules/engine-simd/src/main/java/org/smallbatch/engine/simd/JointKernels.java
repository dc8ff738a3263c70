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
 * {@link SparseKernels#addLaneProducts} with the weights and {@link SparseKernels#addRows} to a target of their shape, so
 * that one load of the derivatives serves two multiply-adds. The target may be the weights themselves.
 *
 * <p>Only AVX-512 has the registers. Its band of 25 vectors goes fastest as nine, eight and eight.
 */
final class JointKernels {
    private JointKernels() {}

    /** Returns the length of the lane sums that it added to. */
    static int ofNine(
            float[] band,
            int bandAt,
            Lists lists,
            int first,
            int count,
            float[] sums,
            int sumsAt,
            Matrix w,
            int wFirst,
            float scale,
            Matrix target) {
        float[] weights = w.data;
        float[] values = lists.values;
        float[] rows = target.data;
        int shift = target.at(0) - w.at(0);
        int to = sumsAt;
        for (int list = first, wAt = wFirst; list < first + count; list++, wAt += BAND) {
            long places = lists.kept[list];
            int valuesAt = lists.valuesAt(list);
            FloatVector w0 = fromArray(FLOATS, weights, wAt);
            FloatVector w1 = fromArray(FLOATS, weights, wAt + LANES);
            FloatVector w2 = fromArray(FLOATS, weights, wAt + 2 * LANES);
            FloatVector w3 = fromArray(FLOATS, weights, wAt + 3 * LANES);
            FloatVector w4 = fromArray(FLOATS, weights, wAt + 4 * LANES);
            FloatVector w5 = fromArray(FLOATS, weights, wAt + 5 * LANES);
            FloatVector w6 = fromArray(FLOATS, weights, wAt + 6 * LANES);
            FloatVector w7 = fromArray(FLOATS, weights, wAt + 7 * LANES);
            FloatVector w8 = fromArray(FLOATS, weights, wAt + 8 * LANES);
            FloatVector zero = zero(FLOATS);
            FloatVector s0 = zero, s1 = zero, s2 = zero, s3 = zero, s4 = zero;
            FloatVector s5 = zero, s6 = zero, s7 = zero, s8 = zero;
            for (int entry = 0, end = Lists.count(places); entry < end; entry++, places &= places - 1) {
                int place = Long.numberOfTrailingZeros(places);
                int at = bandAt + place * BAND;
                FloatVector x = broadcast(FLOATS, values[valuesAt + place]);
                FloatVector d = fromArray(FLOATS, band, at);
                s0 = x.fma(d, s0);
                FloatVector sum = d.fma(w0, fromArray(FLOATS, sums, to));
                d = fromArray(FLOATS, band, at + LANES);
                s1 = x.fma(d, s1);
                sum = d.fma(w1, sum);
                d = fromArray(FLOATS, band, at + 2 * LANES);
                s2 = x.fma(d, s2);
                sum = d.fma(w2, sum);
                d = fromArray(FLOATS, band, at + 3 * LANES);
                s3 = x.fma(d, s3);
                sum = d.fma(w3, sum);
                d = fromArray(FLOATS, band, at + 4 * LANES);
                s4 = x.fma(d, s4);
                sum = d.fma(w4, sum);
                d = fromArray(FLOATS, band, at + 5 * LANES);
                s5 = x.fma(d, s5);
                sum = d.fma(w5, sum);
                d = fromArray(FLOATS, band, at + 6 * LANES);
                s6 = x.fma(d, s6);
                sum = d.fma(w6, sum);
                d = fromArray(FLOATS, band, at + 7 * LANES);
                s7 = x.fma(d, s7);
                sum = d.fma(w7, sum);
                d = fromArray(FLOATS, band, at + 8 * LANES);
                s8 = x.fma(d, s8);
                sum = d.fma(w8, sum);
                EXACT.cast(sum).intoArray(sums, to);
                to = Lanes.opaque(to + LANES);
            }
            FloatVector scales = broadcast(FLOATS, scale);
            int cAt = wAt + shift;
            EXACT.cast(scales.fma(s0, fromArray(FLOATS, rows, cAt))).intoArray(rows, cAt);
            EXACT.cast(scales.fma(s1, fromArray(FLOATS, rows, cAt + LANES))).intoArray(rows, cAt + LANES);
            EXACT.cast(scales.fma(s2, fromArray(FLOATS, rows, cAt + 2 * LANES))).intoArray(rows, cAt + 2 * LANES);
            EXACT.cast(scales.fma(s3, fromArray(FLOATS, rows, cAt + 3 * LANES))).intoArray(rows, cAt + 3 * LANES);
            EXACT.cast(scales.fma(s4, fromArray(FLOATS, rows, cAt + 4 * LANES))).intoArray(rows, cAt + 4 * LANES);
            EXACT.cast(scales.fma(s5, fromArray(FLOATS, rows, cAt + 5 * LANES))).intoArray(rows, cAt + 5 * LANES);
            EXACT.cast(scales.fma(s6, fromArray(FLOATS, rows, cAt + 6 * LANES))).intoArray(rows, cAt + 6 * LANES);
            EXACT.cast(scales.fma(s7, fromArray(FLOATS, rows, cAt + 7 * LANES))).intoArray(rows, cAt + 7 * LANES);
            EXACT.cast(scales.fma(s8, fromArray(FLOATS, rows, cAt + 8 * LANES))).intoArray(rows, cAt + 8 * LANES);
        }
        return to - sumsAt;
    }

    /** The same for eight vectors. */
    static void ofEight(
            float[] band,
            int bandAt,
            Lists lists,
            int first,
            int count,
            float[] sums,
            int sumsAt,
            Matrix w,
            int wFirst,
            float scale,
            Matrix target) {
        float[] weights = w.data;
        float[] values = lists.values;
        float[] rows = target.data;
        int shift = target.at(0) - w.at(0);
        int to = sumsAt;
        for (int list = first, wAt = wFirst; list < first + count; list++, wAt += BAND) {
            long places = lists.kept[list];
            int valuesAt = lists.valuesAt(list);
            FloatVector w0 = fromArray(FLOATS, weights, wAt);
            FloatVector w1 = fromArray(FLOATS, weights, wAt + LANES);
            FloatVector w2 = fromArray(FLOATS, weights, wAt + 2 * LANES);
            FloatVector w3 = fromArray(FLOATS, weights, wAt + 3 * LANES);
            FloatVector w4 = fromArray(FLOATS, weights, wAt + 4 * LANES);
            FloatVector w5 = fromArray(FLOATS, weights, wAt + 5 * LANES);
            FloatVector w6 = fromArray(FLOATS, weights, wAt + 6 * LANES);
            FloatVector w7 = fromArray(FLOATS, weights, wAt + 7 * LANES);
            FloatVector zero = zero(FLOATS);
            FloatVector s0 = zero, s1 = zero, s2 = zero, s3 = zero, s4 = zero;
            FloatVector s5 = zero, s6 = zero, s7 = zero;
            for (int entry = 0, end = Lists.count(places); entry < end; entry++, places &= places - 1) {
                int place = Long.numberOfTrailingZeros(places);
                int at = bandAt + place * BAND;
                FloatVector x = broadcast(FLOATS, values[valuesAt + place]);
                FloatVector d = fromArray(FLOATS, band, at);
                s0 = x.fma(d, s0);
                FloatVector sum = d.fma(w0, fromArray(FLOATS, sums, to));
                d = fromArray(FLOATS, band, at + LANES);
                s1 = x.fma(d, s1);
                sum = d.fma(w1, sum);
                d = fromArray(FLOATS, band, at + 2 * LANES);
                s2 = x.fma(d, s2);
                sum = d.fma(w2, sum);
                d = fromArray(FLOATS, band, at + 3 * LANES);
                s3 = x.fma(d, s3);
                sum = d.fma(w3, sum);
                d = fromArray(FLOATS, band, at + 4 * LANES);
                s4 = x.fma(d, s4);
                sum = d.fma(w4, sum);
                d = fromArray(FLOATS, band, at + 5 * LANES);
                s5 = x.fma(d, s5);
                sum = d.fma(w5, sum);
                d = fromArray(FLOATS, band, at + 6 * LANES);
                s6 = x.fma(d, s6);
                sum = d.fma(w6, sum);
                d = fromArray(FLOATS, band, at + 7 * LANES);
                s7 = x.fma(d, s7);
                sum = d.fma(w7, sum);
                EXACT.cast(sum).intoArray(sums, to);
                to = Lanes.opaque(to + LANES);
            }
            FloatVector scales = broadcast(FLOATS, scale);
            int cAt = wAt + shift;
            EXACT.cast(scales.fma(s0, fromArray(FLOATS, rows, cAt))).intoArray(rows, cAt);
            EXACT.cast(scales.fma(s1, fromArray(FLOATS, rows, cAt + LANES))).intoArray(rows, cAt + LANES);
            EXACT.cast(scales.fma(s2, fromArray(FLOATS, rows, cAt + 2 * LANES))).intoArray(rows, cAt + 2 * LANES);
            EXACT.cast(scales.fma(s3, fromArray(FLOATS, rows, cAt + 3 * LANES))).intoArray(rows, cAt + 3 * LANES);
            EXACT.cast(scales.fma(s4, fromArray(FLOATS, rows, cAt + 4 * LANES))).intoArray(rows, cAt + 4 * LANES);
            EXACT.cast(scales.fma(s5, fromArray(FLOATS, rows, cAt + 5 * LANES))).intoArray(rows, cAt + 5 * LANES);
            EXACT.cast(scales.fma(s6, fromArray(FLOATS, rows, cAt + 6 * LANES))).intoArray(rows, cAt + 6 * LANES);
            EXACT.cast(scales.fma(s7, fromArray(FLOATS, rows, cAt + 7 * LANES))).intoArray(rows, cAt + 7 * LANES);
        }
    }
}
