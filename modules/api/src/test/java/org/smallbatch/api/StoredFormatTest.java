package org.smallbatch.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.smallbatch.figures.chart.Chart;

/** What release 0.1.0 stored must open in every later one. Never regenerate these files; add a folder for a new format. */
class StoredFormatTest {
    private static final Path FORMAT_1 = Path.of("src/test/resources/format-1");

    @TempDir
    Path run;

    private final List<TrialResult> trained = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    @BeforeEach
    void copyTheRunFolder() throws IOException {
        PathUtils.copyDirectory(FORMAT_1.resolve("run"), run);
    }

    private Results runAgain(String... overrides) {
        return Experiment.read(run.resolve("experiment.yaml"))
                .override(overrides)
                .into(run)
                .listener(new Listener() {
                    @Override
                    public void note(String line) {
                        notes.add(line);
                    }

                    @Override
                    public void trialEnded(TrialResult trial) {
                        trained.add(trial);
                    }
                })
                .execute();
    }

    private static List<Map<String, String>> rows(Path file) throws IOException {
        try (var rows = CSVFormat.DEFAULT.builder().setHeader().get().parse(Files.newBufferedReader(file))) {
            return rows.stream().map(CSVRecord::toMap).toList();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"results.csv", "summary.csv", "comparisons.csv"})
    void theReportKeepsEveryColumnAndValue(String name) throws IOException {
        Files.delete(run.resolve(name));
        Results.read(run).writeReport();

        assertThat(rows(run.resolve(name)))
                .isNotEmpty()
                .zipSatisfy(
                        rows(FORMAT_1.resolve("run").resolve(name)),
                        (now, then) -> assertThat(now).containsAllEntriesOf(then));
    }

    @Test
    void itsCurvesArePlotted() {
        assumeTrue(Chart.whyUnavailable().isEmpty(), "no fonts");
        Results.read(run).writeReport();

        assertThat(run.resolve("plots/curve-steps.svg")).exists();
    }

    @Test
    void itsTrialsAreReused() {
        assertThat(runAgain().trials()).hasSize(8);
        assertThat(trained).isEmpty();
    }

    @Test
    void settingsThatItLacksHaveTheirNeutralValues() {
        assertThat(Results.read(run).trials().get(0).setting("min_count")).contains("1");
        try (Model tagger = Model.load(FORMAT_1.resolve("bilstm.safetensors"))) {
            assertThat(tagger.setting("unknown_rate")).contains("0");
            assertThat(((Prediction.Tags) tagger.predict("saw Lomi.")).tokens()).containsExactly("saw", "Lomi.");
        }
    }

    @Test
    void itsCheckpointsAreContinued() {
        runAgain("epochs=5", "learning_rate=0.05", "diagnostics=false");

        assertThat(notes).filteredOn(note -> note.contains("goes on from step")).hasSize(4);
    }

    @Test
    void itsModelsPredictAsTheyDid() {
        try (Model classifier = Results.read(run).bestModel();
                Model tagger = Model.load(FORMAT_1.resolve("bilstm.safetensors"));
                Model language = Model.load(FORMAT_1.resolve("lstm.safetensors"))) {
            assertThat(((Prediction.Label) classifier.predict("The film was not dull."))
                            .probabilities()
                            .get("positive"))
                    .isCloseTo(0.809224, within(1e-5));
            assertThat(((Prediction.Tags) tagger.predict("on day 12 saw Lomi")).tags())
                    .containsExactly("O", "O", "O", "O", "B-PER");
            assertThat(((Prediction.Perplexity) language.predict("the plot was grim")).perplexity())
                    .isCloseTo(6.298105, within(1e-4));
        }
    }
}
