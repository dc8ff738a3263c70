package org.smallbatch.engine.simd;

import org.smallbatch.data.Batch;

/** For each row of a matrix of activations: where in the batch it comes from. */
final class Places {
    private final int[] batchRows;
    private final int[] positions;
    private final int capacity;
    private int count;

    Places(Arena arena, int capacity) {
        this.capacity = capacity;
        this.batchRows = arena.ints(capacity);
        this.positions = arena.ints(capacity);
    }

    void clear() {
        count = 0;
    }

    void add(int batchRow, int position) {
        batchRows[count] = batchRow;
        positions[count] = position;
        count++;
    }

    int capacity() {
        return capacity;
    }

    int count() {
        return count;
    }

    int batchRow(int i) {
        return batchRows[i];
    }

    int position(int i) {
        return positions[i];
    }

    int token(Batch batch, int i) {
        return batch.examples().tokens()[batch.tokenStart(batchRows[i]) + positions[i]];
    }

    /** An index into the labels of the batch's examples. */
    int labelIndex(Batch batch, int i) {
        return batch.labelStart(batchRows[i]) + positions[i];
    }
}
