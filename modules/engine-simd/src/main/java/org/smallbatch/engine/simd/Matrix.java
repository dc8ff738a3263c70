package org.smallbatch.engine.simd;

import static org.smallbatch.engine.simd.Arena.LINE;
import static org.smallbatch.engine.simd.Lanes.LANES;
import static org.smallbatch.engine.simd.SparseKernels.PANEL;

import java.util.Arrays;

/**
 * Row-major floats whose rows are padded with zeros to whole vectors, so that kernels need no remainder loop.
 *
 * <p>A banded matrix, as weights are, is cut into bands of {@link #BAND} columns that are stored one after another. So
 * a product finds the part it works on in one piece, at a stride that the JIT knows. A Transformer's have bands of their
 * own width.
 */
final class Matrix {
    /** An odd number of cache lines, and a divisor of the default gates and of PTB's vocabulary. */
    static final int BAND = 400;

    static final int MOST_SLICES = 32;

    private static final int ONE_BAND = 1 << 30;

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

    // At most one of them has several segments.
    final Cut rowCut;
    final Cut columnCut;

    private final int band;
    private final int origin;

    @SuppressWarnings("UnusedVariable") // Written so that the JIT keeps the loads of prefetch.
    private int prefetched;

    private Matrix(Arena arena, int rows, int columns, int band, int stride, Cut rowCut, Cut columnCut) {
        this.rows = rows;
        this.columns = columns;
        this.width = Lanes.roundUp(columns);
        this.band = band;
        this.stride = stride;
        this.rowCut = rowCut;
        this.columnCut = columnCut;
        // Kernels read on past the last row of a band, and past the end of a row.
        int slack = stride == BAND ? Tile.MAX_ROWS * BAND : RowKernels.WINDOW;
        Arena.Run run = arena.aligned((long) bands() * rows * stride + slack);
        this.data = run.array();
        this.origin = run.start();
    }

    /** With contiguous rows. */
    static Matrix of(Arena arena, int rows, int columns) {
        return new Matrix(arena, rows, columns, ONE_BAND, strideFor(columns), Cut.none(rows), Cut.ofColumns(columns));
    }

    /** The same, with room for a row's last panel to run on. */
    static Matrix ofPanels(Arena arena, int rows, int columns) {
        int room = columns < PANEL ? columns : (columns + PANEL - 1) / PANEL * PANEL;
        return new Matrix(arena, rows, columns, ONE_BAND, strideFor(room), Cut.none(rows), Cut.ofColumns(columns));
    }

    static Matrix banded(Arena arena, int rows, int columns) {
        return new Matrix(arena, rows, columns, BAND, BAND, Cut.none(rows), Cut.ofColumns(columns));
    }

    /**
     * With a column for each of a block's inner units, and a band for each of their segments. Its rows have no gaps,
     * which would push a Transformer out of the last-level cache, and no core's prefetching runs into another's columns.
     */
    static Matrix ofInnerColumns(Arena arena, int rows, int units) {
        Cut cut = Cut.ofInnerUnits(Lanes.roundUp(units));
        return new Matrix(arena, rows, units, cut.step(), strideFor(cut.step()), Cut.none(rows), cut);
    }

    static Matrix ofInnerRows(Arena arena, int units, int columns) {
        return new Matrix(
                arena,
                units,
                columns,
                ONE_BAND,
                strideFor(columns),
                Cut.ofInnerUnits(units),
                Cut.none(Lanes.roundUp(columns)));
    }

    /** An odd number of lines keeps the rows of a tile out of each other's cache sets. */
    private static int strideFor(int columns) {
        return (((columns + LINE - 1) / LINE) | 1) * LINE;
    }

    /** Zeros in the same layout. */
    Matrix twin(Arena arena) {
        return new Matrix(arena, rows, columns, band, stride, rowCut, columnCut);
    }

    /** Where a column's band ends, or {@code limit} if that comes first. */
    int bandEnd(int column, int limit) {
        return Math.min(limit, column - column % band + band);
    }

    /** The same, but no further on than a block of scratch can hold. */
    int blockEnd(int column, int limit) {
        return Math.min(bandEnd(column, limit), column + BAND);
    }

    /** The row of a segment of columns where a core's part starts or ends, given as a fraction of the matrix. */
    int rowAt(int segment, double fraction) {
        return Crew.at(rows, sliceRows(), columnCut.within(segment, fraction));
    }

    /** Cores part a segment by slices of so many rows. */
    int sliceRows() {
        return 4 * (1 + (rows - 1) / (4 * MOST_SLICES));
    }

    private int bands() {
        return (width + band - 1) / band;
    }

    /** Where a row starts in {@link #data}. */
    int at(int row) {
        return origin + row * stride;
    }

    int at(int row, int column) {
        return column < band ? at(row) + column : at(column / band * rows + row) + column % band;
    }

    float get(int row, int column) {
        return data[at(row, column)];
    }

    void set(int row, int column, float value) {
        data[at(row, column)] = value;
    }

    /** Zeroes the first rows of the first band. */
    void clearRows(int count) {
        Arrays.fill(data, at(0), at(count), 0);
    }

    /** Zeroes the block [count, size] at an index. */
    void clearBlock(int at, int count, int size) {
        if (size >= columns) {
            Arrays.fill(data, at, at + count * stride, 0);
            return;
        }
        for (int start = at; start < at + count * stride; start += stride) {
            Arrays.fill(data, start, start + size, 0);
        }
    }

    void clear() {
        clearRows(bands() * rows);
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
        // Narrow, so that the rows being written stay in the first-level cache. It must divide a band.
        int block = BAND / 5;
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
        for (; Lanes.WIDEST && size >= LANES && row + LANES <= count; row += LANES) {
            for (int next = 0; next < size; next += LANES) {
                // The last square overlaps the one before.
                int column = Math.min(next, size - LANES);
                LaneKernels.transposeSquare(
                        data,
                        at + row + column * BAND,
                        source.data,
                        sourceAt + row * source.stride + column,
                        source.stride);
            }
        }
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
     * tile that walks down them.
     */
    void prefetch(int row, int column, int count, int size) {
        if (isFar()) {
            int start = at(row, column);
            int bits = 0;
            for (int run = start; run < start + count * stride; run += stride) {
                for (int i = run; i < run + size; i += LINE) {
                    bits |= Float.floatToRawIntBits(data[i]);
                }
            }
            // Hardly ever: a write would take this object's line from the other cores.
            if (bits == Integer.MIN_VALUE + 1) {
                prefetched = bits;
            }
        }
    }

    /** The same for a few lines of {@link #data}. It keeps to floats, or JDK 25 spills the registers of a kernel that calls it. */
    void prefetch(int at, int length) {
        float sum = 0;
        for (int i = 0; i < length; i += LINE) {
            sum += data[at + i];
        }
        if (sum == Float.MAX_VALUE) {
            prefetched = 1;
        }
    }

    /** A small matrix is taken to be in the cache already, unless it is one of a Transformer's many. */
    boolean isFar() {
        return (long) rows * width > CACHED_FLOATS || stride != BAND;
    }
}
