package org.smallbatch.engine.simd;

import static org.smallbatch.engine.simd.Matrix.BAND;

import java.util.Arrays;

/**
 * The kept values of a matrix, as a list for each of its rows or for each of its columns. The other way it is cut into
 * blocks, each with lists of its own, so that what a list is multiplied by stays in the first-level cache.
 */
final class Lists {
    /** Where each list's entries start. A block's lists lie together. */
    final int[] starts;
    /** An entry's place in its block, times the stride of a band. */
    final int[] offsets;

    final float[] values;

    private final int mostInBlock;
    private int lists;
    private int length;
    private int span;

    Lists(Arena arena, int mostLists, int mostLength, int mostInBlock) {
        this.mostInBlock = mostInBlock;
        this.starts = arena.ints((long) mostLists * (mostLength / mostInBlock + 1) + 2);
        this.offsets = arena.ints((long) mostLists * mostLength);
        this.values = arena.floats((long) mostLists * mostLength);
    }

    /** Lists the first rows of x, wherever its factors are above zero. */
    void listRows(Matrix x, Matrix factors, int rows) {
        shape(rows, x.columns);
        int entry = 0;
        for (int block = 0; block < blocks(); block++) {
            int first = first(block);
            for (int row = 0; row < rows; row++) {
                entry = append(entry, x.data, x.at(row) + first, factors.data, factors.at(row) + first, size(block));
                starts[index(block, row) + 1] = entry;
            }
        }
    }

    private int append(int first, float[] x, int xAt, float[] factors, int factorsAt, int size) {
        int entry = first;
        for (int i = 0; i < size; i++) {
            offsets[entry] = i * BAND;
            values[entry] = x[xAt + i];
            // A branch here would be a guess at a coin.
            entry += -Float.floatToRawIntBits(factors[factorsAt + i]) >>> 31;
        }
        return entry;
    }

    /** Lists the same values the other way, by a counting sort. */
    void transpose(Lists other) {
        shape(other.length, other.lists);
        int all = blocks() * lists;
        Arrays.fill(starts, 0, all + 2, 0);
        for (int block = 0; block < other.blocks(); block++) {
            for (int mine = 0; mine < blocks(); mine++) {
                int list = other.index(block, first(mine));
                int counts = index(mine, other.first(block)) + 2;
                for (int entry = other.starts[list], end = other.starts[list + size(mine)]; entry < end; entry++) {
                    starts[counts + other.place(entry)]++;
                }
            }
        }
        for (int list = 0; list < all; list++) {
            starts[list + 2] += starts[list + 1];
        }
        for (int block = 0; block < other.blocks(); block++) {
            for (int list = 0; list < other.lists; list++) {
                deal(other, other.index(block, list), index(list / span, other.first(block)) + 1, list % span * BAND);
            }
        }
    }

    private void deal(Lists other, int list, int cursors, int offset) {
        for (int entry = other.starts[list], end = other.starts[list + 1]; entry < end; entry++) {
            int to = starts[cursors + other.place(entry)]++;
            offsets[to] = offset;
            values[to] = other.values[entry];
        }
    }

    private void shape(int lists, int length) {
        this.lists = lists;
        this.length = length;
        this.span = BlockProducts.evenly(length, mostInBlock);
    }

    /** In its block. */
    int place(int entry) {
        return offsets[entry] / BAND;
    }

    /** Of the lists in each block. */
    int count() {
        return lists;
    }

    /** Of a list through all blocks, with what was not kept. */
    int length() {
        return length;
    }

    int blocks() {
        return (length + span - 1) / span;
    }

    int first(int block) {
        return block * span;
    }

    int size(int block) {
        return Math.min(span, length - first(block));
    }

    int index(int block, int list) {
        return block * lists + list;
    }
}
