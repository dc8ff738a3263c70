package org.smallbatch.engine.simd;

import java.util.Arrays;

/**
 * The kept values of a matrix, as a list for each of its rows or for each of its columns. The other way it is cut into
 * blocks, each with lists of its own, so that what a list is multiplied by stays in the first-level cache.
 *
 * <p>A list's places are the bits of one word. The kernels wait on their loads, and so need none to find a place.
 */
final class Lists {
    /** The places that are kept. A block's lists lie together. */
    final long[] kept;

    /** By place, from {@link #valuesAt} on. */
    final float[] values;

    private final int mostInBlock;
    private int lists;
    private int length;
    private int span;

    /** @param mostInBlock at most {@link Long#SIZE} */
    Lists(Arena arena, int mostLists, int mostLength, int mostInBlock) {
        long blocks = (mostLength + mostInBlock - 1L) / mostInBlock;
        this.mostInBlock = mostInBlock;
        this.kept = arena.longs(blocks * mostLists);
        this.values = arena.floats((mostLength + blocks) * mostLists);
    }

    /** Begins anew, with so many lists of this length. */
    void shape(int lists, int length) {
        this.lists = lists;
        this.length = length;
        this.span = BlockProducts.evenly(length, mostInBlock);
    }

    /** Lists some places of a block of a row of x. */
    void set(int block, int row, long places, Matrix x) {
        kept[index(block, row)] = places;
        System.arraycopy(x.data, x.at(row) + first(block), values, valuesAt(index(block, row)), size(block));
    }

    /** Lists the same values the other way. */
    void transpose(Lists other) {
        shape(other.length, other.lists);
        Arrays.fill(kept, 0, blocks() * lists, 0);
        for (int block = 0; block < other.blocks(); block++) {
            for (int list = 0; list < other.lists; list++) {
                deal(other, other.index(block, list), index(list / span, other.first(block)), list % span);
            }
        }
    }

    /** Gives each entry of another's list to a place in one of these. */
    private void deal(Lists other, int list, int firstList, int place) {
        long places = other.kept[list];
        for (int entry = 0, end = count(places); entry < end; entry++, places &= places - 1) {
            int from = Long.numberOfTrailingZeros(places);
            kept[firstList + from] |= 1L << place;
            values[valuesAt(firstList + from) + place] = other.values[other.valuesAt(list) + from];
        }
    }

    int valuesAt(int list) {
        return list * span;
    }

    /** How many places are kept. Told that they are few, C2 spends no registers on safepoints in a loop over them. */
    static int count(long places) {
        return Math.min(Long.SIZE, Long.bitCount(places));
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
