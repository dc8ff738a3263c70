package org.smallbatch.engine.simd;

import static org.smallbatch.engine.simd.Arena.LINE;

import java.util.Arrays;

/**
 * Row-major floats whose rows are padded with zeros to whole vectors, so that kernels need no remainder loop.
 *
 * <p>A banded matrix, as weights are, is cut into bands of {@link #BAND} columns that are stored one after another. So
 * a product finds the part it works on in one piece, at a stride that the JIT knows. A run is one row of one band.
 */
final class Matrix {
    /** An odd number of cache lines, and a divisor of the default gates and of PTB's vocabulary. */
    static final int BAND = 400;

    /** About a megabyte. */
    private static final int CACHED_FLOATS = 1 << 18;

    /** Shared with other matrices. */
    final float[] data;

    final int rows;
    final int columns;

    /** The columns and their padding. */
    final int width;

    /** From a value to the one below it. */
    final int stride;

    final boolean banded;

    private final int origin;

    @SuppressWarnings("UnusedVariable") // Written so that the JIT keeps the loads of prefetch.
    private int prefetched;

    private Matrix(Arena arena, int rows, int columns, boolean banded) {
        this.rows = rows;
        this.columns = columns;
        this.width = Lanes.roundUp(columns);
        this.banded = banded;
        // An odd number of lines keeps the rows of a tile out of each other's cache sets.
        this.stride = banded ? BAND : (((width + LINE - 1) / LINE) | 1) * LINE;
        // Kernels read on past the last row of a band, and past the end of a row.
        int slack = banded ? Tile.MAX_ROWS * BAND : RowKernels.WINDOW;
        Arena.Run run = arena.aligned((long) bands() * rows * stride + slack);
        this.data = run.array();
        this.origin = run.start();
    }

    /** With contiguous rows. */
    static Matrix of(Arena arena, int rows, int columns) {
        return new Matrix(arena, rows, columns, false);
    }

    static Matrix banded(Arena arena, int rows, int columns) {
        return new Matrix(arena, rows, columns, true);
    }

    /** Zeros in the same layout. */
    Matrix twin(Arena arena) {
        return new Matrix(arena, rows, columns, banded);
    }

    int bands() {
        return banded ? (width + BAND - 1) / BAND : 1;
    }

    int runs() {
        return bands() * rows;
    }

    int runLength(int run) {
        return banded ? Math.min(BAND, width - run / rows * BAND) : width;
    }

    /** Where a row, or a run, starts in {@link #data}. */
    int at(int row) {
        return origin + row * stride;
    }

    int at(int row, int column) {
        return banded ? at(column / BAND * rows + row) + column % BAND : at(row) + column;
    }

    float get(int row, int column) {
        return data[at(row, column)];
    }

    void set(int row, int column, float value) {
        data[at(row, column)] = value;
    }

    boolean isZero(int row) {
        for (int i = at(row); i < at(row) + columns; i++) {
            if (data[i] != 0) {
                return false;
            }
        }
        return true;
    }

    /** Zeroes the first rows, or runs. */
    void clearRows(int count) {
        Arrays.fill(data, at(0), at(count), 0);
    }

    /** Overwrites a row with one from a matrix that is no wider. Neither is banded. */
    void copyRow(int row, Matrix source, int sourceRow) {
        System.arraycopy(source.data, source.at(sourceRow), data, at(row), source.width);
    }

    /** Overwrites the first rows and columns with the source's block [count, size] at an index. */
    void copyBlock(Matrix source, int sourceAt, int count, int size) {
        for (int row = 0; row < count; row++) {
            System.arraycopy(source.data, sourceAt + row * source.stride, data, at(row), size);
        }
    }

    /** Overwrites a banded matrix. */
    void copyTransposed(Matrix source) {
        // Narrow, so that the rows being written stay in the first-level cache.
        int block = BAND / 4;
        for (int row = 0; row < source.rows; row += BAND) {
            for (int column = 0; column < source.columns; column += block) {
                int size = Math.min(block, source.columns - column);
                copyTransposed(
                        at(column, row), source, source.at(row, column), Math.min(BAND, source.rows - row), size);
            }
        }
    }

    /** Overwrites the block of a band at an index with the transpose of the source's block [count, size] at another. */
    void copyTransposed(int at, Matrix source, int sourceAt, int count, int size) {
        int row = 0;
        for (; row + 4 <= count; row += 4) {
            CopyKernels.fourRowsToColumns(
                    data, at + row, source.data, sourceAt + row * source.stride, source.stride, size);
        }
        for (; row < count; row++) {
            CopyKernels.rowToColumn(data, at + row, source.data, sourceAt + row * source.stride, size);
        }
    }

    /**
     * Brings some rows of a band into the cache by reading them in order, which is much faster than the misses of a
     * tile that walks down them. A small matrix is taken to be there already.
     */
    void prefetch(int row, int column, int count) {
        if ((long) rows * width > CACHED_FLOATS) {
            int start = at(row, column);
            int bits = 0;
            for (int i = 0; i < count * BAND; i += LINE) {
                bits |= Float.floatToRawIntBits(data[start + i]);
            }
            prefetched = bits;
        }
    }
}
