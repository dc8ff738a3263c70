package org.smallbatch.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.smallbatch.report.Sweep.batch;
import static org.smallbatch.report.Sweep.done;
import static org.smallbatch.report.Sweep.setting;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.smallbatch.base.OutputFolder;
import org.smallbatch.report.analysis.Comparison;
import org.smallbatch.trainer.plan.Plan;
import org.smallbatch.trainer.plan.PlannedTrial;
import org.smallbatch.trainer.plan.TrialId;
import org.smallbatch.trainer.result.Baseline;
import org.smallbatch.trainer.result.RunResults;
import org.smallbatch.trainer.result.TrialRecord;

/** A verdict that its own checks support, and a recommendation that rests on dev alone. */
class AnswerTest {
    @TempDir
    Path folder;

    private static int rung(PlannedTrial trial) {
        return (int) Math.round(Math.log(Double.parseDouble(setting(trial, "learning_rate")) / 0.01) / Math.log(2));
    }

    private List<CSVRecord> written(Report report, String file) throws IOException {
        report.write(new OutputFolder(folder, note -> {}));
        return Sweep.rows(Files.readString(folder.resolve(file)));
    }

    private static RunResults withBaselines(RunResults results, double majority, double linear) {
        Map<TrialId, List<Baseline>> baselines = new HashMap<>();
        results.plan()
                .trials()
                .forEach(trial -> baselines.put(
                        trial.id(),
                        List.of(
                                new Baseline("majority class", majority, majority),
                                new Baseline("linear bag of words", linear, linear))));
        return new RunResults(
                results.plan(), results.splits(), results.records(), results.curves(), baselines, results.published());
    }

    @Test
    void aCellThatDidNotTrainMakesItInconclusiveInEveryForm() throws IOException {
        RunResults results = Sweep.of("batch_size=1,64", "learning_rate=0.01", "repeats=3")
                .ended(trial -> batch(trial) == 1
                        ? done(99, 76, 75 + trial.repeat(), 200, 400)
                        : done(38, 34, 33 - trial.repeat(), 200, 400));
        Report report = Report.of(withBaselines(results, 23, 70));
        String reason = "The comparison is inconclusive at this shared rate: batch size 64 did not train.";

        assertThat(report.verdict())
                .isEqualTo(reason + " To settle it: " + results.plan().command() + " tune.learning_rate=auto");
        assertThat(written(report, "baselines.csv")).hasSize(6);
        assertThat(report.text()).contains(reason, "tune.learning_rate=auto");
        for (String file : List.of("table.md", "table.tex", "report.html")) {
            assertThat(folder.resolve(file))
                    .content()
                    .contains(reason, "tune.learning_rate=auto")
                    .doesNotContain("has better");
        }
    }

    @Test
    void aRateAtTheEdgeNamesNoWinner() {
        Report report = Sweep.of("batch_size=1,64", "tune.learning_rate=0.005,0.01,0.02", "repeats=3")
                .report(trial ->
                        done(batch(trial) == 1 ? 90 + trial.repeat() / 9.0 - Math.abs(rung(trial)) : 80 + rung(trial)));

        assertThat(report.verdict())
                .startsWith(
                        "The comparison is inconclusive: the best rate was at the edge of those tried for batch size 64.");
    }

    @Test
    void aDivergenceLeavesTheOtherCellsTheirVerdict() {
        Report report = Sweep.of("batch_size=1,8,64", "learning_rate=0.01", "repeats=4")
                .report(trial -> batch(trial) == 64 && trial.repeat() == 0
                        ? Sweep.DIVERGED
                        : done(batch(trial) == 1 ? 90 + trial.repeat() / 9.0 : 80));

        assertThat(report.verdict())
                .startsWith("At this shared rate, batch size 1 has better test accuracy than batch size 8")
                .contains("The rest is inconclusive: training diverged for batch size 64.");
    }

    @Test
    void itSaysWhenNoCellBeatsABaseline() {
        RunResults results = Sweep.of("batch_size=1,8", "learning_rate=0.01").ended(trial -> done(80));

        assertThat(Report.of(withBaselines(results, 50, 81)).verdict())
                .endsWith("No cell beats the linear bag of words (81.00) on test.");
        assertThat(Report.of(withBaselines(results, 50, 79)).verdict()).doesNotContain("No cell beats");
    }

    @Test
    void aSteadyFallIsFoundThoughNoPairShowsIt() {
        var noise = new Random(1);
        Report report = Sweep.of("batch_size=1,2,4,8,16,32,64,128,256", "learning_rate=0.01", "repeats=3")
                .report(trial -> done(72 - 2.5 * Math.log(batch(trial)) / Math.log(2) + 3 * noise.nextGaussian()));

        assertThat(report.comparisons()).filteredOn(Comparison::detected).hasSizeLessThan(3);
        assertThat(report.verdict())
                .containsPattern("test accuracy falls by 2\\.\\d\\d ± .* each time the batch size doubles");
    }

