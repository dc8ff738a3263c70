package org.smallbatch.engine.simd;

import static jdk.incubator.vector.FloatVector.fromArray;
import static jdk.incubator.vector.FloatVector.zero;
import static org.smallbatch.engine.simd.Lanes.EXACT;
import static org.smallbatch.engine.simd.Lanes.FLOATS;
import static org.smallbatch.engine.simd.Lanes.LANES;
import static org.smallbatch.engine.simd.Lanes.WIDEST;
import static org.smallbatch.engine.simd.Matrix.BAND;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShuffle;

/** Work across the lanes of vectors. JDK 17 checks each shuffle at every turn of a loop, so a turn takes many vectors. */
final class LaneKernels {
    // The lanes whose number has a bit set, and the shuffles that flip one.
    static final VectorMask<Float> ONES = VectorMask.fromLong(FLOATS, 0xAAAA);
    static final VectorMask<Float> TWOS = VectorMask.fromLong(FLOATS, 0xCCCC);
    static final VectorMask<Float> FOURS = VectorMask.fromLong(FLOATS, 0xF0F0);
    static final VectorMask<Float> EIGHTS = VectorMask.fromLong(FLOATS, 0xFF00);
    static final VectorShuffle<Float> ACROSS_ONES = across(1);
    static final VectorShuffle<Float> ACROSS_TWOS = across(2);
    static final VectorShuffle<Float> ACROSS_FOURS = across(4);
    static final VectorShuffle<Float> ACROSS_EIGHTS = across(8);

    private static final VectorShuffle<Float> HALVES_BY_TURNS =
            FLOATS.shuffleFromOp(lane -> lane / 2 + lane % 2 * LANES / 2);

    private LaneKernels() {}

    /** Overwrites totals with the sum of each vector's lanes in a run of sums, which it zeroes. It may go on to a multiple of {@link Lanes#LANES} vectors. */
    static void total(float[] totals, float[] sums, int at, int length) {
        if (WIDEST) {
            totalBySixteens(totals, sums, at, length);
        } else {
            totalByFours(totals, sums, at, length);
        }
    }

    private static void totalByFours(float[] totals, float[] sums, int at, int length) {
        for (int vector = 0; vector < length / LANES; vector += 4) {
            int from = at + vector * LANES;
            FloatVector s0 = fromArray(FLOATS, sums, from);
            FloatVector s1 = fromArray(FLOATS, sums, from + LANES);
            FloatVector s2 = fromArray(FLOATS, sums, from + 2 * LANES);
            FloatVector s3 = fromArray(FLOATS, sums, from + 3 * LANES);
            FloatVector s01 = s0.blend(s1, ONES).add(s1.blend(s0, ONES).rearrange(ACROSS_ONES));
            FloatVector s23 = s2.blend(s3, ONES).add(s3.blend(s2, ONES).rearrange(ACROSS_ONES));
            FloatVector all = s01.blend(s23, TWOS).add(s23.blend(s01, TWOS).rearrange(ACROSS_TWOS));
            if (LANES > 4) {
                all = all.add(all.rearrange(ACROSS_FOURS));
            }
            EXACT.cast(all).intoArray(totals, vector);
            for (int i = 0; i < 4 * LANES; i += LANES) {
                EXACT.cast(zero(FLOATS)).intoArray(sums, from + i);
            }
        }
    }

