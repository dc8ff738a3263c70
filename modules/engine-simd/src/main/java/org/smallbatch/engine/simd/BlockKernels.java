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
            Activations input, Matrix dy, int row, float scale, float meanAlongY, Matrix gain, Matrix dGain) {
        float[] x = input.values().data;
        float[] dx = input.derivatives().data;
        int xAt = input.values().at(row);
        int dxAt = input.derivatives().at(row);
        int dyAt = dy.at(row);
        int gainAt = gain.at(0);
        int dGainAt = dGain.at(0);
        for (int i = 0; i < dy.width; i += LANES) {
            FloatVector n = fromArray(FLOATS, x, xAt + i).mul(scale);
            FloatVector d = fromArray(FLOATS, dy.data, dyAt + i);
            d.fma(n, fromArray(FLOATS, dGain.data, dGainAt + i)).intoArray(dGain.data, dGainAt + i);
            FloatVector sum = d.fma(fromArray(FLOATS, gain.data, gainAt + i), n.mul(-meanAlongY))
                    .fma(broadcast(FLOATS, scale), fromArray(FLOATS, dx, dxAt + i));
            sum.blend(0, sum.abs().lt(TINY)).intoArray(dx, dxAt + i);
        }
    }

    /** y = the cubic in z whose sigmoid is GELU's gate. */
    static void geluCubic(Matrix y, Matrix z, int row) {
        int yAt = y.at(row);
        int zAt = z.at(row);
        for (int i = 0; i < z.width; i += LANES) {
            FloatVector x = fromArray(FLOATS, z.data, zAt + i);
            x.mul(x).fma(GELU_CUBIC, GELU_LINEAR).mul(x).intoArray(y.data, yAt + i);
        }
    }

    /** Replaces the gate in y by GELU, and z by its slope. */
    static void geluAndSlope(Matrix y, Matrix z, int row) {
        int yAt = y.at(row);
        int zAt = z.at(row);
        for (int i = 0; i < z.width; i += LANES) {
            FloatVector x = fromArray(FLOATS, z.data, zAt + i);
            FloatVector gate = fromArray(FLOATS, y.data, yAt + i);
            FloatVector gelu = x.mul(gate);
            gelu.intoArray(y.data, yAt + i);
            x.mul(x)
                    .fma(3 * GELU_CUBIC, GELU_LINEAR)
                    .fma(gelu.sub(gelu.mul(gate)), gate)
                    .intoArray(z.data, zAt + i);
        }
    }

    /** Turns each pair of a head's units by a position's angle times {@code direction}, and scales it. For any size. */
    static void rotate(
            float[] to,
            int toAt,
            float[] from,
            int fromAt,
            Matrix cos,
            Matrix sin,
            int position,
            float scale,
            float direction) {
        int half = cos.columns;
        int cosAt = cos.at(position);
        int sinAt = sin.at(position);
        int whole = FLOATS.loopBound(half);
        for (int i = 0; i < whole; i += LANES) {
            FloatVector c = fromArray(FLOATS, cos.data, cosAt + i).mul(scale);
            FloatVector s = fromArray(FLOATS, sin.data, sinAt + i).mul(scale * direction);
            FloatVector low = fromArray(FLOATS, from, fromAt + i);
            FloatVector high = fromArray(FLOATS, from, fromAt + half + i);
            low.mul(c).sub(high.mul(s)).intoArray(to, toAt + i);
            low.mul(s).add(high.mul(c)).intoArray(to, toAt + half + i);
        }
        for (int i = whole; i < half; i++) {
            float c = cos.data[cosAt + i] * scale;
            float s = sin.data[sinAt + i] * (scale * direction);
            to[toAt + i] = from[fromAt + i] * c - from[fromAt + half + i] * s;
            to[toAt + half + i] = from[fromAt + i] * s + from[fromAt + half + i] * c;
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
