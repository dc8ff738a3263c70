package org.smallbatch.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.smallbatch.report.Sweep.batch;
import static org.smallbatch.report.Sweep.done;
import static org.smallbatch.report.Sweep.setting;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.smallbatch.base.InputException;
import org.smallbatch.base.OutputFolder;
import org.smallbatch.figures.chart.Chart;
import org.smallbatch.trainer.plan.TrialId;
import org.smallbatch.trainer.result.Outcome;
import org.smallbatch.trainer.result.RunResults;

class FilesTest {
    @TempDir
    Path folder;

    private List<CSVRecord> rows(String name) throws IOException {
        return Sweep.rows(Files.readString(folder.resolve(name)));
    }

    private String[] list(String name) {
        return folder.resolve(name).toFile().list();
    }

    @Test
    void theCsvFilesHaveTheirPromisedColumns() throws IOException {
        Sweep.of("batch_size=1,5", "repeats=2")
                .report(trial -> done(90 + trial.repeat() * (2 + batch(trial)) - batch(trial)))
                .write(new OutputFolder(folder, note -> {}));

        assertThat(folder.resolve("results.csv"))
                .content()
                .startsWith(
                        "trial,status,repeat,variant,train,dev,test,test_last,best_step,epochs_run,steps_run,train_seconds,dataset,");
        assertThat(rows("results.csv").get(0).stream().skip(1).limit(12))
                .containsExactly("done", "0", "", "99", "90", "89", "88.5", "200", "4", "400", "0.4", "demo");
        assertThat(folder.resolve("summary.csv")).content().startsWith("batch_size,n,mean,std,min,max,ci_low,ci_high,");
        assertThat(rows("summary.csv"))
                .extracting(row ->
                        tuple(row.get("batch_size"), row.get("mean"), row.get("dev_mean"), row.get("test_last_max")))
                .containsExactly(tuple("1", "90.5", "91.5", "91.5"), tuple("5", "88.5", "89.5", "91.5"));
        assertThat(rows("comparisons.csv"))
                .extracting(row -> tuple(
                        row.get("batch_size"), row.get("reference"), row.get("mean_difference"), row.get("finding")))
                .containsExactly(tuple("5", "1", "-2", "no_detectable_difference"));
    }

    @Test
    void chosenMarksEachRepeatsWinnerOnceAllItsCandidatesHaveEnded() throws IOException {
        Sweep.of("tune.learning_rate=0.1,1", "repeats=3")
                .report(trial -> {
                    boolean fast = setting(trial, "learning_rate").equals("1");
                    return !fast
                            ? done(80)
                            : trial.repeat() == 0 ? done(90) : trial.repeat() == 1 ? Sweep.DIVERGED : null;
                })
                .write(new OutputFolder(folder, note -> {}));

        assertThat(rows("results.csv"))
                .extracting(row -> row.get("chosen"))
                .containsExactly("false", "true", "true", "false", "");
        assertThat(rows("summary.csv"))
                .extracting(row -> tuple(row.get("n"), row.get("mean"), row.get("missing")))
                .containsExactly(tuple("2", "85", "1"));
    }

    @Test
    void aPartialSweepSaysWhatIsMissing() {
        Sweep sweep = Sweep.of("batch_size=1,5", "repeats=5");
        Report uneven = sweep.report(trial -> batch(trial) == 1
                ? trial.repeat() == 0 ? new Outcome.Failed("out of memory") : done(90)
                : trial.repeat() == 1 || trial.repeat() == 2 ? done(80) : null);

        assertThat(uneven.verdict()).startsWith("So far, ");
        assertThat(uneven.text())
                .contains(
                        "10 trials: 6 done, 1 failed, 3 missing",
                        "Missing: repeats 0, 3–4 of batch size 5.",
                        "Failed: out of memory (1 trial).");
        assertThat(sweep.report(trial -> trial.repeat() < 2 ? done(90) : null).text())
                .contains("Missing: repeats 2–4 of every cell.");
    }

    @Test
    void aWideTableIsSplitToFitATerminalAndLosesNothing() {
        String text = Sweep.of("batch_size=1,5", "dropout=0,0.1,0.2,0.3", "repeats=4")
                .report(trial -> trial.repeat() == 0
                        ? Sweep.DIVERGED
                        : trial.repeat() == 1 ? null : done(90 + trial.repeat() * batch(trial)))
                .text();

        assertThat(text.lines()).allMatch(line -> line.length() <= 120);
        assertThat(StringUtils.countMatches(text, "+10.00 ± 25.41")).isEqualTo(4);
        assertThat(text).containsOnlyOnce("Missing:");
    }

