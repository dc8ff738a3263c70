package org.smallbatch.engine.gpu;

import org.smallbatch.data.Batch;
import org.smallbatch.model.Dropout;

/** Rows {@code from} (inclusive) to {@code to} (exclusive) of a batch: as many as a trial's memory holds at once. */
record Chunk(Batch batch, int from, int to, Packing packing, Dropout dropout, long step, Carry carry) {

    /**
     * What a language model does with its state.
     *
     * @param at the address of [LSTMs, 2 (h then c), streams, padded hidden]
     * @param kept whether the state after the chunk replaces it
     */
    record Carry(int at, int streams, boolean kept) {}

    int rows() {
        return to - from;
    }
}
