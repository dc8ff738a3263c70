package org.smallbatch.engine.simd;

import static org.smallbatch.engine.simd.Lanes.LANES;
import static org.smallbatch.engine.simd.Matrix.BAND;

import org.jspecify.annotations.Nullable;

/**
 * One thread's share of the {@link Products}, cut into blocks that fit the second-level cache.
 *
 * <p>Register tiles want vectors along the rows of their right operand, so a transposed operand is copied. At small
 * batch that must not be the weights, since copying them would cost as much as the product.
 */
final class BlockProducts {
    /** A multiple of every tile's height and of every vector's length. */
    static final int BLOCK_ROWS = 240;

    /** So much of a band fills under half of a 512 KiB cache. */
    private static final int BLOCK_DEPTH = 128;

    /** Of the weights, at a time. */
    private static final int TRANSPOSED_ROWS = 256;
    /** Weights that are read row by row are fetched so many rows at a time, just before their use. A multiple of every tile's height. */
    private static final int FETCHED_ROWS = 20;

    /** Up to so many rows, dot products cost less than a vector that the rows would only part fill. */
    private static final int MAX_DOT_ROWS = LANES * 3 / 8;

    private final Tile tile = new Tile();
    private final RowProducts rowProducts;

    // Blocks of the operands and the result, in the form that a tile needs.
    private final Matrix left;
    private final Matrix right;
    private final Matrix result;

    BlockProducts(Arena arena, RowProducts rowProducts) {
        this.rowProducts = rowProducts;
        this.left = Matrix.banded(arena, BLOCK_ROWS, BAND);
        this.right = Matrix.banded(arena, BAND, BAND);
        this.result = Matrix.banded(arena, BLOCK_ROWS, BAND);
    }

    /**
     * c += a w, or c = a w, or with a bias c = a w + bias. It takes the columns of w from {@code first} up to {@code last}, and its
     * rows from {@code from} up to {@code to}.
     */
    void times(
            Matrix c,
            int cAt,
            boolean overwrites,
            Matrix a,
            int aRow,
            Matrix w,
            @Nullable Matrix bias,
            int rows,
            int first,
            int last,
            int from,
            int to) {
        for (int row = 0; row < rows; row += BLOCK_ROWS) {
            int count = Math.min(BLOCK_ROWS, rows - row);
            int rowAt = cAt + row * c.stride;
            for (int k = from; k < to; k += BAND) {
                int end = Math.min(to, k + BAND);
                int blockDepth = evenly(end - k, BLOCK_DEPTH);
                left.copyBlock(a, a.at(aRow + row, k), count, end - k);
                for (int column = first; column < last; column = w.blockEnd(column, last)) {
                    int width = w.blockEnd(column, last) - column;
                    // Written just before it is used, so that a wide result makes one trip to memory.
                    for (int i = 0; bias != null && k == from && i < count; i++) {
                        System.arraycopy(bias.data, bias.at(0, column), c.data, rowAt + i * c.stride + column, width);
                    }
                    for (int top = k; top < end; top += blockDepth) {
                        int depth = Math.min(blockDepth, end - top);
                        w.prefetch(top, column, depth, width);
                        tile.use(c, 1, left, w, depth);
                        tile.overwrites = overwrites && top == from;
                        tile.cover(rowAt + column, left.at(0) + top - k, w.at(top, column), count, width);
                    }
                }
            }
        }
    }

    /**
     * w += scale * a' b, or w = a' b, over so many rows of a and b from the given one. It takes the rows of w from top to
     * bottom and its columns from first to last.
     */
    void addTransposedTimes(
            Matrix w,
            boolean overwrites,
            float scale,
            Matrix a,
            Matrix b,
            int aRow,
            int rows,
            int top,
            int bottom,
            int first,
            int last) {
        // A block of a very wide b is scattered over memory, so it pays to gather it first.
        boolean gathers = b.stride > 2 * BAND && rows > BLOCK_DEPTH;
        int blockDepth = evenly(rows, BLOCK_DEPTH);
        for (int k = aRow; k < aRow + rows; k += blockDepth) {
            int depth = Math.min(blockDepth, aRow + rows - k);
            tile.use(w, scale, left, gathers ? right : b, depth);
            tile.overwrites = overwrites && k == aRow;
            for (int row = top, count; row < bottom; row += count) {
                count = evenly(a.bandEnd(row, bottom) - row, BLOCK_ROWS);
                left.copyTransposed(left.at(0), a, a.at(k, row), depth, count);
                for (int column = first; column < last; column = w.blockEnd(column, last)) {
                    int width = w.blockEnd(column, last) - column;
                    if (gathers) {
                        right.copyBlock(b, b.at(k, column), depth, width);
                    }
                    int bAt = gathers ? right.at(0) : b.at(k, column);
                    for (int i = 0; i < count; i += FETCHED_ROWS) {
                        int fetched = Math.min(FETCHED_ROWS, count - i);
                        if (!tile.overwrites) {
                            w.prefetch(row + i, column, fetched, width);
                        }
                        tile.cover(w.at(row + i, column), left.at(i), bAt, fetched, width);
                    }
                }
            }
        }
    }

