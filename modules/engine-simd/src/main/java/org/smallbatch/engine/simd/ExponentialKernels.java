package org.smallbatch.engine.simd;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static jdk.incubator.vector.FloatVector.zero;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static org.smallbatch.engine.simd.Lanes.EXACT;
import static org.smallbatch.engine.simd.Lanes.FLOATS;
import static org.smallbatch.engine.simd.Lanes.INTS;
import static org.smallbatch.engine.simd.Lanes.LANES;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;

/**
 * exp and tanh as polynomials, because the API's own round differently once compiled.
 *
 * <p>Both split x into n ln 2 + r, with n whole and |r| at most ln 2 / 2. Then e^x = 2^n (1 + p), where p is the Taylor
 * series of e^r - 1 to the seventh power, in pairs of terms so that few operations wait on each other.
 * NaN passes through. Lengths are whole numbers of vectors.
 */
final class ExponentialKernels {
    private static final float LOG2_E = (float) (1 / StrictMath.log(2));
    private static final float LN2_HIGH = (float) StrictMath.log(2);
    private static final float LN2_LOW = (float) (StrictMath.log(2) - LN2_HIGH);

    private static final int MANTISSA_BITS = 23;

    /** Adding this rounds to a whole number n, and leaves the exponent field of 2^n in the low bits. */
    private static final float ROUNDER = 0x1.8p23f + 127;

    /** e^-50 is below {@link Lanes#TINY}, and far enough above the subnormals to be divided by any sum of outputs. */
    private static final float LOWEST_EXPONENT = -50;

    /** tanh(x / 2) rounds to 1 beyond this. */
    private static final float SATURATION = 20;

    private ExponentialKernels() {}

    /** Replaces x by e^(x - max), and returns their sum. {@code lanes} is scratch for one vector. */
    static double exp(float[] values, int at, int length, float max, float[] lanes) {
        FloatVector sums = zero(FLOATS);
        for (int i = 0; i < length; i += LANES) {
            FloatVector x = fromArray(FLOATS, values, at + i).sub(max);
            x = x.blend(LOWEST_EXPONENT, x.lt(LOWEST_EXPONENT));
            FloatVector rounded = x.fma(LOG2_E, ROUNDER);
            FloatVector n = rounded.sub(ROUNDER);
            FloatVector r = n.fma(broadcast(FLOATS, -LN2_LOW), n.fma(broadcast(FLOATS, -LN2_HIGH), x));
            FloatVector square = r.mul(r);
            FloatVector low = square.fma(r.fma(1f / 6, 1f / 2), r);
            FloatVector high = square.fma(r.fma(1f / 5040, 1f / 720), r.fma(1f / 120, 1f / 24));
            FloatVector p = square.mul(square).fma(high, low);
            IntVector roundedBits = (IntVector) rounded.reinterpretShape(INTS, 0);
            FloatVector power =
                    (FloatVector) roundedBits.lanewise(LSHL, MANTISSA_BITS).reinterpretShape(FLOATS, 0);
            FloatVector exp = p.fma(power, power);
            exp.intoArray(values, at + i);
            sums = exp.add(sums);
        }
        EXACT.cast(sums).intoArray(lanes, 0);
        return VectorKernels.sum(lanes);
    }

    /**
     * Replaces x by s tanh(s x) + 1 - s, where s is its entry in {@code slopes}: 1 gives tanh, and 1/2 the sigmoid. So
     * one call serves all four gates of an LSTM.
     */
    static void squash(float[] values, int at, int length, float[] slopes) {
        for (int i = 0; i < length; i += LANES) {
            FloatVector slope = fromArray(FLOATS, slopes, i);
            FloatVector x = fromArray(FLOATS, values, at + i).mul(slope.add(slope));
            IntVector sign = ((IntVector) x.reinterpretShape(INTS, 0)).and(Integer.MIN_VALUE);
            IntVector limitBits = sign.or(Float.floatToRawIntBits(SATURATION));
            x = x.blend(limitBits.reinterpretShape(FLOATS, 0), x.abs().compare(GT, SATURATION));
            FloatVector rounded = x.fma(LOG2_E, ROUNDER);
            FloatVector n = rounded.sub(ROUNDER);
            FloatVector r = n.fma(broadcast(FLOATS, -LN2_HIGH), x);
            FloatVector square = r.mul(r);
            FloatVector low = square.fma(r.fma(1f / 6, 1f / 2), r);
            FloatVector high = square.fma(r.fma(1f / 5040, 1f / 720), r.fma(1f / 120, 1f / 24));
            FloatVector p = square.mul(square).fma(high, low);
            IntVector roundedBits = (IntVector) rounded.reinterpretShape(INTS, 0);
            FloatVector power =
                    (FloatVector) roundedBits.lanewise(LSHL, MANTISSA_BITS).reinterpretShape(FLOATS, 0);
            // Working from e^x - 1 keeps every digit of a small tanh.
            p.fma(power, power.sub(1f)).intoArray(values, at + i);
        }
        // In one loop, the chain of operations is too long for a processor to overlap with the next.
        for (int i = 0; i < length; i += LANES) {
            FloatVector slope = fromArray(FLOATS, slopes, i);
            FloatVector expMinusOne = fromArray(FLOATS, values, at + i);
            FloatVector tanh = expMinusOne.div(expMinusOne.add(2f));
            tanh.fma(slope, broadcast(FLOATS, 1f).sub(slope)).intoArray(values, at + i);
        }
    }
}
