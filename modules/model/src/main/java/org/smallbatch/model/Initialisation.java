package org.smallbatch.model;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.smallbatch.base.Draws;
import org.smallbatch.data.Vocabulary;
import org.smallbatch.data.WordVectors;

/**
 * The weights that a trial starts from. Each tensor has its own draws, so changing one's shape leaves the others alone.
 *
 * @param range if present, every random weight is uniform in (-range, range) and biases are zero; else as PyTorch, but for the bounds below
 */
public record Initialisation(Draws draws, OptionalDouble range) {
    /** Kim's, for every word with no vector. From PyTorch's N(0, 1), pure SGD on the default CNN diverges on MR. */
    private static final double WORD_WITHOUT_VECTOR = 0.25;

    private static final double LANGUAGE_MODEL = 0.1;

    public Parameters of(Network network, Vocabulary vocabulary, Optional<WordVectors> vectors) {
        Parameters parameters = Parameters.zeros(network);
        List<Tensor> tensors = network.layout().tensors();
        embed(parameters, vocabulary, vectors);
        for (int i = 1; i < tensors.size(); i++) {
            boolean bias = tensors.get(i).shape().size() == 1;
            double bound = range.isEmpty() ? defaultBound(network, i) : bias ? 0 : range.getAsDouble();
            fillUniform(parameters.values(), tensors.get(i), draws.at(i), bound);
        }
        return parameters;
    }

    private void embed(Parameters parameters, Vocabulary vocabulary, Optional<WordVectors> vectors) {
        Network network = parameters.network();
        float[] values = parameters.values();
        Tensor embedding = network.layout().tensor(Network.EMBEDDING);
        if (range.isPresent()) {
            fillUniform(values, embedding, draws.at(0), range.getAsDouble());
        } else if (vectors.isEmpty() && network instanceof BiLstmTagger) {
            fillNormal(values, embedding, draws.at(0));
        } else if (vectors.isEmpty() && network instanceof LstmLm) {
            fillUniform(values, embedding, draws.at(0), LANGUAGE_MODEL);
        } else {
            fillUniform(values, embedding, draws.at(0), WORD_WITHOUT_VECTOR);
        }
        if (vectors.isPresent()) {
            for (int id = 0; id < vocabulary.size(); id++) {
                vectors.get().copy(vocabulary.words().get(id), values, id * network.embeddingSize());
            }
        }
        boolean padded = !(network instanceof LstmLm);
        if (padded) {
            Arrays.fill(values, 0, network.embeddingSize(), 0);
        }
    }

    /** One over the root of the fan-in, which a bias shares with the weight before it and an LSTM takes from its state. */
    private static double defaultBound(Network network, int index) {
        List<Tensor> tensors = network.layout().tensors();
        Tensor tensor = tensors.get(index);
        boolean bias = tensor.shape().size() == 1;
        if (tensor.name().startsWith("lstm.")) {
            return 1 / Math.sqrt(tensor.shape().get(0) / 4.0);
        }
        if (network instanceof LstmLm) {
            return bias ? 0 : LANGUAGE_MODEL;
        }
        Tensor weight = bias ? tensors.get(index - 1) : tensor;
        return Math.sqrt((double) weight.shape().get(0) / weight.length());
    }

    private static void fillUniform(float[] values, Tensor tensor, Draws draws, double bound) {
        for (int i = 0; bound > 0 && i < tensor.length(); i++) {
            values[tensor.offset() + i] = (float) (bound * (2 * draws.uniform(i) - 1));
        }
    }

    /** Marsaglia's polar method. StrictMath gives the same bits on every machine. */
    private static void fillNormal(float[] values, Tensor tensor, Draws draws) {
        long drawn = 0;
        int at = tensor.offset();
        while (at < tensor.end()) {
            double x = 2 * draws.uniform(drawn++) - 1;
            double y = 2 * draws.uniform(drawn++) - 1;
            double square = x * x + y * y;
            if (square > 0 && square < 1) {
                double scale = Math.sqrt(-2 * StrictMath.log(square) / square);
                values[at++] = (float) (x * scale);
                if (at < tensor.end()) {
                    values[at++] = (float) (y * scale);
                }
            }
        }
    }
}
