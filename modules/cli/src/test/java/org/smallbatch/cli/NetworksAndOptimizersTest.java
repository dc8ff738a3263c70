package org.smallbatch.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.smallbatch.api.Model;
import org.smallbatch.api.Prediction;
import org.smallbatch.api.Results;
import org.smallbatch.api.TrialResult;

/** The Transformer, the BiLSTM classifier, a user's own network, optimizers and schedules, as a user meets them. */
class NetworksAndOptimizersTest {
    private static final String DATA = "../api/src/test/resources/golden/data/";
    private static final String LABELLED =
            "train_file=" + DATA + "labelled.train.tsv test_file=" + DATA + "labelled.test.tsv";
    private static final String TAGGED =
            "train_file=" + DATA + "tagged.train.conll test_file=" + DATA + "tagged.test.conll";
    private static final String RUNNING =
            "train_file=" + DATA + "running.train.txt test_file=" + DATA + "running.test.txt";
    private static final String TRANSFORMER =
            " model=transformer embedding_size=16 heads=2 layers=1 learning_rate=0.01 ";
    private static final String NETWORK = "../../experiments/own-network/network.json";

    @TempDir
    Path folder;

    private Invocation run(String arguments) {
        return Invocation.of((Object[]) ("run " + arguments + " --out " + folder.resolve("run")).split(" +"));
    }

