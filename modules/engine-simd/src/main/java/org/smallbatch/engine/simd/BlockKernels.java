package org.smallbatch.engine.simd;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static jdk.incubator.vector.FloatVector.zero;
import static jdk.incubator.vector.VectorOperators.LE;
import static org.smallbatch.engine.simd.Lanes.FLOATS;
import static org.smallbatch.engine.simd.Lanes.LANES;
import static org.smallbatch.engine.simd.Lanes.TINY;

import jdk.incubator.vector.FloatVector;

/** The element-wise arithmetic of a Transformer's block, each for one row or for one vector of columns. */
final class BlockKernels {
    private static final float GELU_LINEAR = (float) (2 * Math.sqrt(2 / Math.PI));
    private static final float GELU_CUBIC = (float) (0.044715 * 2 * Math.sqrt(2 / Math.PI));
    private static final float[] LANE_NUMBERS = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

    private BlockKernels() {}

    /** y = gain * x * scale. */
    static void normalise(Matrix y, Matrix x, int row, float scale, Matrix gain) {
        int yAt = y.at(row);
        int xAt = x.at(row);
        int gainAt = gain.at(0);
        for (int i = 0; i < x.width; i += LANES) {
            fromArray(FLOATS, x.data, xAt + i)
                    .mul(scale)
                    .mul(fromArray(FLOATS, gain.data, gainAt + i))
                    .intoArray(y.data, yAt + i);
        }
    }

    /** With n = x * scale: dGain += dy n, and dx += scale * (dy gain - n * the mean of dy y). */
    static void normaliseBack(
            Activations input,
            Matrix dy,
            int row,
            float scale,
            float meanAlongY,
            Matrix gain,
            float[] dGain,
            int dGainAt) {
        float[] x = input.values().data;
        float[] dx = input.derivatives().data;
        int xAt = input.values().at(row);
        int dxAt = input.derivatives().at(row);
        int dyAt = dy.at(row);
        int gainAt = gain.at(0);
        for (int i = 0; i < dy.width; i += LANES) {
            FloatVector n = fromArray(FLOATS, x, xAt + i).mul(scale);
            FloatVector d = fromArray(FLOATS, dy.data, dyAt + i);
            d.fma(n, fromArray(FLOATS, dGain, dGainAt + i)).intoArray(dGain, dGainAt + i);
            FloatVector sum = d.fma(fromArray(FLOATS, gain.data, gainAt + i), n.mul(-meanAlongY))
                    .fma(broadcast(FLOATS, scale), fromArray(FLOATS, dx, dxAt + i));
            sum.blend(0, sum.abs().lt(TINY)).intoArray(dx, dxAt + i);
        }
    }

    /** y = the cubic in z whose sigmoid is GELU's gate. */
    static void geluCubic(float[] y, int yAt, float[] z, int zAt, int length) {
        for (int i = 0; i < length; i += LANES) {
            FloatVector x = fromArray(FLOATS, z, zAt + i);
            x.mul(x).fma(GELU_CUBIC, GELU_LINEAR).mul(x).intoArray(y, yAt + i);
        }
    }

    /** Replaces the gate in y by GELU, and z by its slope. */
    static void geluAndSlope(float[] y, int yAt, float[] z, int zAt, int length) {
        for (int i = 0; i < length; i += LANES) {
            FloatVector x = fromArray(FLOATS, z, zAt + i);
            FloatVector gate = fromArray(FLOATS, y, yAt + i);
            FloatVector gelu = x.mul(gate);
            gelu.intoArray(y, yAt + i);
            x.mul(x)
                    .fma(3 * GELU_CUBIC, GELU_LINEAR)
                    .fma(gelu.sub(gelu.mul(gate)), gate)
                    .intoArray(z, zAt + i);
        }
    }

