package org.smallbatch.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.smallbatch.report.Sweep.batch;
import static org.smallbatch.report.Sweep.done;
import static org.smallbatch.report.Sweep.setting;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.smallbatch.base.OutputFolder;
import org.smallbatch.figures.Summary;
import org.smallbatch.report.analysis.Comparison;
import org.smallbatch.report.analysis.Comparison.Finding;
import org.smallbatch.report.analysis.ScoreKind;
import org.smallbatch.trainer.plan.PlannedTrial;
import org.smallbatch.trainer.result.Outcome;

/** The expected figures are SciPy's: stats.t.interval, stats.ttest_rel and stats.t.sf. */
class StatisticsTest {
    /** The trend's p is 0.00037749 and it has half the weight, so it goes first, and no p after it can be below twice that. */
    private static final double WIDEST_GAPS_HOLM = 0.0007549895;

    private static final Map<Integer, List<Double>> SCORES = Map.of(
            1, List.of(93.1, 92.4, 93.8, 92.9, 93.5),
            5, List.of(92.6, 92.3, 93.0, 92.7, 92.8),
            15, List.of(93.3, 92.0, 93.9, 92.5, 93.6),
            35, List.of(91.2, 90.9, 92.3, 90.8, 91.4));

    /** The library inverts the t distribution to about 1e-9. */
    private static final Offset<Double> CLOSE = within(1e-7);

    @TempDir
    Path folder;

    private static Outcome scored(PlannedTrial trial) {
        return done(SCORES.get(batch(trial)).get(trial.repeat()));
    }

    private Path sentences(String name, String word) throws IOException {
        return Files.write(
                folder.resolve(name),
                IntStream.range(0, 101)
                        .mapToObj(i -> i == 0 ? "text,label" : word + " number " + i + "," + i % 2)
                        .toList());
    }

    @Test
    void aCellHasItsMeanSpreadAndInterval() {
        Summary test = Sweep.of("batch_size=1,5", "repeats=5")
                .report(StatisticsTest::scored)
                .cells()
                .get(0)
                .score(ScoreKind.TEST);

        assertThat(new double[] {test.n(), test.mean(), test.std(), test.min(), test.max(), test.ciLow(), test.ciHigh()
                })
                .containsExactly(
                        new double[] {5, 93.14, 0.5412947441, 92.4, 93.8, 92.4678938038, 93.8121061962}, CLOSE);
    }

    @Test
    void eachBatchSizeIsPairedWithTheSmallestAndHolmCorrected() {
        Report report = Sweep.of("batch_size=35,1,15,5", "repeats=5").report(StatisticsTest::scored);
        List<Comparison> comparisons = report.comparisons();

        assertThat(comparisons).extracting(Comparison::row).containsExactly("5", "15", "35");
        Summary gap = comparisons.get(0).difference();
        assertThat(new double[] {gap.mean(), gap.ciLow(), gap.ciHigh()})
                .containsExactly(new double[] {-0.46, -0.8386566282, -0.0813433718}, CLOSE);
        assertThat(comparisons.stream().mapToDouble(Comparison::p).toArray())
                .containsExactly(new double[] {0.0279689588, 0.5769327973, 0.0001784790}, CLOSE);
        assertThat(comparisons.stream().mapToDouble(Comparison::pHolm).toArray())
                .containsExactly(new double[] {0.0559379175, 0.5769327973, WIDEST_GAPS_HOLM}, CLOSE);
        assertThat(report.verdict())
                .startsWith("At this shared rate, test accuracy falls by")
                .endsWith(
                        "Batch size 1 has better test accuracy than larger batches in 1 of 3 comparisons, by 1.82 points, with no detectable difference in 2.");
    }

    @Test
    void theFinalWeightsAreComparedInAFamilyOfTheirOwn() throws IOException {
        Report report = Sweep.of("batch_size=1,5,15,35", "repeats=5").report(trial -> {
            Outcome.Done level = done(90);
            double last = SCORES.get(batch(trial)).get(trial.repeat());
            return new Outcome.Done(
                    99, 90, last, Optional.empty(), level.selected(), level.effort(), level.diagnostics());
        });
        report.write(new OutputFolder(folder, note -> {}));
        var rows = Sweep.rows(Files.readString(folder.resolve("comparisons.csv")));

        assertThat(rows).extracting(row -> row.get("finding")).containsOnly("no_detectable_difference");
        assertThat(rows.stream()
                        .mapToDouble(row -> Double.parseDouble(row.get("test_last_p_holm")))
                        .toArray())
                .containsExactly(new double[] {0.0559379175, 0.5769327973, WIDEST_GAPS_HOLM}, CLOSE);
        assertThat(rows.get(2).get("test_last_finding")).isEqualTo("worse");
        assertThat(folder.resolve("table.md")).content().containsSubsequence("in last test accuracy", "1.82");
    }

