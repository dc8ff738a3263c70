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
import org.smallbatch.trainer.plan.DataCache;
import org.smallbatch.trainer.plan.Plan;
import org.smallbatch.trainer.plan.Planner;

/** The files in experiments/. */
class ExperimentsTest {
    private static final Path FOLDER = Path.of("../../experiments");
    private static final DataCache DATA_CACHE = new DataCache(
            new DataFolder(Path.of(System.getenv().getOrDefault("SMALLBATCH_DATA", "datasets"))), note -> {});

    static List<Path> files() throws IOException {
        try (Stream<Path> all = Files.list(FOLDER)) {
            return all.filter(file -> file.toString().endsWith(".yaml"))
                    .sorted()
                    .toList();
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
    @MethodSource("files")
    @EnabledIfEnvironmentVariable(named = "SMALLBATCH_DATA", matches = ".+")
    void eachPlansAndComparesWithPureSgd(Path file) {
        Plan plan = Planner.plan(ExperimentFile.read(file), DATA_CACHE, "");

        assertThat(plan.axes().get(0).name()).isEqualTo("batch_size");
        assertThat(plan.axes().get(0).values()).startsWith("1").hasSizeGreaterThan(2);
    }
}
