package org.smallbatch.engine.dl4j;

import java.util.Arrays;
import java.util.BitSet;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.indexing.NDArrayIndex;
import org.smallbatch.model.Network;
import org.smallbatch.model.Rule;
import org.smallbatch.model.Update;
import org.smallbatch.model.engine.State;
import org.smallbatch.model.engine.Workload;

/**
 * The whole embedding. DL4J's layer has a dense gradient, so that each step would pay for every word. The graph's layer
 * is therefore small, and is lent the words of one chunk at a time.
 */
final class WordTable {
    private final int size;
    private final boolean pads;
    private final Update update;

    /** Each [vocabulary, size]. The velocity is empty without momentum. */
    private final float[] weights;

    private final float[] velocity;
    private final float[] gradient;
    private final BitSet withGradient = new BitSet();

    /** The word in each row of the graph's layer. Row 0 is padding. */
    private final int[] lent;

    private int lentRows;

    /** [vocabulary] the inverse of {@link #lent}; 0 for a word that is not there. */
    private final int[] rowOfWord;

    WordTable(Workload workload, State state) {
        Network network = workload.network();
        size = network.embeddingSize();
        pads = network.pads();
        update = workload.update();
        weights = Arrays.copyOf(state.parameters().values(), network.vocabulary() * size);
        velocity = Arrays.copyOf(
                state.moments().getOrDefault(Rule.Moment.VELOCITY, new float[0]),
                update.rule().moments().isEmpty() ? 0 : weights.length);
        gradient = new float[update.freezeEmbeddings() ? 0 : weights.length];
        lent = new int[1 + Math.min(network.vocabulary(), Chunk.mostPlaces(workload))];
        rowOfWord = new int[network.vocabulary()];
    }

    /** The rows that the graph's layer needs. */
    int layerRows() {
        return lent.length;
    }

    /** Copies a chunk's words into the layer's weights, and returns its tokens [rows, positions] as rows of those. */
    INDArray lend(Chunk chunk, INDArray layerWeights) {
        for (int row = 1; row < lentRows; row++) {
            rowOfWord[lent[row]] = 0;
        }
        lentRows = 1;
        float[] tokens = new float[chunk.size() * chunk.positions()];
        for (int row = 0; row < chunk.size(); row++) {
            for (int position = 0; position < chunk.length(row); position++) {
                tokens[row * chunk.positions() + position] = rowOf(chunk.token(row, position));
            }
        }
        float[] vectors = new float[lentRows * size];
        for (int row = 1; row < lentRows; row++) {
            System.arraycopy(weights, lent[row] * size, vectors, row * size, size);
        }
        try (INDArray copy = Nd4j.create(vectors)) {
            lentPart(layerWeights).assign(copy.reshape('c', lentRows, size));
        }
        return Nd4j.create(tokens).reshape('c', chunk.size(), chunk.positions());
    }

    /** Adds the gradient of the words that were last lent. */
    void collect(INDArray layerGradient) {
        if (update.freezeEmbeddings()) {
            return;
        }
        try (INDArray copy = lentPart(layerGradient).dup('c')) {
            float[] vectors = copy.data().asFloat();
            for (int row = 1; row < lentRows; row++) {
                withGradient.set(lent[row]);
                for (int unit = 0; unit < size; unit++) {
                    gradient[lent[row] * size + unit] += vectors[row * size + unit];
                }
            }
        }
    }

    void clearGradient() {
        withGradient.stream().forEach(word -> Arrays.fill(gradient, word * size, (word + 1) * size, 0));
        withGradient.clear();
    }

    double squaredGradientNorm() {
        double sum = 0;
        for (int word = withGradient.nextSetBit(0); word >= 0; word = withGradient.nextSetBit(word + 1)) {
            for (int i = word * size; i < (word + 1) * size; i++) {
                sum += (double) gradient[i] * gradient[i];
            }
        }
        return sum;
    }

    void descend(float learningRate, float clipFactor) {
        if (update.freezeEmbeddings()) {
            return;
        }
        if (update.movesEveryWeight()) {
            descend(0, weights.length, learningRate, clipFactor);
        } else {
            withGradient.stream().forEach(word -> descend(word * size, (word + 1) * size, learningRate, clipFactor));
        }
    }

    /** Fills the start of two arrays that are laid out as the parameters. */
    void save(float[] allWeights, float[] allVelocity) {
        System.arraycopy(weights, 0, allWeights, 0, weights.length);
        System.arraycopy(velocity, 0, allVelocity, 0, velocity.length);
    }

    void saveGradient(float[] allGradient) {
        System.arraycopy(gradient, 0, allGradient, 0, gradient.length);
    }

    private void descend(int from, int to, float learningRate, float clipFactor) {
        float decay = (float) update.weightDecay();
        float momentum = (float) ((Rule.Sgd) update.rule()).momentum();
        if (velocity.length == 0) {
            for (int i = from; i < to; i++) {
                weights[i] -= learningRate * (clipFactor * gradient[i] + decay * weights[i]);
            }
        } else {
            for (int i = from; i < to; i++) {
                velocity[i] = momentum * velocity[i] + clipFactor * gradient[i] + decay * weights[i];
                weights[i] -= learningRate * velocity[i];
            }
        }
    }

    private int rowOf(int word) {
        if (rowOfWord[word] == 0 && !(pads && word == 0)) {
            lent[lentRows] = word;
            rowOfWord[word] = lentRows++;
        }
        return rowOfWord[word];
    }

    private INDArray lentPart(INDArray layer) {
        return layer.get(NDArrayIndex.interval(0, lentRows), NDArrayIndex.all());
    }
}
