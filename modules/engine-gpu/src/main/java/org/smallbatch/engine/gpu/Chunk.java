package org.smallbatch.engine.gpu;

import org.smallbatch.base.Draws;
import org.smallbatch.data.Batch;
import org.smallbatch.model.Dropout;

/** Rows {@code from} (inclusive) to {@code to} (exclusive) of a batch: as many as a trial's memory holds at once. */
record Chunk(Batch batch, int from, int to, int positions, Dropout dropout, long step, Carry carry) {

    /**
     * What a language model does with its state.
     *
     * @param at the address of [layers, 2 (h then c), streams, padded hiddenSize]
     * @param kept whether the state after the chunk replaces it
     */
    record Carry(int at, int streams, boolean kept) {}

    int rows() {
        return to - from;
    }

    /** Applies a site's masks to activations or to their gradient, whose rows stand at these places. */
    void drop(Tape tape, int site, Matrix values, Units units, int places) {
        if (dropout.active()) {
            long siteKey = Draws.mix(Draws.mix(dropout.key(), step), site);
            tape.add(Op.DROP, 2L * values.size())
                    .fields(values.rows(), values.quads(), places, values.at(), units.size())
                    .fields((int) siteKey, (int) (siteKey >>> 32), dropout.threshold(), Tape.bits(dropout.scale()));
        }
    }
}
