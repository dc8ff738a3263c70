package org.smallbatch.engine.simd;

import static org.smallbatch.engine.simd.Lanes.LANES;
import static org.smallbatch.engine.simd.Matrix.BAND;
import static org.smallbatch.engine.simd.RowKernels.DOTS;

/**
 * Products of one row with banded weights. They wait on the cache, so a caller that repeats one should read the weights
 * forwards and backwards by turns: then what was read last, and is still near, is read first.
 */
final class RowProducts {
    private static final int DOTTED_ROWS = 32 * DOTS;

    private final float[] totals = new float[DOTTED_ROWS + LANES];
    /** Scratch for {@link BandKernels}. */
    private final Matrix sums;

    RowProducts(Arena arena) {
        this.sums = Matrix.of(arena, 1, DOTTED_ROWS * LANES);
    }

    /** y += x w, for the columns from {@code from} up to {@code to}, or as near as they can be parted. */
    void addTimes(float[] y, int yAt, float[] x, int xAt, Matrix w, boolean backwards, int from, int to) {
        int first = partedAt(w, from);
        int last = partedAt(w, to);
        for (int band = 0; band < bands(first, last); band++) {
            int column = bandStart(band, first, last, backwards);
            int width = w.bandEnd(column, last) - column;
            if (BandKernels.takes(width)) {
                BandKernels.sumRows(w.data, w.at(0, column), sums.data, sums.at(0), w.rows, backwards, x, xAt);
                VectorKernels.add(y, yAt + column, sums.data, sums.at(0), BAND);
            } else {
                RowKernels.addRows(w.data, w.at(0, column), y, yAt + column, w.rows, backwards, x, xAt, width);
            }
        }
    }

    /** {@link BandKernels} add in another order, so cores that parted a band would change the bits. */
    private static int partedAt(Matrix w, int column) {
        return Lanes.WIDEST && column < w.width ? Math.min(w.width, (column + BAND / 2) / BAND * BAND) : column;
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
    void addDots(
            float[] y, int yAt, int rows, float[] x, int xAt, float[] band, int bandAt, int length, boolean backwards) {
        int blocks = (rows + DOTTED_ROWS - 1) / DOTTED_ROWS;
        for (int block = 0; block < blocks; block++) {
            int row = inTurn(block, blocks, backwards) * DOTTED_ROWS;
            int count = Math.min(DOTTED_ROWS, rows - row);
            int at = bandAt + row * BAND;
            if (BandKernels.takes(length)) {
                BandKernels.laneProducts(band, at, sums.data, sums.at(0), count, backwards, x, xAt);
                LaneKernels.total(totals, sums.data, sums.at(0), count * LANES);
            } else {
                RowKernels.dots(totals, (count + DOTS - 1) / DOTS, backwards, x, xAt, band, at, length);
            }
            VectorKernels.add(y, yAt + row, totals, 0, count);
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