    private List<TrialResult> trials(String arguments) {
        Invocation run = run(arguments);
        assertThat(run.status()).as(run.err()).isZero();
        return Results.read(folder.resolve("run")).trials();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                LABELLED + TRANSFORMER + "diagnostics=true",
                TAGGED + TRANSFORMER + "lr_schedule=cosine warmup=0.1 learning_rate=0.003",
                LABELLED + " model=bilstm embedding_size=8 hidden_size=8 optimizer=adam learning_rate=0.01",
                LABELLED + " embedding_size=8 filters=8 optimizer=adadelta",
                LABELLED + " embedding_size=8 filters=8 optimizer=nesterov lr_schedule=linear",
                LABELLED + " network_file=" + NETWORK + " optimizer=adamw learning_rate=0.01 batch_size=4"
            })
    void itLearnsAndItsModelPredicts(String arguments) {
        TrialResult trial = trials(arguments + " epochs=25").get(0);

        assertThat(trial.scores().orElseThrow().test()).isGreaterThan(85);
        try (Model model = Model.load(trial.folder())) {
            Prediction alone = model.predict("nuni popepe mesi");
            model.predict("mesi lulo Tedeka Vedaki lulo kugofo");
            assertThat(model.predict("nuni popepe mesi")).isEqualTo(alone);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                TRANSFORMER + "bptt=8 sampling=shuffle",
                TRANSFORMER + "bptt=8 tokenizer=characters batch_size=3",
                " embedding_size=8 hidden_size=8 tie_weights=true learning_rate=2 bptt=8"
            })
    void aTiedLanguageModelImprovesAndStoresItsMatrixUnderBothNames(String arguments) throws IOException {
        TrialResult trial =
                trials(RUNNING + arguments + " epochs=3 eval_every=10").get(0);

        List<String> curve = Files.readAllLines(trial.folder().resolve("curve.csv"));
        assertThat(trial.setting("tie_weights")).contains("true");
        assertThat(trial.scores().orElseThrow().dev())
                .isLessThan(0.9 * Double.parseDouble(curve.get(1).split(",", -1)[6]));
        assertThat(Files.readString(trial.folder().resolve("model.safetensors"), StandardCharsets.ISO_8859_1))
                .contains("\"output.weight\"", "\"embedding.weight\"");
    }

    @Test
    void aTransformerReadsEachTextAloneAndInWindows() {
        try (Model model = Model.load(
                trials(RUNNING + TRANSFORMER + "bptt=4 epochs=1").get(0).folder())) {
            var first = (Prediction.Perplexity) model.predict("reki reki liro mesi loge dano fifo mesi mesi");

            assertThat(first.tokens()).isEqualTo(10);
            assertThat(model.predict("reki reki liro mesi loge dano fifo mesi mesi"))
                    .isEqualTo(first);
        }
    }

    @Test
    void aSettingAppliesToTheCellsThatCanUseIt() {
        List<TrialResult> trials = trials(
                LABELLED + " embedding_size=4 filters=2 optimizer=sgd,adam momentum=0.9 learning_rate=0.01 epochs=1");

        assertThat(trials)
                .extracting(trial -> trial.setting("momentum").orElse("-") + " "
                        + trial.setting("beta2").orElse("-"))
                .containsExactly("0.9 -", "- 0.999");
    }

    @Test
    void aHalfLifeIsTheBeta2ThatHalvesInSoManyExamples() {
        String adam = LABELLED + " embedding_size=4 filters=2 optimizer=adam batch_size=4 steps=30 ";

        assertThat(lastPoint(trials(adam + "beta2_half_life=4")))
                .isEqualTo(lastPoint(trials(adam + "beta2=0.5")))
                .isNotEqualTo(lastPoint(trials(adam + "beta2=0.6")));
    }

    @Test
    void underAScheduleALongerTrialNeverGoesOnFromAShorterOne() {
        String scheduled =
                LABELLED + " embedding_size=4 filters=2 lr_schedule=linear keep_checkpoints=true eval_every=5 ";
        trials(scheduled + "steps=10");

        assertThat(run(scheduled + "steps=20").err()).doesNotContain("goes on from");
        assertThat(lastPoint(trials(scheduled + "steps=20")).get(0)).isCloseTo(0.01 / 20, within(1e-12));
    }

    @Test
    void anOwnNetworkIsKnownByItsTextAndItsModelNeedsNoFile() throws IOException {
        Path copy = Files.copy(Path.of(NETWORK), folder.resolve("copy.txt"));
        TrialResult trial = trials(LABELLED + " steps=2 network_file=" + copy).get(0);
        assertThat(trials(LABELLED + " steps=2 network_file=" + NETWORK).get(0).id())
                .isEqualTo(trial.id());
        Files.writeString(copy, Files.readString(copy).replace("MAX", "AVG"));
        assertThat(trials(LABELLED + " steps=2 network_file=" + copy).get(0).id())
                .isNotEqualTo(trial.id());

        Files.delete(copy);

        assertThat(Invocation.of("export", trial.folder(), "--format", "dl4j", "--out", folder.resolve("own.zip"))
                        .status())
                .isZero();
        assertThat(Files.readString(folder.resolve("run/results.csv"))).doesNotContain("@class");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                LABELLED + " model=transformer heads=3|heads is 3, which does not divide embedding_size 128",
                LABELLED + " model=transformer embedding_size=12|into parts of an even size",
                RUNNING
                        + " tie_weights=true hidden_size=50|embedding_size, which is 200, to equal hidden_size, which is 50",
                LABELLED + " optimizer=adam momentum=0.9|momentum is only for sgd and nesterov",
                LABELLED + " optimizer=adam beta2=0.9 beta2_half_life=9|with no beta2_half_life",
                LABELLED + " final_lr_fraction=0.1|a linear or cosine lr_schedule",
                LABELLED + " network_file=" + NETWORK + " engine=simd|engine simd has no layers of Deeplearning4j",
                LABELLED + " network_file=missing.json|missing.json",
                TAGGED + " network_file=" + NETWORK
                        + "|network.json: expected for tagging the last layer to be of type RnnOutputLayer"
            })
    void whatCannotBeTrainedIsRefusedWithItsNumbers(String arguments, String message) {
        Invocation refused = run(arguments);

        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains(message);
        assertThat(folder.resolve("run")).doesNotExist();
    }

    @Test
    void aTextPastTheTransformersLimitIsRefusedAndTheAdviceWorks() throws IOException {
        Path file = Files.writeString(
                folder.resolve("long.tsv"),
                Files.readString(Path.of(DATA + "labelled.train.tsv")) + "red\t" + "mesi ".repeat(5000) + "\n");
        String arguments = "train_file=" + file + TRANSFORMER + "steps=1";

        assertThat(run(arguments).err())
                .contains(
                        "the longest text has 5,000 tokens, and a Transformer's limit is 4,096; cut texts with max_length=4096");
        assertThat(trials(arguments + " max_length=4096")).hasSize(1);
    }

    /** Its rate, and all that follows in the curve's last row. */
    private static List<Double> lastPoint(List<TrialResult> trials) {
        try {
            List<String> rows = Files.readAllLines(trials.get(0).folder().resolve("curve.csv"));
            return Stream.of(rows.get(rows.size() - 1).split(","))
                    .skip(4)
                    .map(Double::valueOf)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
