package org.smallbatch.engine.simd;

import static org.smallbatch.engine.simd.BlockProducts.FETCHED_ROWS;
import static org.smallbatch.engine.simd.Lanes.LANES;
import static org.smallbatch.engine.simd.Matrix.BAND;
import static org.smallbatch.engine.simd.SparseKernels.PANEL;

import java.util.Arrays;
import org.smallbatch.engine.simd.SparseKernels.Group;

/**
 * One thread's share of the {@link SparseProducts}. Each takes the weights' columns from {@code from}, where a panel starts, up to {@code to}.
 */
final class PanelProducts {
    /** Of a list by unit. A panel of so many rows of derivatives leaves half of the first-level cache to the weights. */
    static final int BLOCK_ROWS = 48;
    /** Of a list by row. */
    static final int BLOCK_UNITS = 100;

    /** Rows of one band of the result or of its derivatives, with room for the last panel to run on. */
    private final Matrix block;

    private final Matrix laneSums;
    private final Group group = new Group();

    PanelProducts(Arena arena) {
        this.block = Matrix.banded(arena, Products.BLOCK_ROWS, BAND);
        this.laneSums = Matrix.of(arena, 1, BLOCK_ROWS * BAND * LANES);
    }

    /** c = x w + bias. A band first gets what it is owed, which leaves it in the cache. */
    void affine(Matrix c, Lists x, Matrix w, Matrix bias, OwedGradient owed, int from, int to) {
        int blockRows = BlockProducts.evenly(x.count(), block.rows);
        for (int column = from; column < to; column = w.bandEnd(column, to)) {
            int width = w.bandEnd(column, to) - column;
            if (owed.x != null) {
                addTransposedTimes(w, owed.scale, owed.x, owed.d, column, column + width);
            }
            for (int first = 0; first < x.count(); first += blockRows) {
                int rows = Math.min(blockRows, x.count() - first);
                for (int row = 0; row < rows; row++) {
                    System.arraycopy(bias.data, bias.at(0, column), block.data, block.at(row), width);
                }
                addTimes(x, first, rows, w, column, width, owed.x == null && first == 0);
                for (int row = 0; row < rows; row++) {
                    System.arraycopy(block.data, block.at(row), c.data, c.at(first + row, column), width);
                }
            }
        }
    }

    private void addTimes(Lists x, int first, int rows, Matrix w, int column, int width, boolean isFar) {
        for (int units = 0; units < x.blocks(); units++) {
            if (isFar) {
                w.prefetch(x.first(units), column, x.size(units), width);
            }
            int wAt = w.at(x.first(units), column);
            int list = x.index(units, first);
            for (int panel = 0; panel < width; panel += PANEL) {
                for (int row = 0; row < rows; row++) {
                    SparseKernels.addRows(block.data, block.at(row) + panel, 1, x, list + row, w.data, wAt + panel);
                }
            }
        }
    }

    /** w += scale * x' d. */
    void addTransposedTimes(Matrix w, float scale, Lists x, Matrix d, int from, int to) {
        for (int column = from; column < to; column = w.bandEnd(column, to)) {
            int width = w.bandEnd(column, to) - column;
            for (int rows = 0; rows < x.blocks(); rows++) {
                gather(d, x.first(rows), x.size(rows), column, width);
                for (int unit = 0; unit < w.rows; unit += FETCHED_ROWS) {
                    int count = Math.min(FETCHED_ROWS, w.rows - unit);
                    if (rows == 0) {
                        w.prefetch(unit, column, count, width);
                    }
                    addRows(w.data, w.at(unit, column), scale, x, x.index(rows, unit), count, width);
                }
            }
        }
    }

    private void addRows(float[] w, int wAt, float scale, Lists x, int list, int count, int width) {
        for (int panel = 0; panel < width; panel += PANEL) {
            int at = block.at(0) + panel;
            for (int i = 0; i < count; i++) {
                SparseKernels.addRows(w, wAt + i * BAND + panel, scale, x, list + i, block.data, at);
            }
        }
    }

