package org.smallbatch.model;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.smallbatch.base.Draws;
import org.smallbatch.data.Vocabulary;
import org.smallbatch.data.vectors.WordVectors;

/**
 * The weights that a trial starts from. Each tensor has its own draws, so changing one's shape leaves the others alone.
 *
 * @param range if present, every random weight is uniform in (-range, range) and biases are zero
 */
public record Initialisation(Draws draws, OptionalDouble range) {
    /** Kim's, for every word with no vector. From PyTorch's N(0, 1), pure SGD on the default CNN diverges on MR. */
    static final Initialiser WORD_WITHOUT_VECTOR = new Initialiser.Uniform(0.25);

    public Parameters of(Network network, Vocabulary vocabulary, Optional<WordVectors> vectors) {
        Parameters parameters = Parameters.zeros(network);
        float[] values = parameters.values();
        List<Tensor> tensors = network.layout().tensors();
        for (int i = 0; i < tensors.size(); i++) {
            Tensor tensor = tensors.get(i);
            start(tensor, i == 0 && vectors.isPresent()).fill(values, tensor.offset(), tensor.end(), draws.at(i));
        }
        for (int id = 0; vectors.isPresent() && id < vocabulary.size(); id++) {
            vectors.get().copy(vocabulary.words().get(id), values, id * network.embeddingSize());
        }
        if (network.pads()) {
            Arrays.fill(values, 0, network.embeddingSize(), 0);
        }
        return parameters;
    }

    private Initialiser start(Tensor tensor, boolean amongVectors) {
        if (range.isEmpty() || tensor.start() instanceof Initialiser.Constant) {
            return amongVectors ? WORD_WITHOUT_VECTOR : tensor.start();
        }
        return tensor.isMatrix() ? new Initialiser.Uniform(range.getAsDouble()) : Initialiser.ZERO;
    }
}
