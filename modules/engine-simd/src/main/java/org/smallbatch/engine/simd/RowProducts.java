package org.smallbatch.engine.simd;

import static org.smallbatch.engine.simd.Lanes.LANES;
import static org.smallbatch.engine.simd.Matrix.BAND;
import static org.smallbatch.engine.simd.RowKernels.ROWS;

/**
 * Products of one row with banded weights. They wait on the cache, so a caller that repeats one should read the weights
 * forwards and backwards by turns: then what was read last, and is still near, is read first.
 */
final class RowProducts {
    private static final int MAX_DOTS = BlockProducts.BLOCK_ROWS;

    private final Matrix laneSums;

    RowProducts(Arena arena) {
        this.laneSums = Matrix.of(arena, 1, (MAX_DOTS + ROWS) * LANES);
    }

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
            for (int row = first; row < last; row += MAX_DOTS) {
                int rows = Math.min(MAX_DOTS, last - row);
                multiplyLanes(x, xAt + column, w.data, w.at(row, column), rows, width, backwards);
                addTotals(y, yAt + row, rows);
            }
        }
    }

    /** Starts the dot products of x with up to a block of rows of a band. The length is whole vectors. */
    void multiplyLanes(float[] x, int xAt, float[] band, int bandAt, int rows, int length, boolean backwards) {
        int groups = (rows + ROWS - 1) / ROWS;
        for (int group = 0; group < groups; group++) {
            int row = inTurn(group, groups, backwards) * ROWS;
            RowKernels.laneProducts(
                    laneSums.data, laneSums.at(0) + row * LANES, x, xAt, band, bandAt + row * BAND, length);
        }
    }

    /** Finishes those dot products, and adds each to an element of y. */
    void addTotals(float[] y, int yAt, int rows) {
        RowKernels.addLaneTotals(y, yAt, laneSums.data, laneSums.at(0), rows);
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
