package org.smallbatch.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.smallbatch.base.InputException;
import org.smallbatch.trainer.advice.ModelChoice;
import org.smallbatch.trainer.storage.Json;
import org.smallbatch.trainer.storage.RunFolder;

/** What real runs record of the data that they were scored on, and what follows from it. */
class ScoredOnTest {
    private static final String HEADER = "text,label,topic";

    @TempDir
    Path folder;

    private Path write(String name, String header, int from, int to, IntFunction<String> line) throws IOException {
        return Files.write(
                folder.resolve(name),
                Stream.concat(header.lines(), IntStream.range(from, to).mapToObj(line))
                        .toList());
    }

    /** The first word gives the label away in rows 0 to 99, and misleads from row 105 on. */
    private static String row(int i) {
        return (i % 2 == 0 ? "good" : "bad") + " film " + i + "," + (i < 105 ? i % 2 : 1 - i % 2) + "," + i / 2 % 2;
    }

    private Path rows(String name, int from, int to) throws IOException {
        return write(name, HEADER, from, to, ScoredOnTest::row);
    }

    private Path out() {
        return folder.resolve("run");
    }

    private Results run(String model, String... settings) {
        return Experiment.read(ModelTest.SAMPLES.resolve(model + ".yaml"))
                .override(settings)
                .into(out())
                .execute();
    }

    private Map<String, String> firstRow(String name) throws IOException {
        try (var rows =
                CSVFormat.DEFAULT.builder().setHeader().get().parse(Files.newBufferedReader(out().resolve(name)))) {
            return rows.iterator().next().toMap();
        }
    }

    private static double test(Results results) {
        return results.cells().get(0).test().mean();
    }

    private static double withoutOverlap(Results results) {
        return results.trials().get(0).testWithoutOverlap().orElseThrow();
    }

    @Test
    void noModelIsBestBetweenTwoLabelColumns() throws IOException {
        Results results = run(
                "cnn",
                "train_file=" + rows("train.csv", 0, 80),
                "dev_file=" + rows("dev.csv", 80, 90),
                "test_file=" + rows("test.csv", 90, 100),
                "label_column=label,topic");

        assertThatThrownBy(results::bestModel)
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("none is the best", "label_column=label", "label_column=topic");
        assertThat(results.comparableTrials()).map(List::size).containsExactly(1, 1);
        assertThat(results.notCompared())
                .containsExactly("Scores across label column are of different labels, so they are not compared.");
    }

    /** Repeat 1 trains and chooses on the first half of the text, which is far easier. */
    @Test
    void underFoldsTheBestModelIsChosenWithinOneRepeat() throws IOException {
        Path text = write("text.txt", "", 0, 200, i -> i < 100 ? "a a a" : "b" + i % 7 + " c" + i % 11 + " d" + i % 13);
        Results results = run(
                "lstm",
                "train_file=" + text,
                "test_file=none",
                "folds=2",
                "learning_rate=0.01,2",
                "repeats=2",
                "keep_models=all");
        Comparator<TrialResult> byDev =
                Comparator.comparingDouble(trial -> trial.scores().orElseThrow().dev());
        TrialResult bestOfFirst =
                results.comparableTrials().get(0).stream().min(byDev).orElseThrow();

        assertThat(results.comparableTrials()).map(List::size).containsExactly(2, 2);
        assertThat(bestOfFirst.repeat()).isZero();
        assertThat(results.trials().stream().min(byDev).orElseThrow().repeat()).isNotZero();
        assertThat(ModelChoice.best(new RunFolder(out())).id()).hasToString(bestOfFirst.id());
    }

    @Test
    void seedsThatDrawTheirOwnDevSetsAreNotRanked() {
        for (String seeds : List.of("seed=0,1", "seed=1,0")) {
            Results results = run("cnn", seeds);

            assertThat(ModelChoice.best(new RunFolder(out())).id())
                    .hasToString(results.trials().get(0).id());
        }
    }

