package org.smallbatch.model;

import java.util.List;
import org.smallbatch.base.InputException;
import org.smallbatch.data.Task;

/**
 * The shape of a network: an embedding, layers, and a softmax. {@link Networks} describes each, its weights are
 * {@link Parameters}, and an engine does its arithmetic.
 */
public record Network(Task task, Embedding embedding, List<Layer> layers, Softmax softmax) {
    public static final String EMBEDDING = "embedding.weight";
    public static final String OUTPUT_WEIGHT = "output.weight";
    public static final String OUTPUT_BIAS = "output.bias";

    public record Embedding(int vocabulary, int size, Initialiser start) {}

    /**
     * A linear map to the classes, tags or words that it chooses among.
     *
     * @param tied its weight is the embedding, and there is no {@link #OUTPUT_WEIGHT}
     */
    public record Softmax(int outputs, Initialiser weightStart, Initialiser biasStart, boolean tied) {}

    public Network {
        layers = List.copyOf(layers);
        if (layers.stream().filter(Layer::pools).count() != (task == Task.CLASSIFICATION ? 1 : 0)) {
            throw new IllegalArgumentException("a classifier pools once, and no other network does: " + layers);
        }
    }

    /** This language model, with its output sharing the embedding. */
    public Network tied() {
        if (task != Task.LANGUAGE_MODELLING) {
            throw new IllegalStateException("only a language model's outputs are its words");
        }
        if (features() != embeddingSize()) {
            throw new InputException("tie_weights needs embedding_size, which is " + embeddingSize()
                    + ", to equal hidden_size, which is " + features() + "; change either");
        }
        return new Network(task, embedding, layers, new Softmax(outputs(), embedding.start, softmax.biasStart, true));
    }

    /** The name of the softmax's matrix [outputs, features]. */
    public String outputWeight() {
        return softmax.tied ? EMBEDDING : OUTPUT_WEIGHT;
    }

    /** The most tokens that it takes in a text or window. */
    public int longestRow() {
        return has(Layer.Block.class) ? Layer.Block.LONGEST_ROW : Integer.MAX_VALUE;
    }

    public boolean has(Class<? extends Layer> kind) {
        return layers.stream().anyMatch(kind::isInstance);
    }

    public int vocabulary() {
        return embedding.vocabulary;
    }

    public int embeddingSize() {
        return embedding.size;
    }

    /** The size of what the softmax reads. */
    public int features() {
        return layers.get(layers.size() - 1).width();
    }

    public int outputs() {
        return softmax.outputs;
    }

    /** Whether token 0 is padding, whose vector is zero and has no gradient. */
    public boolean pads() {
        return task != Task.LANGUAGE_MODELLING;
    }

    /** What a batch's summed loss is divided by: a language model's tokens, and otherwise the sentences. */
    public long lossDivisor(int rows, int rowLength) {
        return Math.max(1, task == Task.LANGUAGE_MODELLING ? (long) rows * rowLength : rows);
    }

    /** Whether state passes from a batch to the next, whose rows are then streams. */
    public boolean carriesState() {
        return carriedLength(1) > 0;
    }

    /** For each LSTM of a language model in turn: [2 (h then c), streams, hidden]. */
    public int carriedLength(int streams) {
        int length = 0;
        for (int i = 0; task == Task.LANGUAGE_MODELLING && i < layers.size(); i++) {
            length += layers.get(i) instanceof Layer.Lstm lstm ? 2 * streams * lstm.hidden() : 0;
        }
        return length;
    }

    /** The embedding comes first. The order keys the random values, so it never changes. */
    public Layout layout() {
        var layout = new Layout.Builder();
        layout.add(EMBEDDING, embedding.start, vocabulary(), embeddingSize());
        layers.forEach(layer -> layer.declare(layout));
        if (!softmax.tied) {
            layout.add(OUTPUT_WEIGHT, softmax.weightStart, outputs(), features());
        }
        layout.add(OUTPUT_BIAS, softmax.biasStart, outputs());
        return layout.build();
    }

    /** The operations that scoring these sentences and tokens needs, a multiply-add counting as two. */
    public double scoringFlops(double sentences, double tokens) {
        return flops(sentences, tokens, 0);
    }

    /** The same for a step of training. */
    public double trainingFlops(double sentences, double tokens) {
        return flops(sentences, tokens, 1);
    }

    private double flops(double sentences, double tokens, int backwardPasses) {
        double sum = 0;
        double vectors = tokens;
        for (Layer layer : layers) {
            sum += layer.forwardFlops(sentences, vectors) + backwardPasses * layer.backwardFlops(sentences, vectors);
            vectors = layer.pools() ? sentences : vectors;
        }
        return sum + (2 + 4 * backwardPasses) * vectors * features() * outputs();
    }
}
