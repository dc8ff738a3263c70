package org.smallbatch.engine.simd;

import java.util.Arrays;
import org.smallbatch.data.Batch;
import org.smallbatch.model.Layer;

/** The embedding and the convolutions as one, so that each distinct word of a chunk is read and scored once. */
final class ConvolutionStage implements Stage.Entry {
    /** The more tokens a chunk holds, the more of them are repeats, which cost nothing. */
    static final int CHUNK_TOKENS = 2048;

    private final ChunkSize chunkSize;
    private final Embedding embedding;
    private final Convolution[] convolutions;
    private final Sentences sentences;
    private final Matrix x; // [distinct words, embedding], with zeros up to where kernels run on
    private final Matrix dx;
    private final Activations output; // [sentences, widths * filters]

    ConvolutionStage(Workspace workspace, Embedding embedding, Layer.Convolutions layer, ChunkSize chunkSize) {
        int words = Math.min(chunkSize.tokens(), embedding.value.rows);
        this.chunkSize = chunkSize;
        this.embedding = embedding;
        this.convolutions = new Convolution[layer.widths().size()];
        Arrays.setAll(convolutions, index -> new Convolution(workspace, layer, index, chunkSize, words));
        this.sentences = new Sentences(workspace.arena, embedding.value.rows, chunkSize);
        this.x = workspace.matrix(words, ((layer.inputs() - 1) / RowKernels.WINDOW + 1) * RowKernels.WINDOW);
        this.dx = x.twin(workspace.arena);
        this.output = workspace.activations(sentences.places, layer.width(), true);
    }

    @Override
    public ChunkSize chunkSize() {
        return chunkSize;
    }

    @Override
    public void read(Batch batch, int first, int end) {
        sentences.read(batch, first, end);
    }

    @Override
    public Activations output() {
        return output;
    }

    @Override
    public void forward(Batch batch) {
        for (int word = 0; word < sentences.words.size(); word++) {
            embedding.copyTo(x, word, sentences.words.token(word));
        }
        for (Convolution convolution : convolutions) {
            convolution.forward(sentences, x, output.values());
        }
    }

    @Override
    public void backward(Batch batch) {
        dx.clearRows(sentences.words.size());
        // Last first, while its weights are still in the cache.
        for (int i = convolutions.length - 1; i >= 0; i--) {
            convolutions[i].backward(sentences, x, output.values(), output.derivatives(), dx, !embedding.frozen);
        }
        for (int word = 0; !embedding.frozen && word < sentences.words.size(); word++) {
            embedding.addGradient(sentences.words.token(word), dx, word);
        }
    }
}