    @Test
    void theFamilyIsTheWholeTableAndHolmKeepsTheOrder() {
        Report report = Sweep.of("batch_size=1,5", "dropout=0,0.2", "repeats=5").report(StatisticsTest::scored);

        assertThat(report.comparisons().stream().mapToDouble(Comparison::pHolm).toArray())
                .containsExactly(new double[] {0.0559379175, 0.0559379175}, CLOSE);
        assertThat(report.verdict())
                .startsWith(
                        "At this shared rate, there is no detectable difference in test accuracy between batch size 1 and batch size 5");
    }

    @Test
    void foldsWidenIntervalsAndTests() throws IOException {
        Report report = Sweep.of(
                        "train_file=" + sentences("all.csv", "text"), "batch_size=1,5", "folds=10", "repeats=5")
                .report(StatisticsTest::scored);
        Comparison comparison = report.comparisons().get(0);

        assertThat(report.cells().get(0).score(ScoreKind.TEST).ciLow()).isCloseTo(92.3017362955, CLOSE);
        assertThat(comparison.difference().ciHigh()).isCloseTo(0.0122677899, CLOSE);
        assertThat(comparison.p()).isCloseTo(0.0538526866, CLOSE);
        assertThat(report.text()).contains("Nadeau and Bengio");
    }

    @Test
    void aPairWithADivergedSideIsLeftOutAndCounted() {
        Report report = Sweep.of("batch_size=1,35", "repeats=5")
                .report(trial -> trial.repeat() == (batch(trial) == 1 ? 0 : 1) ? Sweep.DIVERGED : scored(trial));
        Comparison comparison = report.comparisons().get(0);

        assertThat(comparison.difference().n()).isEqualTo(3);
        assertThat(comparison.divergedPairs()).isEqualTo(2);
        assertThat(comparison.p()).isCloseTo(0.0108995080, CLOSE);
        assertThat(report.verdict()).contains("inconclusive", "training diverged for batch size 1; batch size 35");
        assertThat(report.text()).contains("4 (1 diverged)", "10 trials: 8 done, 2 diverged");
    }

    @Test
    void aCellThatAlwaysDivergedIsNotCalledNoDifferent() {
        Report report = Sweep.of("batch_size=1,15,35", "repeats=5")
                .report(trial -> batch(trial) == 35 ? Sweep.DIVERGED : scored(trial));

        assertThat(report.verdict())
                .startsWith("The comparison is inconclusive at this shared rate: training diverged for batch size 35.");
    }

    @Test
    void oneRepeatHasNoIntervalAndNoTest() {
        Report report = Sweep.of("batch_size=1,35").report(StatisticsTest::scored);

        assertThat(report.text())
                .contains("93.10", "One repeat, so no interval.")
                .doesNotContain("±", "NaN");
        assertThat(report.comparisons().get(0).finding()).isEqualTo(Finding.UNTESTED);
        assertThat(report.verdict()).contains("too few repeats to tell", "raise repeats");
    }

    @Test
    void equalGapsAreNotTakenForCertainty() {
        Report report = Sweep.of("batch_size=1,2", "repeats=3")
                .report(trial -> done(90.1 + trial.repeat() - 0.3 * batch(trial)));

        assertThat(report.comparisons().get(0).p()).isEqualTo(0.25);
    }

    @Test
    void lowerPerplexityIsBetter() throws IOException {
        Path text = Files.writeString(folder.resolve("words.txt"), "the cat sat on the mat\n".repeat(500));
        Report report = Sweep.of("train_file=" + text, "format=text", "batch_size=1,35", "repeats=5")
                .report(StatisticsTest::scored);

        assertThat(report.comparisons().get(0).finding()).isEqualTo(Finding.BETTER);
        assertThat(report.verdict())
                .startsWith("At this shared rate, batch size 1 has worse test perplexity than batch size 35");
        assertThat(report.text()).contains("lower is better");
    }

    @Test
    void withNoBatchSizesItComparesAlongTheFirstAxisButNotAcrossData() throws IOException {
        String files = sentences("a.csv", "one") + "," + sentences("b.csv", "two");
        Report report = Sweep.of("train_file=" + files, "dropout=0.5,0", "momentum=0,0.9", "repeats=2")
                .report(trial -> done(setting(trial, "train_file").endsWith("a.csv") ? 90 : 60));

        assertThat(report.comparisons()).hasSize(4).allSatisfy(comparison -> {
            assertThat(comparison.row()).isEqualTo("0");
            assertThat(comparison.difference().mean()).isZero();
        });
        assertThat(Sweep.of("train_file=" + files, "repeats=2")
                        .report(trial -> done(90))
                        .comparisons())
                .isEmpty();
    }
}
