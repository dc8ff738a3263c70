package org.smallbatch.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.smallbatch.data.score.SpanScores;

/** A model with pretrained vectors treats any text as if that had been its test file. */
class NewTextTest {
    /** Words 0 to 39 are for train, 40 to 49 for dev, 50 to 59 for one test file and 60 to 99 for the other. */
    private static final int WORDS = 100;

    /** Every way to meet the vector file, whose words from 80 have capitals, and "Wia" and "wia" both. */
    private static final List<String> TEXTS =
            List.of("the wga", "the Wga wgb", "Waa waa WAA", "wia Wia WIA", "wib Wib WIB", "<pad> unheard 7", "");

    @TempDir
    Path folder;

    private Path vectors;

    private static String word(int index) {
        return "w" + (char) ('a' + index / 10) + (char) ('a' + index % 10);
    }

    private Path write(String name, int from, int to, IntFunction<String> line) throws IOException {
        return Files.writeString(
                folder.resolve(name), IntStream.range(from, to).mapToObj(line).collect(Collectors.joining()));
    }

    /** Only its vector says whether a word is even. */
    @BeforeEach
    void writeVectors() throws IOException {
        Random random = new Random(1);
        vectors = write(
                "words.vec",
                0,
                WORDS + 1,
                i -> (i == WORDS ? "wia" : i < 80 ? word(i) : word(i).replace('w', 'W')) + (i % 2 == 0 ? " 2 " : " -2 ")
                        + random.nextFloat() + " " + random.nextFloat() + "\n");
    }

    private Experiment experiment(String extension, IntFunction<String> example, int testFrom, int testTo)
            throws IOException {
        return Experiment.create()
                .set("train_file", write("train" + extension, 0, 40, example))
                .set("dev_file", write("dev" + extension, 40, 50, example))
                .set("test_file", write("test" + extension, testFrom, testTo, example))
                .set("embeddings", vectors)
                .override("epochs=8", "learning_rate=0.1")
                .repeats(1);
    }

    private Experiment classifier(String testText) throws IOException {
        Experiment experiment = experiment(".txt", i -> i % 2 + " the " + word(i) + "\n", 50, 60);
        Files.writeString(folder.resolve("test.txt"), "0 the wfa\n1 wfb " + testText + "\n");
        return experiment.override("filters=4", "tokenizer=whitespace");
    }

    private TrialResult train(Experiment experiment, String out) {
        return experiment.into(folder.resolve(out)).execute().trials().get(0);
    }

