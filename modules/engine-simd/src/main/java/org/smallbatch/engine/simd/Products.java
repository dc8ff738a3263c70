package org.smallbatch.engine.simd;

import static org.smallbatch.engine.simd.Lanes.LANES;
import static org.smallbatch.engine.simd.Matrix.BAND;

import org.jspecify.annotations.Nullable;

/**
 * The three matrix products of a layer, shared among a {@link Crew} by the rows or the columns of the result.
 * ProductsBenchmark times them. In each, the weights are banded and the other two matrices are not.
 */
final class Products {
    static final int BLOCK_ROWS = BlockProducts.BLOCK_ROWS;

    /** Weights of up to half a megabyte stay in each core's cache, so the cores part the rows. Larger ones are parted. */
    private static final int SMALL_WEIGHTS = 1 << 17;

    private static final int ROWS_FOR_A_PART = 2 * LANES;

    private final Crew crew;
    private final Crew.Job times = this::times;
    private final Crew.Job rowTimes = this::rowTimes;
    private final Crew.Job transposedTimes = this::transposedTimes;
    private final Crew.Job timesTransposed = this::timesTransposed;
    private final Crew.Job rowTimesTransposed = this::rowTimesTransposed;

    // The operands of the product in hand.
    private Matrix c;
    private Matrix a;
    private Matrix w;
    private @Nullable Matrix bias;
    private int cRow;
    private int aRow;
    private int rows;
    private float scale;
    private boolean backwards;

    Products(Crew crew) {
        this.crew = crew;
        c = crew.own.gramBlock;
        a = c;
        w = c;
    }

    /** c += a w, for so many rows of c and a from the given ones. */
    void addTimes(Matrix c, int cRow, Matrix a, int aRow, Matrix w, int rows) {
        bias = null;
        run(times, c, cRow, a, aRow, w, rows);
    }

    /** c = a w + bias, for their first rows. */
    void affine(Matrix c, Matrix a, Matrix w, Matrix bias, int rows) {
        this.bias = bias;
        run(times, c, 0, a, 0, w, rows);
    }

    /** w += scale * a' b, over the first rows of a and b. */
    void addTransposedTimes(Matrix w, float scale, Matrix a, Matrix b, int rows) {
        this.scale = scale;
        run(transposedTimes, b, 0, a, 0, w, rows);
    }

    /** c = a w', for so many rows of c and a from the given ones. */
    void timesTransposed(Matrix c, int cRow, Matrix a, int aRow, Matrix w, int rows) {
        run(timesTransposed, c, cRow, a, aRow, w, rows);
    }

    /** As {@link #addTimes} for one row, by {@link RowProducts}. */
    void addRowTimes(Matrix c, int cRow, Matrix a, int aRow, Matrix w, boolean backwards) {
        this.backwards = backwards;
        run(rowTimes, c, cRow, a, aRow, w, 1);
    }

    void rowTimesTransposed(Matrix c, int cRow, Matrix a, int aRow, Matrix w, boolean backwards) {
        this.backwards = backwards;
        run(rowTimesTransposed, c, cRow, a, aRow, w, 1);
    }

    private void run(Crew.Job job, Matrix c, int cRow, Matrix a, int aRow, Matrix w, int rows) {
        this.c = c;
        this.cRow = cRow;
        this.a = a;
        this.aRow = aRow;
        this.w = w;
        this.rows = rows;
        crew.run(job, (long) rows * w.rows * w.width);
    }

    private void times(Hand hand, int part, int parts) {
        if (partsRows(parts)) {
            int first = Crew.start(rows, LANES, part, parts);
            hand.blocks.times(
                    c,
                    cRow + first,
                    a,
                    aRow + first,
                    w,
                    bias,
                    Crew.start(rows, LANES, part + 1, parts) - first,
                    0,
                    w.width);
        } else {
            hand.blocks.times(c, cRow, a, aRow, w, bias, rows, column(part, parts), column(part + 1, parts));
        }
    }

    private void transposedTimes(Hand hand, int part, int parts) {
        if (w.width < 2 * BAND) {
            hand.blocks.addTransposedTimes(
                    w, scale, a, c, rows, rowOfWeights(part, parts), rowOfWeights(part + 1, parts), 0, w.width);
        } else {
            hand.blocks.addTransposedTimes(
                    w, scale, a, c, rows, 0, w.rows, column(part, parts), column(part + 1, parts));
        }
    }

    /** It transposes whichever has fewer values. Parts are whole vectors of rows, so the same rows are left over. */
    private void timesTransposed(Hand hand, int part, int parts) {
        if ((long) rows * (w.rows + w.columns) > (long) w.rows * w.columns) {
            int first = Crew.start(rows, LANES, part, parts);
            hand.blocks.transposingWeights(
                    c, cRow + first, a, aRow + first, w, Crew.start(rows, LANES, part + 1, parts) - first);
            return;
        }
        int blockRows = Lanes.roundUp(BlockProducts.evenly(rows, BLOCK_ROWS));
        for (int row = 0; row < rows; row += blockRows) {
            int count = Math.min(blockRows, rows - row);
            if (count >= 2 * parts * ROWS_FOR_A_PART) {
                int first = row + Crew.start(count, LANES, part, parts);
                hand.blocks.transposingRows(
                        c,
                        cRow + first,
                        a,
                        aRow + first,
                        w,
                        row + Crew.start(count, LANES, part + 1, parts) - first,
                        0,
                        w.rows);
            } else {
                hand.blocks.transposingRows(
                        c,
                        cRow + row,
                        a,
                        aRow + row,
                        w,
                        count,
                        rowOfWeights(part, parts),
                        rowOfWeights(part + 1, parts));
            }
        }
    }

    private void rowTimes(Hand hand, int part, int parts) {
        hand.rows.addTimes(
                c.data,
                c.at(cRow),
                a.data,
                a.at(aRow),
                w,
                backwards,
                Crew.start(w.bands(), 1, part, parts),
                Crew.start(w.bands(), 1, part + 1, parts));
    }

    private void rowTimesTransposed(Hand hand, int part, int parts) {
        hand.rows.timesTransposed(
                c.data,
                c.at(cRow),
                a.data,
                a.at(aRow),
                w,
                backwards,
                rowOfWeights(part, parts),
                rowOfWeights(part + 1, parts));
    }

    private boolean partsRows(int parts) {
        return rows >= parts * ROWS_FOR_A_PART && (long) w.rows * w.width <= SMALL_WEIGHTS;
    }

    private int column(int part, int parts) {
        boolean wholeBands = w.width % (parts * BAND) == 0 || w.bands() >= 8 * parts;
        return Crew.start(w.width, wholeBands ? BAND : Arena.LINE, part, parts);
    }

    private int rowOfWeights(int part, int parts) {
        return Crew.start(w.rows, RowKernels.ROWS, part, parts);
    }
}
