package org.smallbatch.engine.simd;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static jdk.incubator.vector.FloatVector.zero;
import static jdk.incubator.vector.VectorOperators.LE;
import static org.smallbatch.engine.simd.Lanes.EXACT;
import static org.smallbatch.engine.simd.Lanes.FLOATS;
import static org.smallbatch.engine.simd.Lanes.LANES;
import static org.smallbatch.engine.simd.Lanes.TINY;

import jdk.incubator.vector.FloatVector;

/** Loops over runs of floats. Unless a method says otherwise, a length is a whole number of vectors. */
final class VectorKernels {
    private VectorKernels() {}

    /** y += scale * x. */
    static void addScaled(float[] y, int yAt, float scale, float[] x, int xAt, int length) {
        FloatVector scales = broadcast(FLOATS, scale);
        for (int i = 0; i < length; i += LANES) {
            fromArray(FLOATS, x, xAt + i)
                    .fma(scales, fromArray(FLOATS, y, yAt + i))
                    .intoArray(y, yAt + i);
        }
    }

    /** y += x, for any length. */
    static void add(float[] y, int yAt, float[] x, int xAt, int length) {
        int whole = FLOATS.loopBound(length);
        addScaled(y, yAt, 1, x, xAt, whole);
        for (int i = whole; i < length; i++) {
            y[yAt + i] += x[xAt + i];
        }
    }

    /** y *= x. */
    static void multiply(float[] y, int yAt, float[] x, int xAt, int length) {
        for (int i = 0; i < length; i += LANES) {
            FloatVector product = fromArray(FLOATS, y, yAt + i).mul(fromArray(FLOATS, x, xAt + i));
            product.blend(0, product.abs().lt(TINY)).intoArray(y, yAt + i);
        }
    }

    /** Where a row of x is larger than a row of maxima (or NaN), puts its value there and {@code mark} in winners. */
    static void keepLarger(Matrix maxima, Matrix winners, int row, Matrix x, int xRow, float mark) {
        int at = maxima.at(row);
        int winnersAt = winners.at(row);
        int xAt = x.at(xRow);
        for (int i = 0; i < x.width; i += LANES) {
            FloatVector largest = fromArray(FLOATS, maxima.data, at + i);
            FloatVector values = fromArray(FLOATS, x.data, xAt + i);
            broadcast(FLOATS, mark)
                    .blend(fromArray(FLOATS, winners.data, winnersAt + i), values.compare(LE, largest))
                    .intoArray(winners.data, winnersAt + i);
            values.max(largest).intoArray(maxima.data, at + i);
        }
    }

    /** x *= scale, with tiny results set to zero. */
    static void scale(float[] x, int at, int length, float scale) {
        for (int i = 0; i < length; i += LANES) {
            FloatVector scaled = fromArray(FLOATS, x, at + i).mul(scale);
            scaled.blend(0, scaled.abs().lt(TINY)).intoArray(x, at + i);
        }
    }

    /** The sum of x * y. {@code lanes} is scratch for one vector. */
    static double dot(float[] x, int xAt, float[] y, int yAt, int length, float[] lanes) {
        // A sum of squares that starts here is never subnormal, and no caller can tell the difference.
        FloatVector sums = broadcast(FLOATS, TINY);
        for (int i = 0; i < length; i += LANES) {
            sums = fromArray(FLOATS, x, xAt + i).fma(fromArray(FLOATS, y, yAt + i), sums);
        }
        EXACT.cast(sums).intoArray(lanes, 0);
        return sum(lanes);
    }

    /** The sum of the squares in four rows, each with a chain of its own. {@code lanes} is scratch for one vector. */
    static double squares(float[] x, int at, int stride, int length, float[] lanes) {
        int at1 = at + stride;
        int at2 = at1 + stride;
        int at3 = at2 + stride;
        FloatVector start = broadcast(FLOATS, TINY);
        FloatVector s0 = start, s1 = start, s2 = start, s3 = start;
        for (int i = 0; i < length; i += LANES) {
            FloatVector x0 = fromArray(FLOATS, x, at + i);
            FloatVector x1 = fromArray(FLOATS, x, at1 + i);
            FloatVector x2 = fromArray(FLOATS, x, at2 + i);
            FloatVector x3 = fromArray(FLOATS, x, at3 + i);
            s0 = x0.fma(x0, s0);
            s1 = x1.fma(x1, s1);
            s2 = x2.fma(x2, s2);
            s3 = x3.fma(x3, s3);
        }
        EXACT.cast(s0).add(s1).add(EXACT.cast(s2).add(s3)).intoArray(lanes, 0);
        return sum(lanes);
    }

    /** The largest value, if none is NaN. {@code lanes} is scratch for one vector. */
    static float max(float[] x, int at, int length, float[] lanes) {
        FloatVector largest = broadcast(FLOATS, Float.NEGATIVE_INFINITY);
        int last = at + length - LANES;
        // Comparing is faster than max, which must order NaN and the two zeros.
        // It is slow to finish, so four vectors go at once, and the last stands in for any past the end.
        for (int i = at; i <= last; i += 4 * LANES) {
            FloatVector x0 = fromArray(FLOATS, x, i);
            FloatVector x1 = fromArray(FLOATS, x, Math.min(last, i + LANES));
            FloatVector x2 = fromArray(FLOATS, x, Math.min(last, i + 2 * LANES));
            FloatVector x3 = fromArray(FLOATS, x, Math.min(last, i + 3 * LANES));
            FloatVector low = x0.blend(x1, x0.compare(LE, x1));
            FloatVector high = x2.blend(x3, x2.compare(LE, x3));
            FloatVector values = low.blend(high, low.compare(LE, high));
            largest = values.blend(largest, values.compare(LE, largest));
        }
        EXACT.cast(largest).intoArray(lanes, 0);
        float max = lanes[0];
        for (int lane = 1; lane < LANES; lane++) {
            max = Math.max(max, lanes[lane]);
        }
        return max;
    }

    /**
     * For each column of x [rows, columns], writes the largest of 0 and its values (NaN if one is) and the first row
     * that holds it (-1 for the 0). Reads and writes on to a whole vector.
     */
    static void columnMaxima(float[] x, int rows, int columns, Matrix maxima, Matrix maximaRows, int into) {
        for (int column = 0; column < columns; column += LANES) {
            FloatVector largest = zero(FLOATS);
            FloatVector largestRow = broadcast(FLOATS, -1f);

            for (int row = 0; row < rows; row++) {
                FloatVector values = fromArray(FLOATS, x, row * columns + column);
                largestRow = broadcast(FLOATS, (float) row).blend(largestRow, values.compare(LE, largest));
                largest = values.max(largest);
            }
            EXACT.cast(largest).intoArray(maxima.data, maxima.at(into) + column);
            EXACT.cast(largestRow).intoArray(maximaRows.data, maximaRows.at(into) + column);
        }
    }

    /** Adds up one stored vector. The API's reduceLanes may change its order, and so its rounding, once compiled. */
    static double sum(float[] lanes) {
        double sum = 0;
        for (int lane = 0; lane < LANES; lane++) {
            sum += lanes[lane];
        }
        return sum;
    }
}
