package org.smallbatch.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.smallbatch.report.Sweep.done;
import static org.smallbatch.report.Sweep.setting;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.smallbatch.base.OutputFolder;
import org.smallbatch.report.analysis.Comparison;
import org.smallbatch.trainer.plan.Cell;
import org.smallbatch.trainer.plan.Plan;
import org.smallbatch.trainer.plan.Tuning;
import org.smallbatch.trainer.result.RunResults;
import org.smallbatch.trainer.settings.KnownSettings;
import org.smallbatch.trainer.storage.Json;
import org.smallbatch.trainer.storage.RunFolder;

class ComparableScoresTest {
    @TempDir
    static Path data;

    @TempDir
    Path folder;

    private static void write(String name, String header, int from, int to, IntFunction<String> line)
            throws IOException {
        Files.write(
                data.resolve(name),
                Stream.concat(header.lines(), IntStream.range(from, to).mapToObj(line))
                        .toList());
    }

    @BeforeAll
    static void writeData() throws IOException {
        IntFunction<String> row = i -> "It's film " + i + "!," + i % 2 + "," + i / 2 % 2;
        write("rows.csv", "text,label,topic", 0, 100, row);
        write("more.csv", "text,label,topic", 0, 160, row);
        write("test.csv", "text,label,topic", 200, 220, row);
        write("prose.txt", "", 0, 200, i -> "The cat, it's on mat" + i % 7 + " by door" + i / 2 + ".");
        write("words.vec", "film 0.1 0.2\ncat 0.3 0.4", 0, 100, i -> "door" + i + ". 0.5 0.6");
        write("names.conll", "", 0, 100, i -> "Ann" + i + " B-PER\nsaw O\nold O\nRome B-LOC\n");
    }

    /** Each {@code @} stands for the folder of the data. */
    private static Sweep sweep(String settings) {
        return Sweep.of(Stream.of((settings + " repeats=3").split(" "))
                .map(setting -> setting.replace("@", data + "/"))
                .toArray(String[]::new));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            train_file=@prose.txt format=text tokenizer=whitespace,kim | tokenizer are perplexities over different tokens or vocabularies
            train_file=@prose.txt format=text max_length=3,100         | max length are perplexities over different tokens or vocabularies
            train_file=@prose.txt format=text min_count=1,3            | min count are perplexities over different tokens or vocabularies
            train_file=@prose.txt format=text folds=4,5                | folds are of different test examples
            train_file=@names.conll max_length=2,100                   | max length are of different test examples
            train_file=@rows.csv seed=0,1                              | seed are of different test examples
            train_file=@rows.csv folds=4,5                             | folds are of different test examples
            train_file=@rows.csv,@more.csv                             | train file are of different test examples
            train_file=@rows.csv metric=accuracy,macro_f1              | metric are in different metrics
            train_file=@rows.csv test_file=@test.csv label_column=label,topic | label column are of different labels
            """)
    void scoresOfDifferentThingsAreNotCompared(String settings, String why) throws IOException {
        Report report = sweep(settings).report(trial -> done(90 + trial.repeat()));
        report.write(new OutputFolder(folder, note -> {}));

        assertThat(report.comparisons()).isEmpty();
        assertThat(report.verdict()).isEqualTo("Nothing is compared, because scores across " + why + ".");
        assertThat(List.of("table.md", "table.tex", "report.html"))
                .allSatisfy(name -> assertThat(folder.resolve(name))
                        .content()
                        .contains("Scores across " + why + ", so they are not compared.")
                        .doesNotContain("**", "\\textbf", "Bold marks"));
        assertThat(Sweep.rows(Files.readString(folder.resolve("results.csv"))))
                .filteredOn(row -> row.get("repeat").equals("0"))
                .map(row -> row.get("test_fingerprint"))
                .hasSize(2)
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            'train_file=@rows.csv tokenizer=whitespace,kim'
            'train_file=@rows.csv max_length=1,100'
            'train_file=@rows.csv min_count=1,3'
            'train_file=@names.conll min_count=1,3'
            'train_file=@prose.txt format=text embedding_size=2 embeddings=none,@words.vec'
            'train_file=@rows.csv train_fraction=0.5,1'
            'train_file=@rows.csv label_corruption=0,0.5'
            'train_file=@rows.csv test_file=@test.csv seed=0,1'
            'train_file=@rows.csv,@more.csv test_file=@test.csv'
            'train_file=@names.conll max_length=4,100'
            'train_file=@prose.txt format=text train_fraction=0.5,1'
            """)
    void scoresOfOneThingArePairedWhateverTheSetting(String settings) {
        Report report = sweep(settings).report(trial -> done(90 + trial.repeat()));

        assertThat(report.comparisons()).map(pair -> pair.difference().n()).containsExactly(3);
        assertThat(report.notCompared()).isEmpty();
    }

