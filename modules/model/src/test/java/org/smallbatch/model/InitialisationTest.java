package org.smallbatch.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.smallbatch.base.Draws;
import org.smallbatch.data.Vocabulary;

class InitialisationTest {
    private static final int WORDS = 500;
    private static final Network CNN = Networks.cnn(WORDS, 50, List.of(2, 8), 100, 40);

    private static Parameters of(Network network, OptionalDouble range) {
        List<String> words = IntStream.range(0, WORDS)
                .mapToObj(id -> id == 1 ? Vocabulary.UNKNOWN : "w" + id)
                .toList();
        return new Initialisation(new Draws(7), range)
                .of(network, Vocabulary.of(network.task(), words), Optional.empty());
    }

    private static DoubleStream values(Parameters parameters, String name) {
        float[] tensor = parameters.tensor(name);
        return IntStream.range(0, tensor.length).mapToDouble(i -> tensor[i]);
    }

    private static void assertBound(Parameters parameters, String name, double bound) {
        assertThat(values(parameters, name).map(Math::abs).max().orElseThrow())
                .as(name)
                .isBetween(0.9 * bound, bound * (1 + 1e-6));
    }

    @Test
    void theTaggersWordsStartAsInPyTorch() {
        Parameters start = of(Networks.bilstmTagger(WORDS, 50, 20, 9), OptionalDouble.empty());

        assertThat(values(start, Network.EMBEDDING)
                        .skip(50)
                        .map(x -> x * x)
                        .average()
                        .orElseThrow())
                .isCloseTo(1, within(0.03));
    }

    @Test
    void theCnnStartsAsInPyTorchWithKimsWords() {
        Parameters start = of(CNN, OptionalDouble.empty());

        assertThat(values(start, Network.EMBEDDING).limit(50)).containsOnly(0.0);
        assertBound(start, Network.EMBEDDING, 0.25);
        assertBound(start, "convs.0.weight", 0.1);
        assertBound(start, "convs.1.bias", 0.05);
        assertBound(start, Network.OUTPUT_BIAS, 1 / Math.sqrt(200));
    }

    @Test
    void theLanguageModelStartsAsItsRecipeSays() {
        Parameters start = of(Networks.lstm(WORDS, 10, 25, 2), OptionalDouble.empty());

        assertBound(start, Network.EMBEDDING, 0.1);
        assertBound(start, "lstm.weight_ih_l0", 0.2);
        assertBound(start, "lstm.bias_ih_l1", 0.2);
        assertBound(start, Network.OUTPUT_WEIGHT, 0.1);
        assertBound(start, Network.OUTPUT_BIAS, 0);
    }

    @Test
    void aRangeBoundsEveryWeightAndZeroesEveryBias() {
        Network tagger = Networks.bilstmTagger(WORDS, 10, 20, 9);
        Parameters start = of(tagger, OptionalDouble.of(0.003));

        tagger.layout()
                .tensors()
                .forEach(tensor ->
                        assertBound(start, tensor.name(), tensor.name().contains("bias") ? 0 : 0.003));
    }
}
