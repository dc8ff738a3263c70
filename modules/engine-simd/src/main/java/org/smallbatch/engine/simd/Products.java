package org.smallbatch.engine.simd;

import static org.smallbatch.engine.simd.Lanes.LANES;

import org.jspecify.annotations.Nullable;

/**
 * The three matrix products of a layer, shared among a {@link Crew} as its weights are {@link Cut}. ProductsBenchmark
 * times them. A matrix on the weights' inner side has their bands, and any other has one band.
 */
final class Products {
    static final int BLOCK_ROWS = BlockProducts.BLOCK_ROWS;

    /** Weights of up to half a megabyte stay in each core's cache, so the cores part the rows. Larger ones are parted. */
    private static final int SMALL_WEIGHTS = 1 << 17;

    private static final int ROWS_TO_PART = 4 * LANES;
    /** A lone row waits on the cache, so each of its multiply-adds takes as long as so many in a tile. */
    private static final int ROW_WORK = 3;

    private final Crew crew;
    private final Segments segments;
    private final Crew.Job times = this::times;
    private final Crew.Job rowTimes = this::rowTimes;
    private final Crew.Job transposedTimes = this::transposedTimes;
    private final Segments.Sum overRows = this::overRows;
    private final Segments.Sum transposingWeights = this::transposingWeights;
    private final Segments.Sum transposingRows = this::transposingRows;
    private final Segments.Sum rowTimesTransposed = this::rowTimesTransposed;

    // The operands of the product in hand.
    private Matrix c;
    private Matrix a;
    private Matrix w;
    private @Nullable Matrix bias;
    private Crew.@Nullable Job then;
    private int cRow;
    private int aRow;
    private int rows;
    private boolean overwrites;
    private float scale;
    private boolean backwards;

    Products(Crew crew, Segments segments) {
        this.crew = crew;
        this.segments = segments;
        c = crew.own.gramBlock;
        a = c;
        w = c;
    }

    /** c += a w, for so many rows of c and a from the given ones. */
    void addTimes(Matrix c, int cRow, Matrix a, int aRow, Matrix w, int rows) {
        bias = null;
        crew.run(times, use(c, cRow, a, aRow, w, rows));
    }

    /** c = a w, for their first rows. */
    void times(Matrix c, Matrix a, Matrix w, int rows) {
        sumInBlocks(overRows, c, 0, a, 0, w, rows, segments.mostRows(w.rowCut), w.width, w.rowCut);
    }

    /** c = a w + bias, for their first rows. */
    void affine(Matrix c, Matrix a, Matrix w, Matrix bias, int rows) {
        this.bias = bias;
        crew.run(times, use(c, 0, a, 0, w, rows));
    }

    /** w += scale * a' b, over the rows of a and b from {@code first} up to {@code end}. */
    void addTransposedTimes(Matrix w, float scale, Matrix a, Matrix b, int first, int end) {
        this.overwrites = false;
        this.scale = scale;
        this.then = null;
        crew.run(transposedTimes, use(b, first, a, first, w, end - first));
    }

    /**
     * w = a' b, over their first rows. With none, w is left as it is.
     *
     * @param then follows on each part of w, while that is in its core's cache
     */
    void transposedTimes(Matrix w, Matrix a, Matrix b, int rows, Crew.@Nullable Job then) {
        this.overwrites = true;
        this.scale = 1;
        this.then = then;
        crew.run(transposedTimes, use(b, 0, a, 0, w, rows));
    }

    /** c = a w', for so many rows of c and a from the given ones. It transposes whichever has fewer values. */
    void timesTransposed(Matrix c, int cRow, Matrix a, int aRow, Matrix w, int rows) {
        if ((long) rows * (w.rows + w.columns) > (long) w.rows * w.columns) {
            sumInBlocks(
                    transposingWeights, c, cRow, a, aRow, w, rows, segments.mostRows(w.columnCut), w.rows, w.columnCut);
        } else {
            int blockRows = Lanes.roundUp(BlockProducts.evenly(rows, BLOCK_ROWS));
            sumInBlocks(transposingRows, c, cRow, a, aRow, w, rows, blockRows, w.rows, w.columnCut);
        }
    }