    /** The model, and its export with no run folder around it. */
    private List<Model> withExport(TrialResult trial) {
        Model model = Model.load(trial.folder());
        model.export("safetensors", folder.resolve("export.safetensors"));
        return List.of(model, Model.load(folder.resolve("export.safetensors")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "weight_decay=0",
                "weight_decay=0.01 momentum=0.5 lr_decay=0.5 select=last",
                "weight_decay=0.02",
                "weight_decay=0.01 freeze_embeddings=true",
                "min_count=2"
            })
    void aClassifierGivesTheProbabilitiesOfOneThatWasTestedOnTheText(String settings) throws IOException {
        TrialResult tested = train(classifier(String.join(" ", TEXTS)).override(settings.split(" ")), "tested");
        TrialResult other = train(classifier("").override(settings.split(" ")), "other");
        Files.delete(vectors);

        try (Model expected = Model.load(tested.folder())) {
            for (Model model : withExport(other)) {
                try (model) {
                    for (String text : TEXTS) {
                        assertThat(probability(model, text))
                                .as(text)
                                .isCloseTo(probability(expected, text), within(1e-5));
                    }
                    assertThat(probability(model, "the wgb")).isGreaterThan(probability(model, "the wga"));
                }
            }
        }
    }

    @Test
    void testWordsThatTrainFractionLeavesOutChangeNoWeight() throws IOException {
        String wordsOfTrain = IntStream.range(0, 40).mapToObj(NewTextTest::word).collect(Collectors.joining(" "));
        List<Double> probabilities = new ArrayList<>();
        for (String testText : List.of(wordsOfTrain, "")) {
            Experiment half = classifier(testText).set("train_fraction", 0.5);
            // Words with no vector, whose first weights are random, stand among those with one.
            write("train.txt", 0, 40, i -> i % 2 + " " + word(i) + " x" + i + "\n");
            try (Model model =
                    Model.load(train(half, "run" + probabilities.size()).folder())) {
                probabilities.add(probability(model, wordsOfTrain));
            }
        }

        assertThat(probabilities.get(1)).isEqualTo(probabilities.get(0));
    }

    private static double probability(Model model, String text) {
        return ((Prediction.Label) model.predict(text)).probabilities().get("1");
    }

    @Test
    void aTaggerGetsTheF1OfOneThatWasTestedOnTheFile() throws IOException {
        IntFunction<String> sentence = i -> "the O\n" + word(i) + (i % 2 == 0 ? " B-X\n\n" : " O\n\n");
        TrialResult tested = train(experiment(".conll", sentence, 60, WORDS).set("hidden_size", 4), "tested");
        TrialResult other = train(experiment(".conll", sentence, 50, 60).set("hidden_size", 4), "other");

        for (Model model : withExport(other)) {
            SpanScores scores = new SpanScores();
            try (model) {
                for (int i = 60; i < WORDS; i++) {
                    scores.add(
                            List.of("O", i % 2 == 0 ? "B-X" : "O"),
                            ((Prediction.Tags) model.predict("the " + word(i))).tags());
                }
            }
            assertThat(scores.total().f1())
                    .isEqualTo(tested.scores().orElseThrow().test())
                    .isEqualTo(100);
        }
    }

    @Test
    void aLabelThatOnlyTestHasIsMissedAndChangesNoWeight() throws IOException {
        TrialResult plain = train(classifier(""), "plain");
        TrialResult odd = train(classifier("\n-5 the wfc\n1 the wfd"), "odd");

        try (Model expected = Model.load(plain.folder());
                Model model = Model.load(odd.folder())) {
            assertThat(model.predict("the wga")).isEqualTo(expected.predict("the wga"));
        }
        assertThat(odd.scores().orElseThrow().test()).isEqualTo(75);
    }

    @Test
    void aLanguageModelDoesNotDependOnItsTestFileAndNeedsNoTable() throws IOException {
        IntFunction<String> line = i -> "the " + word(i) + " the " + word(i) + "\n";
        TrialResult one = train(experiment(".txt", line, 50, 60).set("hidden_size", 4), "one");
        TrialResult other = train(experiment(".txt", line, 60, WORDS).set("hidden_size", 4), "other");

        assertThat(other.scores().orElseThrow().dev())
                .isEqualTo(one.scores().orElseThrow().dev());
        assertThat(folder.resolve("one/vectors")).doesNotExist();
    }

    @Test
    void aModelPartedFromItsVectorsIsRefusedUntilTheRunMakesThemUp() throws IOException {
        Experiment experiment = classifier("").sweep("batch_size", 1, 2);
        TrialResult trial = train(experiment, "run");
        Path copy = Files.copy(trial.folder().resolve("model.safetensors"), folder.resolve("copy.safetensors"));
        assertThatThrownBy(() -> Model.load(copy))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll(copy + " is parted from its word vectors", "smallbatch export");

        Path table;
        try (Stream<Path> tables = Files.list(folder.resolve("run/vectors"))) {
            List<Path> all = tables.toList();
            assertThat(all).as("one for all trials").hasSize(1);
            table = all.get(0);
        }
        byte[] whole = Files.readAllBytes(table);
        Files.write(table, Arrays.copyOf(whole, whole.length - 1));
        assertThatThrownBy(() -> Model.load(trial.folder()))
                .hasMessageContainingAll(table + " is damaged", "run the experiment again");
        train(experiment, "run");
        assertThat(table).hasBinaryContent(whole);
        Path moved = Files.move(folder.resolve("run"), folder.resolve("moved"));
        try (Model model = Results.read(moved).bestModel()) {
            assertThat(probability(model, "the wgb")).isGreaterThan(0.5);
        }
    }
}