    @Test
    void theReportGivesEachSplitsSizeAndUnknownTokens() throws IOException {
        Results results = run(
                "cnn",
                "train_file=" + rows("train.csv", 0, 80),
                "dev_file=" + write("dev.csv", HEADER, 0, 10, i -> "film good " + i + " film," + i % 2 + ",0"),
                "test_file=" + rows("test.csv", 80, 100));

        assertThat(results.table())
                .containsPattern("train +80 +240 +0.00\n +dev +10 +40 +0.00\n +test +20 +60 +33.33\n")
                .doesNotContain("also occur");
        assertThat(firstRow("results.csv"))
                .containsEntry("test_sentences", "20")
                .containsEntry("test_tokens", "60")
                .containsEntry("test_unknown_tokens", "20")
                .containsEntry("test_overlap", "0")
                .containsEntry("test_without_overlap", "");
    }

    /** Of the 30 test rows, 10 are in train, and 15 of the other 20 mislead. */
    @Test
    void theReportCountsTheOverlapAndScoresWithoutIt() throws IOException {
        Results results = run(
                "cnn",
                "train_file=" + rows("train.csv", 0, 100),
                "test_file=" + rows("test.csv", 90, 120),
                "epochs=20",
                "select=last");

        assertThat(test(results)).isEqualTo(50);
        assertThat(withoutOverlap(results)).isEqualTo(25);
        assertThat(List.of("report.html", "table.md"))
                .allSatisfy(
                        name -> assertThat(out().resolve(name))
                                .content()
                                .contains(
                                        "10 of 30 test sentences also occur in train. Without them the test accuracy is 25.00."));
        assertThat(firstRow("results.csv"))
                .containsEntry("test_overlap", "10")
                .containsEntry("test_without_overlap", "25");
        assertThat(firstRow("summary.csv"))
                .containsEntry("test_overlap", "10")
                .containsEntry("test_without_overlap_mean", "25");
        assertThat(Results.read(out()).table()).isEqualTo(results.table());
    }

    @Test
    void aTestFileWithNothingNewHasNoScoreWithoutTheOverlap() throws IOException {
        Results results = run("cnn", "train_file=" + rows("train.csv", 0, 100), "test_file=" + rows("test.csv", 0, 20));

        assertThat(results.trials().get(0).testWithoutOverlap()).isEmpty();
        assertThat(results.table()).contains("Every test sentence also occurs in train (20 of 20)");
    }

    @Test
    void aTaggersScoreWithoutTheOverlapIsThatOfATestFileWithoutIt() throws IOException {
        IntFunction<String> sentence = i -> "w".repeat(i + 1) + " O\nsaw O\nAnn " + (i < 45 ? "B-PER" : "O") + "\n";
        String train = "train_file=" + write("train.conll", "", 0, 40, sentence);
        Results clean = run("bilstm", train, "epochs=20", "test_file=" + write("new.conll", "", 40, 50, sentence));
        Results mixed = run("bilstm", train, "epochs=20", "test_file=" + write("mixed.conll", "", 30, 50, sentence));

        assertThat(withoutOverlap(mixed)).isEqualTo(test(clean)).isCloseTo(200.0 / 3, within(1e-9));
        assertThat(test(mixed)).isCloseTo(600.0 / 7, within(1e-9));
    }

    /** The shared lines come last, so that the state carried into the new ones is the same in both files. */
    @Test
    void aPerplexityWithoutTheOverlapIsThatOfATestFileWithoutIt() throws IOException {
        IntFunction<String> line = i -> "the cat" + i % 7 + " sat on mat" + i % 9 + " .";
        String train = "train_file=" + write("train.txt", "", 10, 60, line);
        Results clean = run("lstm", train, "test_file=" + write("new.txt", "", 0, 10, line));
        Results mixed = run("lstm", train, "test_file=" + write("mixed.txt", "", 0, 20, line));

        // Float32 losses, from kernels that work on other numbers of rows.
        assertThat(withoutOverlap(mixed)).isCloseTo(test(clean), within(1e-4));
        assertThat(test(mixed)).isNotCloseTo(test(clean), within(1e-2));
    }

    @Test
    void runningAnOldFolderAgainRecordsItsSplitsAndComparesOldTrialsWithNew() throws IOException {
        run("cnn", "batch_size=1");
        Path plan = out().resolve("plan.json");
        Json.MAPPER.writeValue(plan.toFile(), ((ObjectNode) Json.MAPPER.readTree(plan.toFile())).without("splits"));
        assertThat(Results.read(out()).table()).doesNotContain("Splits");

        Results results = run("cnn", "batch_size=1,8");

        assertThat(results.table()).contains("Splits");
        assertThat(results.comparisons()).map(pair -> pair.difference().n()).containsExactly(1);
    }
}