    /** dx = d w' wherever x is listed, for one of its blocks of rows and some of its units. */
    void passBack(
            Matrix dx, int dxAt, Lists x, int rows, Matrix d, Matrix w, int firstUnit, int lastUnit, int from, int to) {
        for (int unit = firstUnit; unit < lastUnit; unit += BAND) {
            passBackBand(dx, dxAt, x, rows, d, w, unit, Math.min(lastUnit, unit + BAND), from, to);
        }
    }

    private void passBackBand(
            Matrix dx, int dxAt, Lists x, int rows, Matrix d, Matrix w, int firstUnit, int lastUnit, int from, int to) {
        int firstEntry = x.starts[x.index(rows, firstUnit)];
        int sumsAt = laneSums.at(0) - firstEntry * LANES;
        Arrays.fill(laneSums.data, laneSums.at(0), sumsAt + x.starts[x.index(rows, lastUnit)] * LANES, 0);
        for (int column = from; column < to; column = w.bandEnd(column, to)) {
            int width = w.bandEnd(column, to) - column;
            gather(d, x.first(rows), x.size(rows), column, width);
            addLaneProducts(
                    sumsAt, w.data, w.at(firstUnit, column), x, x.index(rows, firstUnit), lastUnit - firstUnit, width);
        }
        for (int unit = firstUnit; unit < lastUnit; unit++) {
            int list = x.index(rows, unit);
            for (int entry = x.starts[list]; entry < x.starts[list + 1]; entry++) {
                dx.data[dxAt + x.place(entry) * dx.stride + unit] = Lanes.total(laneSums.data, sumsAt + entry * LANES);
            }
        }
    }

    private void addLaneProducts(int sumsAt, float[] w, int wAt, Lists x, int list, int count, int width) {
        for (int panel = 0; panel < width; panel += PANEL) {
            int at = block.at(0) + panel;
            for (int i = 0; i < count; i++) {
                SparseKernels.addLaneProducts(
                        laneSums.data, sumsAt, w, wAt + i * BAND + panel, x, list + i, block.data, at);
            }
        }
    }

    /**
     * Both of those at once, for an x of one block of rows: dx += d w' and target += scale * x' d. The target may be w. A
     * short list hardly repays the call of a panel's kernel, so this goes along whole rows.
     */
    void passBackAndAdd(
            Matrix dx,
            int dxAt,
            Matrix target,
            float scale,
            Lists x,
            Matrix d,
            Matrix w,
            int firstUnit,
            int lastUnit,
            int from,
            int to) {
        for (int column = from; column < to; column = w.bandEnd(column, to)) {
            int width = w.bandEnd(column, to) - column;
            for (int unit = firstUnit; unit < lastUnit; unit++) {
                int targetAt = target.at(unit, column);
                int end = x.starts[unit + 1];
                for (int entry = x.starts[unit]; entry < end; entry += Group.SIZE) {
                    for (int i = 0; i < Group.SIZE; i++) {
                        // Past its end, a list repeats its last entry at no weight.
                        int listed = Math.min(entry + i, end - 1);
                        group.starts[i] = d.at(x.place(listed)) + column;
                        group.scales[i] = scale * x.values[listed] * ((entry + i - end) >>> 31);
                    }
                    // The target is written last, since every group needs w as it was.
                    boolean first = entry == x.starts[unit];
                    boolean last = entry + Group.SIZE >= end;
                    SparseKernels.passBackAndAdd(
                            group,
                            d.data,
                            w.data,
                            w.at(unit, column),
                            first ? target.data : block.data,
                            first ? targetAt : block.at(0),
                            last ? target.data : block.data,
                            last ? targetAt : block.at(0),
                            width);
                    for (int i = 0; i < Math.min(Group.SIZE, end - entry); i++) {
                        dx.data[dxAt + x.place(entry + i) * dx.stride + unit] += Lanes.total(group.sums, i * LANES);
                    }
                }
            }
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
