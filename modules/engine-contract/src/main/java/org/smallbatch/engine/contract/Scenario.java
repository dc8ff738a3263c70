package org.smallbatch.engine.contract;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.smallbatch.base.Draws;
import org.smallbatch.data.Batch;
import org.smallbatch.data.Batches;
import org.smallbatch.data.Examples;
import org.smallbatch.data.Task;
import org.smallbatch.data.batch.Sampler;
import org.smallbatch.model.Dropout;
import org.smallbatch.model.Network;
import org.smallbatch.model.Networks;
import org.smallbatch.model.Parameters;
import org.smallbatch.model.Rule;
import org.smallbatch.model.Tensor;
import org.smallbatch.model.Update;
import org.smallbatch.model.engine.Workload;

/**
 * A network with generated weights and data. WIDE sizes are odd and past vector widths and tiles, SINGLE ones are pure
 * SGD, LARGE batches are past the size that engines take in one piece, and LONG rows are past a tile of positions.
 */
@SuppressWarnings("ImmutableEnumChecker") // Networks are records of numbers and unmodifiable lists.
enum Scenario {
    CNN(Networks.cnn(13, 7, List.of(2, 3, 5), 5, 3), 4, 9),
    TAGGER(Networks.bilstmTagger(13, 5, 7, 4), 4, 6),
    LM(Networks.lstm(13, 5, 7, 2), 3, 4),
    WIDE_CNN(Networks.cnn(53, 67, List.of(1, 3, 4), 71, 19), 13, 17),
    WIDE_TAGGER(Networks.bilstmTagger(53, 41, 67, 19), 7, 9),
    WIDE_LM(Networks.lstm(263, 37, 67, 2), 7, 5),
    SINGLE_CNN(Networks.cnn(29, 35, List.of(3, 7), 33, 2), 1, 12),
    SINGLE_TAGGER(Networks.bilstmTagger(29, 33, 18, 9), 1, 9),
    SINGLE_LM(Networks.lstm(37, 33, 18, 3), 1, 7),
    LARGE_CNN(Networks.cnn(31, 6, List.of(2, 3), 4, 3), 1100, 11),
    LARGE_TAGGER(Networks.bilstmTagger(31, 4, 3, 3), 1100, 8),
    LARGE_LM(Networks.lstm(11, 4, 3, 1), 1100, 5),
    LONG_CNN(Networks.cnn(997, 6, List.of(2, 3), 4, 3), 3, 300),
    LONG_TAGGER(Networks.bilstmTagger(31, 4, 3, 3), 2, 70),
    LONG_LM(Networks.lstm(11, 4, 3, 2), 2, 70),
    POOLED(Networks.bilstmClassifier(13, 5, 7, 3), 4, 6),
    WIDE_POOLED(Networks.bilstmClassifier(53, 19, 35, 5), 131, 5),
    TIED_LM(Networks.lstm(13, 7, 7, 2).tied(), 3, 4),
    WIDE_TIED_LM(Networks.lstm(431, 37, 37, 1).tied(), 7, 5),
    TRANSFORMER(Networks.transformer(Task.CLASSIFICATION, 13, 8, 5, 2, 2, 3), 4, 6),
    TRANSFORMER_TAGGER(Networks.transformer(Task.TAGGING, 13, 6, 7, 1, 1, 4), 4, 6),
    TRANSFORMER_LM(
            Networks.transformer(Task.LANGUAGE_MODELLING, 13, 8, 5, 2, 2, 13).tied(), 3, 4),
    WIDE_TRANSFORMER(Networks.transformer(Task.CLASSIFICATION, 53, 54, 67, 2, 3, 19), 7, 19),
    SINGLE_TRANSFORMER_LM(Networks.transformer(Task.LANGUAGE_MODELLING, 37, 136, 411, 1, 2, 37), 1, 21),
    LARGE_TRANSFORMER_TAGGER(Networks.transformer(Task.TAGGING, 31, 4, 3, 1, 1, 3), 300, 8),
    LONG_TRANSFORMER(Networks.transformer(Task.CLASSIFICATION, 31, 4, 3, 1, 2, 3), 2, 430),
    LONG_TRANSFORMER_LM(Networks.transformer(Task.LANGUAGE_MODELLING, 11, 4, 3, 1, 1, 11), 2, 430);

