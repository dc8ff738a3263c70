package org.smallbatch.engine.dl4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.smallbatch.base.Randomness;
import org.smallbatch.data.Benchmark;
import org.smallbatch.data.DataFolder;
import org.smallbatch.data.Source;
import org.smallbatch.data.corpus.Corpus;
import org.smallbatch.data.split.Dataset;
import org.smallbatch.data.split.Preparation;
import org.smallbatch.data.split.UnknownWords;
import org.smallbatch.model.Dropout;
import org.smallbatch.model.Network;
import org.smallbatch.model.Networks;
import org.smallbatch.model.Update;

class AgreesWithSimdTest {
    private static final int STEPS = 200;

    /** Rounding, compounded over the steps, in losses of up to 100. Other batches give losses that differ by about 1. */
    private static final double TOLERANCE = 5e-4;

    @ParameterizedTest
    @CsvSource({"SUBJ, 1, 0.01", "SUBJ, 5, 0.01", "CONLL2003, 1, 0.015", "PTB, 2, 0.5"})
    @EnabledIfEnvironmentVariable(named = "SMALLBATCH_DATA", matches = ".+")
    void theFirstLossesOnRealDataAgree(Benchmark benchmark, int batchSize, double learningRate) {
        Sample sample = sampleOf(benchmark);
        Update update = benchmark == Benchmark.PTB ? Update.sgd(0, 0, 0.25, false) : Update.PLAIN;

        double[] simd = sample.train("simd", update, batchSize, learningRate, Dropout.NONE, STEPS);
        double[] dl4j = sample.train("dl4j", update, batchSize, learningRate, Dropout.NONE, STEPS);

        assertThat(Arrays.stream(simd)).allMatch(Double::isFinite);
        assertThat(dl4j).containsExactly(simd, within(TOLERANCE));
    }

    static Stream<Network> thinNetworks() {
        return Stream.of(
                Networks.cnn(5, 1, List.of(1), 1, 2),
                Networks.cnn(5, 3, List.of(2, 2, 9), 1, 2),
                Networks.bilstmTagger(5, 1, 1, 2),
                Networks.bilstmTagger(5, 3, 2, 1),
                Networks.lstm(5, 1, 1, 2));
    }

    /** ND4J treats a matrix with one row or column as a vector, and takes other paths for it. */
    @ParameterizedTest
    @MethodSource("thinNetworks")
    void sizesOfOneAgree(Network network) {
        Sample sample = Sample.of(network);
        var update = Update.sgd(0.9, 0.01, 0.5, false);
        var dropout = new Dropout(0.2, 7);

        for (int batchSize : new int[] {1, 3}) {
            assertThat(sample.train("dl4j", update, batchSize, 0.5, dropout, 6))
                    .containsExactly(sample.train("simd", update, batchSize, 0.5, dropout, 6), within(1e-5));
        }
        assertThat(sample.probabilities("dl4j")).containsExactly(sample.probabilities("simd"), within(1e-5f));
    }

    /** The whole vocabulary, under narrow layers. */
    private static Sample sampleOf(Benchmark benchmark) {
        var folder = new DataFolder(Path.of(System.getenv("SMALLBATCH_DATA")));
        Corpus corpus =
                Corpus.read(new Source.Named(benchmark), Optional.empty(), OptionalInt.empty(), folder, note -> {});
        Dataset data = Dataset.prepare(
                corpus, Optional.empty(), new Preparation(new Randomness(1, 0), 10, 1, 0, UnknownWords.UNTRAINED));
        int words = data.vocabulary().size();
        Network network = switch (benchmark.task()) {
            case CLASSIFICATION ->
                Networks.cnn(words, 50, List.of(3, 4, 5), 20, data.labels().size());
            case TAGGING -> Networks.bilstmTagger(words, 25, 25, data.labels().size());
            case LANGUAGE_MODELLING -> Networks.lstm(words, 20, 20, 2);
        };
        return new Sample(network, data.train());
    }
}