    @Test
    void aSweepWithNoScoreStillHasAReport() {
        Sweep sweep = Sweep.of("batch_size=1,full", "dropout=0,0.5", "repeats=2");
        for (Report report : List.of(sweep.report(trial -> null), sweep.report(trial -> Sweep.DIVERGED))) {
            report.write(new OutputFolder(folder, note -> {}));

            assertThat(report.verdict()).containsIgnoringCase("there is no");
            assertThat(folder.resolve("report.html"))
                    .content()
                    .contains(report.analysis().verdict())
                    .doesNotContain("<svg", ">NaN");
        }
    }

    @Test
    void plotsFollowTheReportAndLeaveTheUsersFilesAlone() throws IOException {
        Sweep.of("batch_size=1,5,full", "dropout=0,0.5", "repeats=2")
                .report(trial -> {
                    Outcome.Done plain = done(90 + trial.repeat());
                    return new Outcome.Done(
                            99,
                            plain.test(),
                            90,
                            Optional.empty(),
                            plain.selected(),
                            plain.effort(),
                            Optional.of(new Outcome.Diagnostics(40, 2.5)));
                })
                .write(new OutputFolder(folder, note -> {}));

        assertThat(rows("results.csv").get(0).toMap())
                .containsEntry("noise_scale", "40")
                .containsEntry("sharpness", "2.5")
                .containsEntry("weight_norm", "12");
        assumeTrue(Chart.whyUnavailable().isEmpty(), "no fonts");
        assertThat(list("plots")).contains("gap.svg", "noise-scale.svg", "sharpness.svg", "curve-steps-2.svg");
        assertThat(folder.resolve("plots/test.svg")).content().contains(">full<", ">dropout 0.5<", ">accuracy (%)<");

        Files.writeString(folder.resolve("plots/mine.svg"), "");
        Sweep.of().report(trial -> done(90)).write(new OutputFolder(folder, note -> {}));

        assertThat(list("plots")).filteredOn(name -> name.endsWith(".pdf")).hasSize(9);
        assertThat(list("plots"))
                .filteredOn(name -> name.endsWith(".svg"))
                .containsExactlyInAnyOrder(
                        "mine.svg",
                        "test.svg",
                        "test-last.svg",
                        "train.svg",
                        "weight-norm.svg",
                        "distance-from-init.svg",
                        "curve-examples.svg",
                        "curve-steps.svg",
                        "curve-seconds.svg",
                        "curve-train-loss.svg");
    }

    @Test
    void withNoFontsItSaysWhatToInstallAndWritesTheRest() {
        assumeTrue(Chart.whyUnavailable().isPresent(), "there are fonts");
        Report report = Sweep.of("batch_size=1,5").report(trial -> done(90));
        report.write(new OutputFolder(folder, note -> {}));

        assertThat(report.text()).contains("No plots: Java finds no fonts");
        assertThat(folder.resolve("report.html"))
                .content()
                .contains("90.00", "fonts-dejavu-core")
                .doesNotContain("<svg");
        assertThat(list(""))
                .containsExactlyInAnyOrder(
                        "results.csv",
                        "summary.csv",
                        "comparisons.csv",
                        "curves.csv",
                        "baselines.csv",
                        "best.yaml",
                        "table.md",
                        "table.tex",
                        "tables",
                        "report.html",
                        ".smallbatch-files");
    }

    @Test
    void theScoresAreSavedEvenIfThePlotsCannotBe() throws IOException {
        assumeTrue(Chart.whyUnavailable().isEmpty(), "no fonts");
        Files.writeString(folder.resolve("plots"), "in the way");

        assertThatThrownBy(() -> Sweep.of().report(trial -> done(90)).write(new OutputFolder(folder, note -> {})))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContaining("is a file, not a folder");
        assertThat(rows("results.csv")).hasSize(1);
        assertThat(list("")).noneMatch(name -> name.endsWith(".partial"));
    }

    @Test
    void tensorBoardGetsARunForEachTrialWithACurve() {
        Sweep sweep = Sweep.of("batch_size=1,5,10");
        RunResults results = sweep.ended(trial -> batch(trial) == 10 ? null : done(90));
        List<TrialId> ids =
                sweep.plan().trials().stream().map(trial -> trial.id()).toList();

        assertThat(TensorBoard.write(results, Optional.empty(), folder.resolve("all")))
                .isEqualTo(2);
        assertThat(list("all"))
                .containsExactlyInAnyOrder(
                        "batch_size=1,repeat=0," + ids.get(0), "batch_size=5,repeat=0," + ids.get(1));
        assertThat(TensorBoard.write(results, Optional.of(ids.get(1)), folder.resolve("one")))
                .isOne();
        assertThatThrownBy(() -> TensorBoard.write(results, Optional.of(ids.get(2)), folder))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("no learning curve");
    }
}