    /**
     * c = a w', for the columns of c from {@code first} up to {@code last}, over the columns of a and w from {@code
     * from} up to {@code to}.
     */
    void transposingWeights(
            Matrix c, int cAt, Matrix a, int aRow, Matrix w, int rows, int first, int last, int from, int to) {
        int end = Math.min(to, w.columns);
        for (int column = first; column < last; column += TRANSPOSED_ROWS) {
            int columns = Math.min(TRANSPOSED_ROWS, last - column);
            int width = Lanes.roundUp(columns);
            for (int k = from; k < end; ) {
                int depth = evenly(w.blockEnd(k, end) - k, BAND / 2);
                CopyKernels.clearStrip(right.data, right.at(0) + width - LANES, depth);
                right.copyTransposed(right.at(0), w, w.at(column, k), columns, depth);
                tile.use(c, 1, left, right, depth);
                tile.overwrites = k == from;
                for (int row = 0; row < rows; row += 2 * Tile.MAX_ROWS) {
                    int count = Math.min(2 * Tile.MAX_ROWS, rows - row);
                    left.copyBlock(a, a.at(aRow + row, k), count, depth);
                    tile.cover(cAt + row * c.stride + column, left.at(0), right.at(0), count, width);
                }
                k += depth;
            }
        }
    }

    /** The same, as c' = w a', for up to a block of rows. A few rows left over by whole vectors become dot products. */
    void transposingRows(
            Matrix c, int cAt, Matrix a, int aRow, Matrix w, int rows, int first, int last, int from, int to) {
        int tiled = rows % LANES <= MAX_DOT_ROWS ? rows - rows % LANES : rows;
        int end = Math.min(to, w.columns);
        for (int column = first; column < last; column += BLOCK_ROWS) {
            int columns = Math.min(BLOCK_ROWS, last - column);
            c.clearBlock(cAt + tiled * c.stride + column, rows - tiled, columns);
            for (int k = from; k < end; k = w.blockEnd(k, end)) {
                int depth = w.blockEnd(k, end) - k;
                // With one band, the transpose made for the first block serves the rest.
                if (column == first || depth < end - from) {
                    right.copyTransposed(right.at(0), a, a.at(aRow, k), tiled, depth);
                }
                // A tile needs the stride of a full band.
                Matrix band = w.stride == BAND ? w : left;
                tile.use(result, 1, band, right, depth);
                tile.overwrites = k == from;
                for (int i = 0; i < columns; i += FETCHED_ROWS) {
                    int fetched = Math.min(FETCHED_ROWS, columns - i);
                    int wAt = band == w ? w.at(column + i, k) : left.at(0);
                    if (band == w) {
                        w.prefetch(column + i, k, fetched, depth);
                    } else {
                        left.copyBlock(w, w.at(column + i, k), fetched, Lanes.roundUp(depth));
                    }
                    tile.cover(result.at(i), wAt, right.at(0), fetched, Lanes.roundUp(tiled));
                    for (int row = tiled; row < rows; row++) {
                        rowProducts.addDots(
                                c.data,
                                cAt + row * c.stride + column + i,
                                fetched,
                                a.data,
                                a.at(aRow + row, k),
                                band.data,
                                wAt,
                                Lanes.roundUp(depth),
                                false);
                    }
                }
            }
            for (int row = 0; row < tiled; row++) {
                CopyKernels.columnToRow(
                        c.data, cAt + row * c.stride + column, result.data, result.at(0) + row, columns);
            }
        }
    }

    /** c += a b, where a is [rows, depth] and b is [depth, width] from a row on. No row of the three spans two bands. */
    void addPlain(Matrix c, Matrix a, Matrix b, int bRow, int rows, int depth, int width) {
        for (int row = 0; row < rows; row += BLOCK_ROWS) {
            int count = Math.min(BLOCK_ROWS, rows - row);
            for (int k = 0; k < depth; k += BAND) {
                left.copyBlock(a, a.at(row, k), count, Math.min(BAND, depth - k));
                tile.use(c, 1, left, b, Math.min(BAND, depth - k));
                tile.cover(c.at(row), left.at(0), b.at(bRow + k), count, width);
            }
        }
    }

    /** c += a' b, where a is [depth, at most a block of rows]. None is banded. */
    void addPlainTransposed(Matrix c, Matrix a, Matrix b, int rows, int depth) {
        for (int k = 0; k < depth; k += BAND) {
            left.copyTransposed(left.at(0), a, a.at(k), Math.min(BAND, depth - k), rows);
            tile.use(c, 1, left, b, Math.min(BAND, depth - k));
            tile.cover(c.at(0), left.at(0), b.at(k), rows, b.width);
        }
    }

    /** The size of the fewest equal parts that are no larger than a limit. */
    static int evenly(int total, int limit) {
        int parts = Math.max(1, (total + limit - 1) / limit);
        return (total + parts - 1) / parts;
    }
}