    private void sumInBlocks(
            Segments.Sum sum,
            Matrix c,
            int cRow,
            Matrix a,
            int aRow,
            Matrix w,
            int rows,
            int blockRows,
            int units,
            Cut terms) {
        for (int row = 0; row < rows; row += blockRows) {
            use(c, cRow + row, a, aRow + row, w, Math.min(blockRows, rows - row));
            segments.run(sum, c, cRow + row, this.rows, units, terms, 1);
        }
    }

    /** As {@link #addTimes} for one row, by {@link RowProducts}. */
    void addRowTimes(Matrix c, int cRow, Matrix a, int aRow, Matrix w, boolean backwards) {
        this.backwards = backwards;
        crew.run(rowTimes, ROW_WORK * use(c, cRow, a, aRow, w, 1));
    }

    void rowTimesTransposed(Matrix c, int cRow, Matrix a, int aRow, Matrix w, boolean backwards) {
        this.backwards = backwards;
        use(c, cRow, a, aRow, w, 1);
        segments.run(rowTimesTransposed, c, cRow, 1, w.rows, w.columnCut, ROW_WORK);
    }

    /** Returns the multiply-adds. */
    private long use(Matrix c, int cRow, Matrix a, int aRow, Matrix w, int rows) {
        this.c = c;
        this.cRow = cRow;
        this.a = a;
        this.aRow = aRow;
        this.w = w;
        this.rows = rows;
        return (long) rows * w.rows * w.width;
    }

    private void times(Hand hand, double from, double to) {
        if (rows >= ROWS_TO_PART && (long) w.rows * w.width <= SMALL_WEIGHTS) {
            int first = Crew.at(rows, LANES, from);
            int count = Crew.at(rows, LANES, to) - first;
            hand.blocks.times(c, c.at(cRow + first), false, a, aRow + first, w, bias, count, 0, w.width, 0, w.rows);
        } else {
            hand.blocks.times(c, c.at(cRow), false, a, aRow, w, bias, rows, column(from), column(to), 0, w.rows);
        }
    }

    private void rowTimes(Hand hand, double from, double to) {
        hand.rows.addTimes(c.data, c.at(cRow), a.data, a.at(aRow), w, backwards, column(from), column(to));
    }

    private void transposedTimes(Hand hand, double from, double to) {
        Cut cut = w.columnCut;
        int segment = 0;
        while (segment < cut.segments()) {
            int top = w.rowAt(segment, from);
            int bottom = w.rowAt(segment, to);
            int first = cut.start(segment++);
            // Whole segments go together, and share one transpose of a.
            while (top == 0 && segment < cut.segments() && w.rowAt(segment, to) == w.rows) {
                segment++;
            }
            hand.blocks.addTransposedTimes(
                    w, overwrites, scale, a, c, aRow, rows, top, bottom, first, cut.start(segment));
        }
        if (then != null) {
            then.run(hand, from, to);
        }
    }

    private void overRows(Hand hand, Matrix result, int at, int first, int last, int from, int to) {
        hand.blocks.times(result, at, true, a, aRow, w, null, rows, first, last, from, to);
    }

    private void transposingWeights(Hand hand, Matrix result, int at, int first, int last, int from, int to) {
        hand.blocks.transposingWeights(result, at, a, aRow, w, rows, first, last, from, to);
    }

    private void transposingRows(Hand hand, Matrix result, int at, int first, int last, int from, int to) {
        hand.blocks.transposingRows(result, at, a, aRow, w, rows, first, last, from, to);
    }

    private void rowTimesTransposed(Hand hand, Matrix result, int at, int first, int last, int from, int to) {
        result.clearBlock(at + first, 1, last - first);
        hand.rows.addTimesTransposed(result.data, at, a.data, a.at(aRow), w, backwards, first, last, from, to);
    }

    private int column(double fraction) {
        return w.columnCut.at(fraction);
    }
}
