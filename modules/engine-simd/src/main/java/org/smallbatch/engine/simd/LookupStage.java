package org.smallbatch.engine.simd;

import org.smallbatch.data.Batch;

/** Each token's vector, in the order of a {@link Packing}. */
final class LookupStage implements Stage.Entry {
    static final int CHUNK_TOKENS = 1024;

    private final Lookup embedding;
    private final Packing packing;
    private final Activations output;

    LookupStage(Workspace workspace, Lookup embedding, Packing packing) {
        this.embedding = embedding;
        this.packing = packing;
        this.output = workspace.activations(
                packing.places, workspace.network.embeddingSize(), !workspace.update.freezeEmbeddings());
    }

    @Override
    public ChunkSize chunkSize() {
        return packing.size;
    }

    @Override
    public void read(Batch batch, int first, int end) {
        packing.pack(batch, first, end);
    }

    @Override
    public Activations output() {
        return output;
    }

    @Override
    public void forward(Batch batch) {
        for (int i = 0; i < packing.tokens(); i++) {
            embedding.copyTo(output.values(), i, packing.places.token(batch, i));
        }
    }

    @Override
    public void backward(Batch batch) {
        for (int i = 0; i < packing.tokens(); i++) {
            embedding.addGradient(packing.places.token(batch, i), output.derivatives(), i);
        }
    }
}