    @Test
    void anAxisThatChangesTheUnitsGoesAcrossAndItsGapsHaveNoCommonSize() {
        Report report = sweep("train_file=@prose.txt format=text tokenizer=whitespace,kim dropout=0,0.5")
                .report(trial -> done((setting(trial, "tokenizer").equals("kim") ? 100 : 400)
                        * (setting(trial, "dropout").equals("0") ? 1 : 0.5 + trial.repeat() / 100.0)));

        assertThat(report.comparisons())
                .map(pair -> tuple(
                        pair.column().label(),
                        pair.row(),
                        Math.round(pair.difference().mean())))
                .containsExactly(tuple("tokenizer whitespace", "0.5", -196L), tuple("tokenizer kim", "0.5", -49L));
        assertThat(report.verdict())
                .isEqualTo("Dropout 0 has worse test perplexity than dropout 0.5 in all 2 comparisons.");
    }

    /** Such a plan is refused now, but release 0.1.0 stored it. */
    @Test
    void tuningPassesOverACandidateThatWasScoredOnOtherRows() {
        Sweep swept = sweep("train_file=@rows.csv seed=0,1");
        RunResults ended = swept.ended(trial -> done(setting(trial, "seed").equals("0") ? 80 : 95));
        var tuned = new Cell(
                List.of(),
                Optional.empty(),
                List.of(new Tuning(KnownSettings.SEED, List.of("0", "1"))),
                swept.plan().cells().stream()
                        .map(cell -> cell.candidates().get(0))
                        .toList(),
                1);
        var plan = new Plan("", "", List.of(), 3, List.of(tuned), List.of());
        Report report = Report.of(
                new RunResults(plan, ended.splits(), ended.records(), ended.curves(), Map.of(), Optional.empty()));

        assertThat(report.verdict()).isEqualTo("The test accuracy is 80.00 ± 0.00 over 3 repeats.");
        assertThat(report.fairness()).anyMatch(note -> note.startsWith("Tuning left out the values"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            train_file=@prose.txt format=text tokenizer=whitespace,kim        | 0
            train_file=@prose.txt format=text embeddings=none,@words.vec      | 0
            train_file=@prose.txt format=text max_length=3,100                | 0
            train_file=@names.conll max_length=2,100                          | 0
            train_file=@rows.csv seed=0,1                                     | 0
            train_file=@rows.csv folds=4,5                                    | 0
            train_file=@rows.csv test_file=@test.csv label_column=label,topic | 0
            train_file=@rows.csv test_file=@test.csv seed=0,1                 | 1
            train_file=@rows.csv tokenizer=whitespace,kim                     | 1
            train_file=@rows.csv max_length=1,100                             | 1
            train_file=@rows.csv embeddings=none,@words.vec                   | 1
            train_file=@prose.txt format=text seed=0,1                        | 1
            dataset=demo seed=0,1                                             | 1
            """)
    void aPlanWithNoFingerprintsHasThemDerived(String settings, int comparisons) throws IOException {
        Plan plan = sweep(settings).plan();
        var run = new RunFolder(folder);
        run.begin(new OutputFolder(folder, note -> {}), plan, Map.of(), "", Optional.empty());
        File stored = folder.resolve("plan.json").toFile();
        Json.MAPPER.writeValue(stored, ((ObjectNode) Json.MAPPER.readTree(stored)).without("splits"));
        Report report = Report.of(run.results());

        assertThat(report.comparisons()).hasSize(comparisons);
        assertThat(report.notCompared())
                .filteredOn(note -> note.contains("judged from the settings"))
                .hasSize(1 - comparisons);
    }

    @Test
    void variantsAreComparedOnlyWithThoseScoredAlikeEvenBeforeTheyEnd() throws IOException {
        Report report =
                Sweep.ofYaml(folder, """
                        settings: {train_file: '%s', format: text, tokenizer: whitespace}
                        variants:
                          plain: {}
                          cleaned: {settings: {tokenizer: kim}}
                          dropped: {settings: {dropout: 0.5}}
                        """.formatted(data.resolve("prose.txt"))).report(trial -> null);

        assertThat(report.comparisons()).map(Comparison::row).containsExactly("dropped");
        assertThat(report.text()).contains("scored as plain", "scored as cleaned");
    }
}
