package org.smallbatch.engine.simd;

import org.smallbatch.data.Batch;

/**
 * Rows of a batch laid out by time with no padding: every row's first token, then every second token, and so on. Rows
 * are ranked longest first, so those still running at any time are the first few.
 */
final class Packing {
    final ChunkSize size;
    final Places places;

    private final int[] ranked;
    private final int[] lengths;
    private final int[] starts;
    private int rows;
    private int times;

    Packing(Arena arena, ChunkSize size) {
        this.size = size;
        this.places = new Places(arena, size.tokens());
        this.ranked = arena.ints(size.rows());
        this.lengths = arena.ints(size.rows());
        this.starts = arena.ints(size.tokens() + 1L);
    }

    /** Lays out the batch's rows from {@code first} up to {@code end}. */
    void pack(Batch batch, int first, int end) {
        rows = end - first;
        for (int i = 0; i < rows; i++) {
            int rank = i;
            while (rank > 0 && batch.length(ranked[rank - 1]) < batch.length(first + i)) {
                ranked[rank] = ranked[rank - 1];
                rank--;
            }
            ranked[rank] = first + i;
        }
        for (int rank = 0; rank < rows; rank++) {
            lengths[rank] = batch.length(ranked[rank]);
        }
        places.clear();
        times = lengths[0];
        for (int time = 0; time < times; time++) {
            for (int rank = 0; rank < rows && lengths[rank] > time; rank++) {
                places.add(ranked[rank], time);
            }
            starts[time + 1] = places.count();
        }
    }

    int rows() {
        return rows;
    }

    int batchRow(int rank) {
        return ranked[rank];
    }

    int tokens() {
        return places.count();
    }

    int times() {
        return times;
    }

    /** The place of the longest row's token at this time. */
    int start(int time) {
        return starts[time];
    }

    /** How many rows have a token at this time. */
    int running(int time) {
        return starts[time + 1] - starts[time];
    }

    int length(int rank) {
        return lengths[rank];
    }
}