    /** Repeats differ much and cells not at all. The bound is 5% and two standard errors of 2,000 draws. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"1,8,64|0|3", "1,2,4,8,16,32|0,0.2|3", "1,4,16,64|0|10"})
    void withNoEffectTheWholeVerdictFindsOneAtMostOnceInTwenty(String sizes, String dropouts, int repeats) {
        RunResults shape = Sweep.of(
                        "batch_size=" + sizes, "dropout=" + dropouts, "learning_rate=0.01", "repeats=" + repeats)
                .ended(trial -> done(80));
        var noise = new Random(7);
        int found = 0;
        for (int draw = 0; draw < 2000; draw++) {
            Map<TrialId, TrialRecord> records = new HashMap<>();
            for (PlannedTrial trial : shape.plan().trials()) {
                records.put(
                        trial.id(),
                        shape.records().get(trial.id()).with(done(70 + trial.repeat() + noise.nextGaussian())));
            }
            String verdict = Report.of(new RunResults(
                            shape.plan(), shape.splits(), records, id -> List.of(), Map.of(), Optional.empty()))
                    .verdict();
            found += verdict.contains("no detectable difference in test") ? 0 : 1;
        }

        System.out.println("false verdicts in 2,000 for " + sizes + ": " + found);
        assertThat(found).isBetween(20, 100);
    }

    /** Gaps of -1, 0 and 1 have a margin of 4.303 / sqrt(3). Five with that spread have 2.776 / sqrt(5), which is half. */
    @Test
    void withNoGapItSaysHowLargeOneCouldStillBe() {
        Report report = Sweep.of("batch_size=1,8", "learning_rate=0.01", "repeats=3")
                .report(trial -> done(batch(trial) == 1 ? 80 : 79 + trial.repeat()));

        assertThat(report.verdict())
                .endsWith("A gap of up to 2.48 points is still possible; about 5 repeats would halve that.");
    }

    @Test
    void theQuickestCellNearTheBestOnDevIsRecommendedAtItsMedianRate() throws IOException {
        Map<Integer, Double> dev = Map.of(1, 90.0, 8, 89.7, 64, 85.0);
        Report report = Sweep.of("batch_size=1,8,64", "tune.learning_rate=auto", "repeats=3")
                .report(trial -> done(
                        99,
                        dev.get(batch(trial)) - Math.abs(rung(trial) - trial.repeat()),
                        50 + batch(trial) / 2.0,
                        5,
                        6400 / batch(trial)));

        assertThat(written(report, "results.csv"))
                .allMatch(row -> row.get("effective_learning_rate").equals(row.get("learning_rate")));
        assertThat(report.text())
                .contains(
                        "Recommended: batch size 8 at learning rate 0.02 (best.yaml).",
                        "Dev accuracy (%) by learning rate");
        Plan best = Sweep.ofYaml(folder, Files.readString(folder.resolve("best.yaml")))
                .plan();
        assertThat(best.trials())
                .singleElement()
                .satisfies(trial -> assertThat(report.analysis().results().record(trial.id()))
                        .isPresent());
    }

    @Test
    void aTargetThatWasNeverReachedIsCountedAndNotAveragedIn() throws IOException {
        Report report = Sweep.of("batch_size=1,4,16,64,256", "learning_rate=0.01", "stop_at_dev=80", "repeats=3")
                .report(trial -> {
                    long steps = Math.round(
                            100 * Math.pow(1.01, trial.repeat() * (batch(trial) % 7)) * (1 + 16.0 / batch(trial)));
                    return batch(trial) == 256 && trial.repeat() == 1
                            ? done(99, 79, 79, 99_999, 99_999)
                            : done(99, 81, 80, steps, steps);
                });

        CSVRecord largest = written(report, "summary.csv").get(4);
        assertThat(largest.get("reached")).isEqualTo("2");
        assertThat(Double.parseDouble(largest.get("steps_to_target"))).isCloseTo(Math.sqrt(106 * 115), within(1e-6));
        CSVRecord fit = written(report, "critical-batch.csv").get(0);
        assertThat(Double.parseDouble(fit.get("critical_batch_size"))).isCloseTo(16, within(0.5));
        assertThat(fit.get("note")).isEqualTo("1 batch size did not reach the target in every repeat");
        assertThat(report.verdict()).contains("times fewer steps than batch size 1", "1 repeat never reached it");
        assertThat(written(report, "curves.csv")).hasSize(4 * 15);
    }
}
