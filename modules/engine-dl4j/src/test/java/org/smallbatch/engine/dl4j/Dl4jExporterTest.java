package org.smallbatch.engine.dl4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.deeplearning4j.nn.graph.ComputationGraph;
import org.deeplearning4j.util.ModelSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.smallbatch.data.Examples;
import org.smallbatch.data.Task;
import org.smallbatch.model.Network;
import org.smallbatch.model.Networks;
import org.smallbatch.model.engine.Exporter;

/** Restores each export as docs/dl4j.md says to, and holds it against the other engine. */
class Dl4jExporterTest {
    private static final List<String> WORDS = List.of("<pad>", "<unk>", "naïve", "日本", "a b", "", "two\nlines");
    private static final List<String> LABELS = List.of("O", "B-LOC", "I-LOC");
    private static final Network CNN = Networks.cnn(WORDS.size(), 6, List.of(1, 3, 4), 5, LABELS.size());

    @TempDir
    Path folder;

    static Stream<Network> paddedNetworks() {
        return Stream.of(CNN, Networks.bilstmTagger(WORDS.size(), 6, 4, LABELS.size()));
    }

    @ParameterizedTest
    @MethodSource("paddedNetworks")
    void aPaddedBatchGivesOurProbabilities(Network network) throws IOException {
        Sample sample = Sample.of(network);
        Examples examples = sample.examples();
        INDArray tokens = Nd4j.zeros(examples.sentences(), examples.longest());
        for (int row = 0; row < examples.sentences(); row++) {
            for (int t = 0; t < examples.length(row); t++) {
                tokens.putScalar(row, t, examples.tokens()[examples.offsets()[row] + t]);
            }
        }
        INDArray[] masks = network.task() == Task.CLASSIFICATION
                ? null
                : new INDArray[] {tokens.neq(0).castTo(DataType.FLOAT)};

        INDArray output = restored(sample).output(false, new INDArray[] {tokens}, masks)[0];

        float[] expected = sample.probabilities("simd");
        int width = network.outputs();
        for (int row = 0; row < examples.sentences(); row++) {
            int first = examples.labelStart(row) * width;
            for (int i = first; i < examples.labelStart(row + 1) * width; i++) {
                float actual = network.task() == Task.CLASSIFICATION
                        ? output.getFloat(row, i - first)
                        : output.getFloat(row, i % width, (i - first) / width);
                assertThat(actual).isCloseTo(expected[i], within(1e-5f));
            }
        }
    }

    @Test
    void aLanguageModelReadsAStreamInPieces() throws IOException {
        Sample sample = Sample.of(Networks.lstm(WORDS.size(), 6, 4, 2));
        Examples examples = sample.examples();
        ComputationGraph graph = restored(sample);

        float[] expected = sample.probabilities("simd");
        for (int sentence = 0; sentence < examples.sentences(); sentence++) {
            int[] ids = examples.slice(sentence, sentence + 1).tokens();
            INDArray output = graph.rnnTimeStep(Nd4j.createFromArray(ids).reshape(1, 1, ids.length))[0];

            int first = examples.labelStart(sentence) * WORDS.size();
            assertThat(output.permute(0, 2, 1).dup('c').data().asFloat())
                    .containsExactly(
                            Arrays.copyOfRange(expected, first, first + ids.length * WORDS.size()), within(1e-5f));
        }
    }

    @Test
    void replacesTheFileAndKeepsWordsAndLabelsExactly() throws IOException {
        Path zip = Files.writeString(folder.resolve("model.zip"), "older");

        exporter().write(Sample.of(CNN).parameters(), WORDS, LABELS, zip);

        assertThat(ModelSerializer.<List<String>>getObjectFromFile(zip.toFile(), "vocabulary"))
                .isEqualTo(WORDS);
        assertThat(ModelSerializer.<List<String>>getObjectFromFile(zip.toFile(), "labels"))
                .isEqualTo(LABELS);
        assertThat(folder.toFile().list()).containsExactly("model.zip");
    }

    @Test
    void aFailureNamesTheFileAndLeavesNothing() throws IOException {
        Path taken = Files.createDirectory(folder.resolve("taken"));

        assertThatThrownBy(() -> exporter().write(Sample.of(CNN).parameters(), WORDS, LABELS, taken))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessage("cannot write " + taken);
        assertThat(folder.toFile().list()).containsExactly("taken");
    }

    private ComputationGraph restored(Sample sample) throws IOException {
        Path zip = folder.resolve("model.zip");
        exporter().write(sample.parameters(), WORDS, LABELS, zip);
        ComputationGraph graph = ModelSerializer.restoreComputationGraph(zip.toFile());
        assertThat(graph.getConfiguration().toJson()).doesNotContain("smallbatch");
        return graph;
    }

    private static Exporter exporter() {
        return ServiceLoader.load(Exporter.class).stream()
                .map(ServiceLoader.Provider::get)
                .filter(exporter -> exporter.format().equals("dl4j"))
                .findFirst()
                .orElseThrow();
    }
}
