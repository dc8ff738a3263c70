package org.smallbatch.engine.simd;

import static org.smallbatch.engine.simd.Lanes.LANES;
import static org.smallbatch.engine.simd.Matrix.BAND;
import static org.smallbatch.engine.simd.SparseKernels.NOWHERE;
import static org.smallbatch.engine.simd.SparseKernels.PANEL;
import static org.smallbatch.engine.simd.SparseKernels.TEN_VECTORS;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One thread's share of the {@link SparseProducts}. Each takes the weights' columns from {@code from}, where a panel starts, up to {@code to}.
 */
final class PanelProducts {
    /** Of a list by unit. Ten vectors from so many rows of derivatives fit the first-level cache: 15 KB with AVX2. */
    static final int BLOCK_ROWS = 48;
    /** Of a list by row. */
    static final int BLOCK_UNITS = Long.SIZE;

    /** Narrow panels come slowly, once other cores share the cache. Those of AVX-512 are long enough for the processor to fetch. */
    private static final boolean FETCHES = !Lanes.WIDEST;

    /** Rows of the weights that are fetched together. */
    private static final int FETCHED_UNITS = FETCHES ? 40 : BAND;

    /** Rows of one band of the derivatives, with room for the last panel to run on. */
    private final Matrix block;

    /** A vector for each entry of a band of lists. They are zero between products. */
    private final Matrix laneSums;

    private final float[] totals;

    PanelProducts(Arena arena) {
        this.block = Matrix.banded(arena, BLOCK_ROWS, BAND);
        this.laneSums = Matrix.of(arena, 1, BLOCK_ROWS * BAND * LANES);
        this.totals = arena.floats(BLOCK_ROWS * BAND + LANES);
    }

    /** c = x w + bias, where c is {@link Matrix#ofPanels}. A band first gets what it is owed, which leaves it in the cache. */
    void affine(Matrix c, Lists x, Matrix w, Matrix bias, OwedGradient owed, int from, int to) {
        int blockRows = BlockProducts.evenly(x.count(), Products.BLOCK_ROWS);
        for (int column = from; column < to; column = w.bandEnd(column, to)) {
            int width = w.bandEnd(column, to) - column;
            if (owed.x != null) {
                addTransposedTimes(w, owed.scale, owed.x, owed.d, column, column + width);
            }
            for (int first = 0; first < x.count(); first += blockRows) {
                int rows = Math.min(blockRows, x.count() - first);
                for (int row = 0; row < rows; row++) {
                    System.arraycopy(bias.data, bias.at(0, column), c.data, c.at(first + row, column), width);
                }
                addTimes(c, x, first, rows, w, column, width, owed.x == null && first == 0);
            }
        }
    }

    private void addTimes(Matrix c, Lists x, int first, int rows, Matrix w, int column, int width, boolean isFar) {
        for (int units = 0; units < x.blocks(); units++) {
            if (isFar) {
                w.prefetch(x.first(units), column, x.size(units), width);
            }
            int wAt = w.at(x.first(units), column);
            addRows(w, wAt, x, x.index(units, first), rows, 1, c, c.at(first, column), width, NOWHERE);
        }
    }

    /** w += scale * x' d. */
    void addTransposedTimes(Matrix w, float scale, Lists x, Matrix d, int from, int to) {
        for (int column = from; column < to; column = w.bandEnd(column, to)) {
            int width = w.bandEnd(column, to) - column;
            for (int rows = 0; rows < x.blocks(); rows++) {
                gather(d, x.first(rows), x.size(rows), column, width);
                for (int unit = 0; unit < w.rows; unit += FETCHED_UNITS) {
                    int count = Math.min(FETCHED_UNITS, w.rows - unit);
                    int ahead = rows == 0 ? fetchOrLookAhead(w, unit, column, count, width) : NOWHERE;
                    addRows(
                            block,
                            block.at(0),
                            x,
                            x.index(rows, unit),
                            count,
                            scale,
                            w,
                            w.at(unit, column),
                            width,
                            ahead);
                }
            }
        }
    }

    /**
     * Whole bands lie end to end, so the kernels fetch the next rows while they work on these: it returns where those start.
     * Part of a band is fetched here and now.
     */
    private static int fetchOrLookAhead(Matrix w, int unit, int column, int count, int width) {
        if (!FETCHES) {
            return NOWHERE;
        }
        if (width == BAND && w.isFar()) {
            return Math.min(w.at(unit + count, column), w.data.length - count * BAND);
        }
        w.prefetch(unit, column, count, width);
        return NOWHERE;
    }

