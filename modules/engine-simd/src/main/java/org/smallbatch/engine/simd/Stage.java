package org.smallbatch.engine.simd;

import org.smallbatch.data.Batch;

/** The passes of one layer, over the chunk of a batch that the {@link Entry} last read. */
interface Stage {

    Activations output();

    /** Overwrites the output's values. */
    void forward(Batch batch);

    /** From the output's derivatives, which it may spoil, adds to its weights' gradients and overwrites the input's. */
    void backward(Batch batch);

    /** The first stage, which reads the embedding and lays a chunk out for those after it. */
    interface Entry extends Stage {

        ChunkSize chunkSize();

        /** Takes the batch's rows from {@code first} up to {@code end}. */
        void read(Batch batch, int first, int end);
    }
}
