package org.smallbatch.engine.simd;

import java.util.Arrays;
import org.smallbatch.data.Batch;
import org.smallbatch.model.Cnn;
import org.smallbatch.model.engine.Workload;

/** Embedding, convolutions with pooling, dropout. */
final class CnnEncoder implements Encoder {
    /** The more tokens a chunk holds, the more of them are repeats, which cost nothing. */
    private static final int CHUNK_TOKENS = 2048;

    private final ChunkSize chunkSize;
    private final DropoutMasks dropout;
    private final Embedding embedding;
    private final Convolution[] convolutions;

    private final Sentences sentences;
    private final Matrix x; // [distinct words, embedding], with zeros up to where kernels run on
    private final Matrix dx;
    private final Matrix features; // [sentences, widths * filters]

    CnnEncoder(Workspace workspace, Workload workload, Cnn network, Embedding embedding) {
        this.chunkSize = ChunkSize.of(workload, CHUNK_TOKENS);
        this.dropout = workspace.dropout;
        this.embedding = embedding;
        this.convolutions = new Convolution[network.widths().size()];
        Arrays.setAll(convolutions, index -> new Convolution(workspace, network, index, chunkSize));
        this.sentences = new Sentences(workspace.memory, network.vocabulary(), chunkSize);
        int wholeWindows = ((network.embeddingSize() - 1) / RowKernels.WINDOW + 1) * RowKernels.WINDOW;
        this.x = workspace.matrix(Math.min(chunkSize.tokens(), network.vocabulary()), wholeWindows);
        this.dx = x.twin(workspace.memory);
        this.features = workspace.matrix(chunkSize.rows(), network.features());
    }

    @Override
    public void forward(Batch batch, int first, int end) {
        sentences.read(batch, first, end);
        for (int word = 0; word < sentences.words.size(); word++) {
            embedding.copyTo(x, word, sentences.words.token(word));
        }
        for (Convolution convolution : convolutions) {
            convolution.forward(sentences, x, features);
        }
        dropout.apply(features, sentences.places, 0);
    }

    @Override
    public void backward(Batch batch, Matrix dFeatures) {
        dropout.apply(dFeatures, sentences.places, 0);
        dx.clearRows(sentences.words.size());
        // Last first, while its weights are still in the cache.
        for (int i = convolutions.length - 1; i >= 0; i--) {
            convolutions[i].backward(sentences, x, features, dFeatures, dx, !embedding.frozen);
        }
        if (!embedding.frozen) {
            for (int word = 0; word < sentences.words.size(); word++) {
                embedding.addGradient(sentences.words.token(word), dx, word);
            }
        }
    }

    @Override
    public ChunkSize chunkSize() {
        return chunkSize;
    }

    @Override
    public Matrix features() {
        return features;
    }

    @Override
    public Places places() {
        return sentences.places;
    }
}
