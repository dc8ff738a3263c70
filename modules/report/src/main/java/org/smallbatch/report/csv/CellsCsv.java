package org.smallbatch.report.csv;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.smallbatch.base.Phrases;
import org.smallbatch.figures.Csv;
import org.smallbatch.figures.Summary;
import org.smallbatch.report.analysis.Analysis;
import org.smallbatch.report.analysis.BaselineScores;
import org.smallbatch.report.analysis.CellSummary;
import org.smallbatch.report.analysis.Comparison;
import org.smallbatch.report.analysis.CriticalBatch;
import org.smallbatch.report.analysis.Overlap;
import org.smallbatch.report.analysis.Published;
import org.smallbatch.report.analysis.ScoreKind;
import org.smallbatch.trainer.plan.Axis;
import org.smallbatch.trainer.result.Baseline;
import org.smallbatch.trainer.result.Splits;
import org.smallbatch.trainer.result.ToTarget;
import org.smallbatch.trainer.settings.KnownSettings;
import org.smallbatch.trainer.settings.Numbers;

/** The files with a row for each cell, which begins with its place on each axis. */
public final class CellsCsv {
    private static final List<String> STATISTICS = List.of("mean", "std", "min", "max", "ci_low", "ci_high");
    private static final List<String> GAP = List.of("mean_difference", "ci_low", "ci_high", "p", "p_holm", "finding");
    private static final List<ScoreKind> AFTER_TEST = List.of(ScoreKind.TRAIN, ScoreKind.DEV, ScoreKind.TEST_LAST);

    private CellsCsv() {}

    /** summary.csv. */
    public static String summary(Analysis analysis) {
        List<String> header = axisNames(analysis);
        header.add("n");
        header.addAll(STATISTICS);
        header.addAll(List.of("diverged", "failed", "missing", "scored_by"));
        AFTER_TEST.forEach(split -> STATISTICS.forEach(statistic -> header.add(split.column() + "_" + statistic)));
        header.addAll(List.of("tuned", "tuned_at_edge"));
        for (ScoreKind split : ScoreKind.values()) {
            header.add("published_" + split.column());
        }
        header.add("test_overlap");
        STATISTICS.forEach(statistic -> header.add("test_without_overlap_" + statistic));
        header.addAll(List.of("reached", "steps_to_target", "examples_to_target", "seconds_to_target"));
        var csv = new Csv(header);
        analysis.cells().forEach(cell -> addSummary(cell, analysis.published().of(cell), csv));
        return csv.toString();
    }

    private static void addSummary(CellSummary cell, Map<ScoreKind, Published.Value> published, Csv csv) {
        cell.cell().coordinates().forEach(csv::text);
        Summary test = cell.score(ScoreKind.TEST);
        csv.number(test.n());
        addStatistics(test, csv);
        csv.number(cell.diverged()).number(cell.failed()).number(cell.missing()).text(Phrases.name(cell.metric()));
        AFTER_TEST.forEach(split -> addStatistics(cell.score(split), csv));
        csv.text(cell.winners().stream()
                .filter(winners -> !winners.wins().isEmpty())
                .map(winners -> winners.tuning().setting().name() + ": "
                        + winners.text(Integer.MAX_VALUE).replace('×', 'x'))
                .collect(Collectors.joining("; ")));
        csv.text(
                cell.winners().isEmpty()
                        ? ""
                        : String.valueOf(cell.winners().stream().anyMatch(winners -> winners.atEdge() > 0)));
        for (ScoreKind split : ScoreKind.values()) {
            csv.number(Optional.ofNullable(published.get(split))
                    .map(Published.Value::mean)
                    .orElse(Double.NaN));
        }
        csv.number(
                cell.sizes().stream().mapToInt(Splits.Sizes::overlap).average().orElse(Double.NaN));
        addStatistics(Overlap.scoreWithout(cell), csv);
        csv.number(cell.hasTarget() ? cell.reached() : Double.NaN)
                .number(rounded(cell.toTarget(ToTarget::steps)))
                .number(rounded(cell.toTarget(ToTarget::examples)))
                .number(rounded(cell.toTarget(ToTarget::seconds)));
        csv.endRow();
    }

    private static void addStatistics(Summary score, Csv csv) {
        csv.number(score.mean()).number(score.std()).number(score.min()).number(score.max());
        csv.number(score.ciLow()).number(score.ciHigh());
    }

