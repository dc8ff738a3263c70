package org.smallbatch.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.smallbatch.data.DataFolder;
import org.smallbatch.report.Report;
import org.smallbatch.trainer.experiment.ExperimentFile;
import org.smallbatch.trainer.plan.Cell;
import org.smallbatch.trainer.plan.DataCache;
import org.smallbatch.trainer.plan.Plan;
import org.smallbatch.trainer.plan.Planner;
import org.smallbatch.trainer.plan.TrialId;

/** The files in experiments/. */
class ExperimentsTest {
    private static final Path FOLDER = Path.of("../../experiments");
    private static final DataCache DATA_CACHE = new DataCache(
            new DataFolder(Path.of(System.getenv().getOrDefault("SMALLBATCH_DATA", "datasets"))), note -> {});

    private static final Path RESULTS = FOLDER.resolve("results");

    static List<Path> wholeGrids() throws IOException {
        return find(FOLDER, 1, ".yaml");
    }

    static List<Path> files() throws IOException {
        return find(FOLDER, 2, ".yaml");
    }

    static List<Path> results() throws IOException {
        return find(RESULTS, 3, "results.csv");
    }

    private static List<Path> find(Path folder, int depth, String ending) throws IOException {
        try (Stream<Path> all = Files.walk(folder, depth)) {
            return all.filter(file -> file.toString().endsWith(ending)).sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("files")
    void eachReadsWithItsPublishedValues(Path file) {
        var experiment = ExperimentFile.read(file);

        experiment.published().ifPresent(Report::checkPublished);
        assertThat(experiment.title()).isPresent();
    }

    @ParameterizedTest
    @MethodSource("wholeGrids")
    @EnabledIfEnvironmentVariable(named = "SMALLBATCH_DATA", matches = ".+")
    void eachPlansAndComparesWithPureSgd(Path file) {
        Plan plan = Planner.plan(ExperimentFile.read(file), DATA_CACHE, "");

        assertThat(plan.axes().get(0).name()).isEqualTo("batch_size");
        assertThat(plan.axes().get(0).values()).startsWith("1").hasSizeGreaterThan(2);
    }

    /** An id covers the data and every setting that shapes a result. */
    @ParameterizedTest
    @MethodSource("results")
    @EnabledIfEnvironmentVariable(named = "SMALLBATCH_DATA", matches = ".+")
    void committedResultsAreOfTheFileOfTheirName(Path results) throws IOException {
        Path file = FOLDER.resolve(RESULTS.relativize(results.getParent()) + ".yaml");
        Plan plan = Planner.plan(ExperimentFile.read(file), DATA_CACHE, "");
        List<String> committed = Files.readAllLines(results).stream()
                .skip(1)
                .map(row -> row.substring(0, row.indexOf(',')))
                .toList();

        assertThat(committed)
                .isSubsetOf(plan.trials().stream()
                        .map(trial -> trial.id().toString())
                        .toList());
        for (Cell cell : plan.cells()) {
            assertThat(committed)
                    .containsAll(cell.first().trials().stream()
                            .map(TrialId::toString)
                            .toList());
        }
    }
}