    static final Dropout DROPOUT = new Dropout(0.3, 0x5EED_0123_4567_89ABL);
    static final Update CLIPPED = Update.sgd(0, 0, 0.05, false);
    static final Update EVERYTHING = Update.sgd(0.9, 0.01, 0.05, false);

    /** Every rule but plain momentum. Epsilon is large, or the rounding of a tiny gradient would decide its move. */
    static final List<Update> OTHER_RULES = List.of(
            new Update(new Rule.Sgd(0.9, true), 0.01, Double.POSITIVE_INFINITY, false),
            new Update(new Rule.Adam(0.8, 0.9, 0.02, false), 0.01, Double.POSITIVE_INFINITY, false),
            new Update(new Rule.Adam(0.8, 0.9, 0.02, true), 0.1, 0.5, false),
            new Update(new Rule.Adadelta(0.9, 0.001), 0, Double.POSITIVE_INFINITY, false),
            new Update(new Rule.Adadelta(0.9, 0.001), 0.01, 0.5, false));

    final Network network;
    final int batchSize;
    final int longestRow;

    Scenario(Network network, int batchSize, int longestRow) {
        this.network = network;
        this.batchSize = batchSize;
        this.longestRow = longestRow;
    }

    Workload workload(Update update) {
        return new Workload(network, update, batchSize, longestRow);
    }

    /** No bias is zero, so that a forgotten one shows. */
    Parameters parameters() {
        var draws = new Draws(1);
        Parameters parameters = Parameters.zeros(network);
        for (Tensor tensor : network.layout().tensors()) {
            int inputs = tensor.length() / tensor.shape().get(0);
            boolean embedding = tensor.name().equals(Network.EMBEDDING)
                    && !network.softmax().tied();
            double range = embedding ? 1 : Math.min(0.5, 1.5 / Math.sqrt(inputs));
            for (int i = tensor.offset(); i < tensor.end(); i++) {
                parameters.values()[i] = (float) (range * (2 * draws.uniform(i) - 1));
            }
        }
        if (pads()) {
            Arrays.fill(parameters.values(), 0, network.embeddingSize(), 0);
        }
        return parameters;
    }

    /** Two full batches and a part of one: fewer sentences, or a language model's short last window. */
    Examples examples() {
        if (network.carriesState()) {
            int streamLength = 2 * longestRow + longestRow / 2;
            return sentences(
                    IntStream.range(0, batchSize).map(row -> streamLength).toArray());
        }
        var draws = new Draws(2);
        return sentences(IntStream.range(0, 2 * batchSize + (batchSize + 1) / 2)
                .map(i -> i == 0 || !pads() ? longestRow : 1 + draws.below(i, longestRow))
                .toArray());
    }

    /** A pass over {@link #examples()} takes three steps. */
    Batches batches() {
        return network.carriesState()
                ? Sampler.streams(examples(), batchSize, longestRow)
                : Sampler.shuffle(examples(), batchSize, new Draws(3));
    }

    Examples sentences(int... lengths) {
        var random = new Random(4);
        int firstWord = pads() ? 1 : 0;
        int[][] tokens = new int[lengths.length][];
        int[][] labels = new int[lengths.length][];
        for (int i = 0; i < lengths.length; i++) {
            int labelCount = network.task() == Task.CLASSIFICATION ? 1 : lengths[i];
            tokens[i] = random.ints(lengths[i], firstWord, network.vocabulary()).toArray();
            labels[i] = random.ints(labelCount, 0, network.outputs()).toArray();
        }
        return Examples.of(network.task(), tokens, labels);
    }

    static Batch batchOf(Examples examples, int... sentences) {
        var batch = new Batch(examples, sentences.length);
        Arrays.stream(sentences).forEach(batch::addSentence);
        return batch;
    }

    /** Whether token 0 is padding. */
    boolean pads() {
        return network.task() != Task.LANGUAGE_MODELLING;
    }
}