    private static void totalBySixteens(float[] totals, float[] sums, int at, int length) {
        for (int vector = 0; vector < length / LANES; vector += 16) {
            int from = at + vector * LANES;
            // A load across two neighbours swaps their inner halves, which spares the first fold its shuffle.
            FloatVector s0 = EXACT.cast(fromArray(FLOATS, sums, from)
                    .blend(fromArray(FLOATS, sums, from + 16), EIGHTS)
                    .add(fromArray(FLOATS, sums, from + 8)));
            FloatVector s1 = EXACT.cast(fromArray(FLOATS, sums, from + 32)
                    .blend(fromArray(FLOATS, sums, from + 48), EIGHTS)
                    .add(fromArray(FLOATS, sums, from + 40)));
            FloatVector s2 = EXACT.cast(fromArray(FLOATS, sums, from + 64)
                    .blend(fromArray(FLOATS, sums, from + 80), EIGHTS)
                    .add(fromArray(FLOATS, sums, from + 72)));
            FloatVector s3 = EXACT.cast(fromArray(FLOATS, sums, from + 96)
                    .blend(fromArray(FLOATS, sums, from + 112), EIGHTS)
                    .add(fromArray(FLOATS, sums, from + 104)));
            FloatVector s4 = EXACT.cast(fromArray(FLOATS, sums, from + 128)
                    .blend(fromArray(FLOATS, sums, from + 144), EIGHTS)
                    .add(fromArray(FLOATS, sums, from + 136)));
            FloatVector s5 = EXACT.cast(fromArray(FLOATS, sums, from + 160)
                    .blend(fromArray(FLOATS, sums, from + 176), EIGHTS)
                    .add(fromArray(FLOATS, sums, from + 168)));
            FloatVector s6 = EXACT.cast(fromArray(FLOATS, sums, from + 192)
                    .blend(fromArray(FLOATS, sums, from + 208), EIGHTS)
                    .add(fromArray(FLOATS, sums, from + 200)));
            FloatVector s7 = EXACT.cast(fromArray(FLOATS, sums, from + 224)
                    .blend(fromArray(FLOATS, sums, from + 240), EIGHTS)
                    .add(fromArray(FLOATS, sums, from + 232)));
            FloatVector s01 =
                    EXACT.cast(s0.blend(s1, ONES).add(s1.blend(s0, ONES).rearrange(ACROSS_ONES)));
            FloatVector s23 =
                    EXACT.cast(s2.blend(s3, ONES).add(s3.blend(s2, ONES).rearrange(ACROSS_ONES)));
            FloatVector s45 =
                    EXACT.cast(s4.blend(s5, ONES).add(s5.blend(s4, ONES).rearrange(ACROSS_ONES)));
            FloatVector s67 =
                    EXACT.cast(s6.blend(s7, ONES).add(s7.blend(s6, ONES).rearrange(ACROSS_ONES)));
            FloatVector low =
                    EXACT.cast(s01.blend(s23, TWOS).add(s23.blend(s01, TWOS).rearrange(ACROSS_TWOS)));
            FloatVector high =
                    EXACT.cast(s45.blend(s67, TWOS).add(s67.blend(s45, TWOS).rearrange(ACROSS_TWOS)));
            FloatVector all =
                    EXACT.cast(low.blend(high, FOURS).add(high.blend(low, FOURS).rearrange(ACROSS_FOURS)));
            EXACT.cast(all.rearrange(HALVES_BY_TURNS)).intoArray(totals, vector);
            for (int i = 0; i < 16 * LANES; i += LANES) {
                EXACT.cast(zero(FLOATS)).intoArray(sums, from + i);
            }
        }
    }

    /** Overwrites a square of sixteen lanes in a band with the transpose of one from elsewhere. Its four stages go two at a time. */
    static void transposeSquare(float[] band, int bandAt, float[] from, int fromAt, int stride) {
        for (int row = 0; row < LANES; row += 4) {
            int source = fromAt + row * stride;
            int at = bandAt + row * BAND;
            FloatVector x0 = fromArray(FLOATS, from, source);
            FloatVector x1 = fromArray(FLOATS, from, source + stride);
            FloatVector x2 = fromArray(FLOATS, from, source + 2 * stride);
            FloatVector x3 = fromArray(FLOATS, from, source + 3 * stride);
            FloatVector t01 = x1.blend(x0, ONES).rearrange(ACROSS_ONES);
            x0 = x0.blend(t01, ONES);
            x1 = t01.blend(x1, ONES);
            FloatVector t23 = x3.blend(x2, ONES).rearrange(ACROSS_ONES);
            x2 = x2.blend(t23, ONES);
            x3 = t23.blend(x3, ONES);
            FloatVector t02 = x2.blend(x0, TWOS).rearrange(ACROSS_TWOS);
            x0 = x0.blend(t02, TWOS);
            x2 = t02.blend(x2, TWOS);
            FloatVector t13 = x3.blend(x1, TWOS).rearrange(ACROSS_TWOS);
            x1 = x1.blend(t13, TWOS);
            x3 = t13.blend(x3, TWOS);
            x0.intoArray(band, at);
            x1.intoArray(band, at + BAND);
            x2.intoArray(band, at + 2 * BAND);
            x3.intoArray(band, at + 3 * BAND);
        }
        for (int row = 0; row < 4; row++) {
            int at = bandAt + row * BAND;
            FloatVector x0 = fromArray(FLOATS, band, at);
            FloatVector x1 = fromArray(FLOATS, band, at + 4 * BAND);
            FloatVector x2 = fromArray(FLOATS, band, at + 8 * BAND);
            FloatVector x3 = fromArray(FLOATS, band, at + 12 * BAND);
            FloatVector t01 = x1.blend(x0, FOURS).rearrange(ACROSS_FOURS);
            x0 = x0.blend(t01, FOURS);
            x1 = t01.blend(x1, FOURS);
            FloatVector t23 = x3.blend(x2, FOURS).rearrange(ACROSS_FOURS);
            x2 = x2.blend(t23, FOURS);
            x3 = t23.blend(x3, FOURS);
            FloatVector t02 = x2.blend(x0, EIGHTS).rearrange(ACROSS_EIGHTS);
            x0 = x0.blend(t02, EIGHTS);
            x2 = t02.blend(x2, EIGHTS);
            FloatVector t13 = x3.blend(x1, EIGHTS).rearrange(ACROSS_EIGHTS);
            x1 = x1.blend(t13, EIGHTS);
            x3 = t13.blend(x3, EIGHTS);
            x0.intoArray(band, at);
            x1.intoArray(band, at + 4 * BAND);
            x2.intoArray(band, at + 8 * BAND);
            x3.intoArray(band, at + 12 * BAND);
        }
    }

    private static VectorShuffle<Float> across(int bit) {
        return FLOATS.shuffleFromOp(lane -> (lane ^ bit) % LANES);
    }
}