    /** The part of the next rows that goes with a panel. They are fetched in order, which is the fastest. */
    private static int aheadOf(int panel, int ahead, int count) {
        return ahead == NOWHERE ? NOWHERE : ahead + panel * count;
    }

    private static void addRows(
            Matrix band,
            int bandAt,
            Lists x,
            int list,
            int count,
            float scale,
            Matrix c,
            int cAt,
            int width,
            int ahead) {
        for (int panel = 0; panel < width; panel += TEN_VECTORS) {
            int next = aheadOf(panel, ahead, count);
            if (takesTen(width - panel)) {
                SparseKernels.addRows(band.data, bandAt + panel, x, list, count, scale, c, cAt + panel, next);
            } else {
                SparseKernels.addRowsOfFive(band.data, bandAt + panel, x, list, count, scale, c, cAt + panel);
            }
        }
    }

    /** Whether so many columns, run on to whole panels, fill ten vectors. */
    private static boolean takesTen(int columns) {
        return columns > TEN_VECTORS - PANEL;
    }

    /** dx = d w' wherever x is listed, for one of its blocks of rows and up to a band of its units. Also target += scale * x' d. */
    void passBack(
            Matrix dx,
            int dxAt,
            Lists x,
            int rows,
            Matrix d,
            Matrix w,
            @Nullable Matrix target,
            float scale,
            int unit,
            int count,
            int from,
            int to) {
        int list = x.index(rows, unit);
        int length = 0;
        for (int column = from; column < to; column = w.bandEnd(column, to)) {
            int width = w.bandEnd(column, to) - column;
            gather(d, x.first(rows), x.size(rows), column, width);
            if (target != null && BandKernels.takes(width)) {
                length = addJointly(x, list, count, w, w.at(unit, column), scale, target);
                continue;
            }
            length = 0;
            for (int i = 0; i < count; i += FETCHED_UNITS) {
                length += addLaneProducts(
                        length, x, list + i, w, unit + i, Math.min(FETCHED_UNITS, count - i), column, width);
            }
            if (target != null) {
                addRows(block, block.at(0), x, list, count, scale, target, target.at(unit, column), width, NOWHERE);
            }
        }
        LaneKernels.total(totals, laneSums.data, laneSums.at(0), length);
        scatter(dx, dxAt + unit, x, list, count);
    }

    /** For a whole band. Returns the length of the lane sums. */
    private int addJointly(Lists x, int list, int count, Matrix w, int wAt, float scale, Matrix target) {
        float[] sums = laneSums.data;
        int sumsAt = laneSums.at(0);
        int length = JointKernels.ofNine(block.data, block.at(0), x, list, count, sums, sumsAt, w, wAt, scale, target);
        for (int panel = 9 * LANES; panel < BAND; panel += 8 * LANES) {
            JointKernels.ofEight(
                    block.data, block.at(0) + panel, x, list, count, sums, sumsAt, w, wAt + panel, scale, target);
        }
        return length;
    }

    /** For so many units, into the lane sums from an index on. Returns the length of theirs. */
    private int addLaneProducts(int sumsAt, Lists x, int list, Matrix w, int unit, int count, int column, int width) {
        int ahead = fetchOrLookAhead(w, unit, column, count, width);
        int length = 0;
        for (int panel = 0; panel < width; panel += TEN_VECTORS) {
            int at = block.at(0) + panel;
            int to = laneSums.at(0) + sumsAt;
            int wAt = w.at(unit, column) + panel;
            int next = aheadOf(panel, ahead, count);
            length = takesTen(width - panel)
                    ? SparseKernels.addLaneProducts(block.data, at, x, list, count, laneSums.data, to, w, wAt, next)
                    : SparseKernels.addLaneProductsOfFive(block.data, at, x, list, count, laneSums.data, to, w, wAt);
        }
        return length;
    }

    /** Puts each entry's total at its place in dx, for so many lists. */
    private void scatter(Matrix dx, int dxAt, Lists x, int list, int count) {
        for (int i = 0, totalAt = 0; i < count; i++) {
            long places = x.kept[list + i];
            int entries = Lists.count(places);
            for (int entry = 0; entry < entries; entry++, places &= places - 1) {
                dx.data[dxAt + Long.numberOfTrailingZeros(places) * dx.stride + i] = totals[totalAt + entry];
            }
            totalAt += entries;
        }
    }

    /** With zeros up to a whole panel, which leave the weights' padding as it is. */
    private void gather(Matrix d, int first, int rows, int column, int width) {
        block.copyBlock(d, d.at(first, column), rows, width);
        for (int row = 0; row < rows && width % PANEL != 0; row++) {
            Arrays.fill(block.data, block.at(row) + width, block.at(row) + (width / PANEL + 1) * PANEL, 0);
        }
    }
}
