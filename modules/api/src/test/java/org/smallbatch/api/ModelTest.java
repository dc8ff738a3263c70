package org.smallbatch.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.smallbatch.base.InputException;
import org.smallbatch.data.score.SpanScores;

class ModelTest {
    static final Path SAMPLES = Path.of("../trainer/src/test/resources/samples");

    @TempDir
    Path out;

    private TrialResult train(String model) {
        return Experiment.read(SAMPLES.resolve(model + ".yaml"))
                .set("epochs", 10)
                .set("dropout", 0.1)
                .into(out)
                .execute()
                .trials()
                .get(0);
    }

    @Test
    void predictingTheTestFileGivesTheTrialsAccuracy() throws IOException {
        TrialResult trial = train("cnn");
        List<List<String>> rows = Files.readAllLines(SAMPLES.resolve("reviews-test.tsv")).stream()
                .skip(1)
                .map(Splitter.on('\t')::splitToList)
                .toList();

        try (Model model = Model.load(trial.folder())) {
            long right = rows.stream()
                    .filter(row -> ((Prediction.Label) model.predict(row.get(0).toUpperCase(Locale.ROOT)))
                            .label()
                            .equals(row.get(1)))
                    .count();
            assertThat(100.0 * right / rows.size())
                    .isEqualTo(trial.scores().orElseThrow().test());
            for (String odd : List.of("", "wholly unheard words", "good ".repeat(1000))) {
                Map<String, Double> probabilities = ((Prediction.Label) model.predict(odd)).probabilities();
                assertThat(probabilities.get("pos") + probabilities.get("neg")).isCloseTo(1, within(1e-6));
            }
        }
    }

    @Test
    void predictingTheTestFileGivesTheTrialsF1() throws IOException {
        TrialResult trial = train("bilstm");
        SpanScores scores = new SpanScores();

        try (Model model = Model.load(trial.folder())) {
            for (String block : Splitter.on("\n\n")
                    .omitEmptyStrings()
                    .split(Files.readString(SAMPLES.resolve("names-test.conll")))) {
                Prediction.Tags predicted = (Prediction.Tags) model.predict(block.replaceAll(" \\S+(\n|$)", " "));
                scores.add(
                        block.lines()
                                .map(line -> line.substring(line.indexOf(' ') + 1))
                                .toList(),
                        predicted.tags());
            }
            assertThat(scores.total().f1())
                    .isPositive()
                    .isEqualTo(trial.scores().orElseThrow().test());
            assertThat(((Prediction.Tags) model.predict("on day 12 saw Lomi")).spans())
                    .containsExactly(new Prediction.Span(4, 5, "PER", "Lomi", 14, 18));
            assertThat(model.predict("")).isEqualTo(new Prediction.Tags(List.of(), List.of(), List.of()));
        }
    }

    @Test
    void predictingTheTestFileGivesTheTrialsPerplexity() throws IOException {
        TrialResult trial = train("lstm");
        double loss = 0;
        int tokens = 0;

        try (Model model = Model.load(trial.folder())) {
            for (String line : Files.readAllLines(SAMPLES.resolve("prose-test.txt"))) {
                Prediction.Perplexity read = (Prediction.Perplexity) model.predict(line);
                loss += read.tokens() * Math.log(read.perplexity());
                tokens += read.tokens();
                assertThat(model.predict(" ")).isEqualTo(new Prediction.Perplexity(Double.NaN, 0));
            }
        }
        assertThat(Math.exp(loss / tokens))
                .isCloseTo(trial.scores().orElseThrow().test(), withinPercentage(1e-3));
    }

    @Test
    void anExportReplacesOnlyARegularFile() throws IOException {
        Path socket = out.resolve("s");
        Path file = Files.createFile(out.resolve("older"));
        Path link = Files.createSymbolicLink(out.resolve("link"), file);
        try (Model model = Model.load(train("cnn").folder());
                ServerSocketChannel bound = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            bound.bind(UnixDomainSocketAddress.of(socket));

            assertThatThrownBy(() -> model.export("safetensors", socket)).hasMessageContaining("not a regular file");
            model.export("safetensors", link);
            assertThat(link).isSymbolicLink();
            try (Model exported = Model.load(file)) {
                assertThat(exported.predict("good")).isEqualTo(model.predict("good"));
            }
        }
    }

    @Test
    void aCutMangledOrForeignFileIsRefusedByName() throws IOException {
        byte[] whole = Files.readAllBytes(train("cnn").folder().resolve("model.safetensors"));
        Path file = out.resolve("other.safetensors");
        for (int length = 0; length < whole.length; length += 37) {
            Files.write(file, Arrays.copyOf(whole, length));
            assertThatThrownBy(() -> Model.load(file))
                    .isInstanceOf(InputException.class)
                    .hasMessageStartingWith(file + " is ");
        }
        Random random = new Random(1);
        for (int attempt = 0; attempt < 500; attempt++) {
            byte[] mangled = whole.clone();
            mangled[random.nextInt(whole.length)] = (byte) random.nextInt(128);
            Files.write(file, mangled);
            try (Model model = Model.load(file)) {
                assertThat(model.predict("good")).isInstanceOf(Prediction.Label.class);
            } catch (InputException refused) {
                assertThat(refused).hasMessageStartingWith(file + " is ");
            }
        }
        Files.writeString(file, "\2\0\0\0\0\0\0\0{}");
        assertThatThrownBy(() -> Model.load(file)).hasMessageContaining("smallbatch did not write");
    }
}