    /**
     * In each of so many rows of x, turns each pair of a head's units by a position's angle times {@code direction}, and
     * scales it. For any size.
     */
    static void rotate(Matrix x, int rows, Matrix cos, Matrix sin, int firstPosition, float scale, float direction) {
        float[] data = x.data;
        int half = cos.columns;
        int whole = FLOATS.loopBound(half);
        for (int i = 0; i < whole; i += LANES) {
            for (int row = 0; row < rows; row++) {
                int at = x.at(row) + i;
                FloatVector c = fromArray(FLOATS, cos.data, cos.at(firstPosition + row) + i)
                        .mul(scale);
                FloatVector s = fromArray(FLOATS, sin.data, sin.at(firstPosition + row) + i)
                        .mul(scale * direction);
                FloatVector low = fromArray(FLOATS, data, at);
                FloatVector high = fromArray(FLOATS, data, at + half);
                low.mul(c).sub(high.mul(s)).intoArray(data, at);
                low.mul(s).add(high.mul(c)).intoArray(data, at + half);
            }
        }
        for (int i = whole; i < half; i++) {
            for (int row = 0; row < rows; row++) {
                int at = x.at(row) + i;
                float c = cos.data[cos.at(firstPosition + row) + i] * scale;
                float s = sin.data[sin.at(firstPosition + row) + i] * (scale * direction);
                float low = data[at];
                float high = data[at + half];
                data[at] = low * c - high * s;
                data[at + half] = low * s + high * c;
            }
        }
    }

    /** Takes from each column its largest value. Rows past {@code lastSeen} plus a column's lane become minus infinity. */
    static void lessColumnMaxima(Matrix x, int rows, int column, int lastSeen) {
        float[] data = x.data;
        int at = x.at(0) + column;
        int stride = x.stride;
        FloatVector last = fromArray(FLOATS, LANE_NUMBERS, 0).add((float) lastSeen);
        FloatVector largest = broadcast(FLOATS, Float.NEGATIVE_INFINITY);
        for (int row = 0; row < rows; row++) {
            FloatVector values =
                    fromArray(FLOATS, data, at + row * stride).blend(Float.NEGATIVE_INFINITY, last.lt((float) row));
            values.intoArray(data, at + row * stride);
            largest = values.blend(largest, values.compare(LE, largest));
        }
        for (int row = 0; row < rows; row++) {
            fromArray(FLOATS, data, at + row * stride).sub(largest).intoArray(data, at + row * stride);
        }
    }

    /** Divides each column by its sum, with tiny results set to zero. */
    static void overColumnSums(Matrix x, int rows, int column) {
        float[] data = x.data;
        int at = x.at(0) + column;
        int stride = x.stride;
        FloatVector sums = zero(FLOATS);
        for (int row = 0; row < rows; row++) {
            sums = fromArray(FLOATS, data, at + row * stride).add(sums);
        }
        FloatVector scales = broadcast(FLOATS, 1f).div(sums);
        for (int row = 0; row < rows; row++) {
            FloatVector share = fromArray(FLOATS, data, at + row * stride).mul(scales);
            share.blend(0, share.lt(TINY)).intoArray(data, at + row * stride);
        }
    }

    /** Turns the derivatives by each column's shares into those by its scores. */
    static void softmaxBack(Matrix d, Matrix shares, int rows, int column) {
        int dAt = d.at(0) + column;
        int at = shares.at(0) + column;
        int stride = d.stride;
        FloatVector mean = zero(FLOATS);
        for (int row = 0; row < rows; row++) {
            mean = fromArray(FLOATS, d.data, dAt + row * stride)
                    .fma(fromArray(FLOATS, shares.data, at + row * stride), mean);
        }
        for (int row = 0; row < rows; row++) {
            FloatVector byScore = fromArray(FLOATS, d.data, dAt + row * stride)
                    .sub(mean)
                    .mul(fromArray(FLOATS, shares.data, at + row * stride));
            byScore.blend(0, byScore.abs().lt(TINY)).intoArray(d.data, dAt + row * stride);
        }
    }
}
