package org.smallbatch.engine.simd;

import static org.smallbatch.engine.simd.Lanes.LANES;
import static org.smallbatch.engine.simd.Matrix.BAND;
import static org.smallbatch.engine.simd.RowKernels.DOTS;
import static org.smallbatch.engine.simd.RowKernels.ROWS;

/**
 * Products of one row with banded weights. They wait on the cache, so a caller that repeats one should read the weights
 * forwards and backwards by turns: then what was read last, and is still near, is read first.
 */
final class RowProducts {
    private final float[] totals = new float[2 * LANES];

    /** y += x w, for the columns from {@code from} up to {@code to}. */
    void addTimes(float[] y, int yAt, float[] x, int xAt, Matrix w, boolean backwards, int from, int to) {
        int groups = w.rows / ROWS;
        for (int band = 0; band < bands(from, to); band++) {
            int column = bandStart(band, from, to, backwards);
            int width = w.bandEnd(column, to) - column;
            int wAt = w.at(0, column);
            for (int group = 0; group < groups; group++) {
                int row = inTurn(group, groups, backwards) * ROWS;
                RowKernels.addRows(y, yAt + column, x, xAt + row, w.data, wAt + row * BAND, width);
            }
            for (int row = groups * ROWS; row < w.rows; row++) {
                VectorKernels.addScaled(y, yAt + column, x[xAt + row], w.data, wAt + row * BAND, width);
            }
        }
    }

    /** y += x w', for the rows of w from {@code first} up to {@code last}, over some of its columns. */
    void addTimesTransposed(
            float[] y,
            int yAt,
            float[] x,
            int xAt,
            Matrix w,
            boolean backwards,
            int first,
            int last,
            int from,
            int to) {
        for (int band = 0; band < bands(from, to); band++) {
            int column = bandStart(band, from, to, backwards);
            int width = w.bandEnd(column, to) - column;
            addDots(y, yAt + first, last - first, x, xAt + column, w.data, w.at(first, column), width, backwards);
        }
    }

    /** y += the dot products of x with so many rows of a band. The length is whole vectors. */
    void addDots(float[] y, int yAt, int rows, float[] x, int xAt, float[] band, int bandAt, int length, boolean backwards) {
        int groups = (rows + DOTS - 1) / DOTS;
        for (int group = 0; group < groups; group++) {
            int row = inTurn(group, groups, backwards) * DOTS;
            RowKernels.addDots(y, yAt + row, Math.min(DOTS, rows - row), x, xAt, band, bandAt + row * BAND, length, totals);
        }
    }

    private static int bands(int from, int to) {
        return from < to ? (to - 1) / BAND - from / BAND + 1 : 0;
    }

    private static int bandStart(int band, int from, int to, boolean backwards) {
        return Math.max(from, (from / BAND + inTurn(band, bands(from, to), backwards)) * BAND);
    }

    private static int inTurn(int index, int count, boolean backwards) {
        return backwards ? count - 1 - index : index;
    }
}