    /** comparisons.csv. */
    public static String comparisons(Analysis analysis) {
        List<String> header = axisNames(analysis);
        header.addAll(List.of("compared", "reference", "n"));
        header.addAll(GAP);
        header.addAll(List.of("diverged_pairs", "missing_pairs", "scored_by"));
        GAP.forEach(name -> header.add(ScoreKind.TEST_LAST.column() + "_" + name));
        var csv = new Csv(header);
        for (Comparison comparison : analysis.comparisons().all()) {
            comparison.cell().cell().coordinates().forEach(csv::text);
            csv.text(analysis.grid().side()).text(comparison.column().referenceRow());
            csv.number(comparison.difference().n());
            addGap(comparison, csv);
            csv.number(comparison.divergedPairs()).number(comparison.missingPairs());
            csv.text(Phrases.name(comparison.cell().metric()));
            addGap(analysis.lastComparisons().of(comparison.cell()).orElseThrow(), csv);
            csv.endRow();
        }
        return csv.toString();
    }

    private static void addGap(Comparison comparison, Csv csv) {
        csv.interval(comparison.difference());
        csv.number(comparison.p()).number(comparison.pHolm()).text(Phrases.name(comparison.finding()));
    }

    /** A mean of logarithms gives 99.99999999999997 for 100. */
    private static double rounded(double value) {
        return Double.isFinite(value) ? Numbers.rounded(value) : value;
    }

    /** baselines.csv. */
    public static String baselines(Analysis analysis) {
        List<Integer> axes = axesWhere(
                analysis,
                name -> name.equals(Axis.VARIANT)
                        ? analysis.baselines().stream()
                                .anyMatch(baseline -> baseline.cells().stream()
                                                .map(cell -> cell.cell().variant())
                                                .distinct()
                                                .count()
                                        < analysis.cells().stream()
                                                .map(cell -> cell.cell().variant())
                                                .distinct()
                                                .count())
                        : Baseline.SETTINGS.contains(KnownSettings.named(name)));
        var csv = new Csv(Stream.concat(
                        Stream.of("baseline", "repeat", "dev", "test"),
                        axes.stream().map(axisNames(analysis)::get))
                .toList());
        for (BaselineScores baseline : analysis.baselines()) {
            for (List<String> place : baseline.cells().stream()
                    .map(cell ->
                            axes.stream().map(cell.cell().coordinates()::get).toList())
                    .distinct()
                    .toList()) {
                for (int repeat = 0; repeat < baseline.repeats().size(); repeat++) {
                    csv.text(baseline.name())
                            .number(repeat)
                            .number(baseline.repeats().get(repeat).dev())
                            .number(baseline.repeats().get(repeat).test());
                    place.forEach(csv::text);
                    csv.endRow();
                }
            }
        }
        return csv.toString();
    }

    /** critical-batch.csv. */
    public static String criticalBatches(Analysis analysis) {
        List<Integer> axes =
                axesWhere(analysis, name -> !name.equals(analysis.grid().side()));
        var csv = new Csv(Stream.concat(
                        axes.stream().map(axisNames(analysis)::get),
                        Stream.of("critical_batch_size", "ci_low", "ci_high", "min_steps", "min_examples", "note"))
                .toList());
        for (var column : analysis.criticalBatches()) {
            CriticalBatch fit = column.getValue();
            axes.forEach(axis -> csv.text(column.getKey()
                    .cells()
                    .values()
                    .iterator()
                    .next()
                    .cell()
                    .coordinates()
                    .get(axis)));
            csv.number(fit.size())
                    .number(fit.low())
                    .number(fit.high())
                    .number(fit.minSteps())
                    .number(fit.minExamples())
                    .text(fit.note())
                    .endRow();
        }
        return csv.toString();
    }

    private static List<Integer> axesWhere(Analysis analysis, Predicate<String> named) {
        List<String> names = axisNames(analysis);
        return IntStream.range(0, names.size())
                .filter(axis -> named.test(names.get(axis)))
                .boxed()
                .toList();
    }

    private static List<String> axisNames(Analysis analysis) {
        return analysis.plan().axes().stream().map(Axis::name).collect(Collectors.toCollection(ArrayList::new));
    }
}
