package org.smallbatch.report.analysis;

import static org.smallbatch.trainer.settings.KnownSettings.LEARNING_RATE;
import static org.smallbatch.trainer.settings.KnownSettings.LR_SCALING;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.smallbatch.base.Phrases;
import org.smallbatch.trainer.result.Improvement;
import org.smallbatch.trainer.result.RunResults;
import org.smallbatch.trainer.settings.KnownSettings;
import org.smallbatch.trainer.settings.Metric;
import org.smallbatch.trainer.settings.RateScaling;

/** What, other than the setting compared, could explain a gap. */
final class Fairness {
    private static final double UNEQUAL_STEPS_RATIO = 1.1;
    private static final double POOR_FIT_POINTS = 3;
    private static final double POOR_FIT_PERPLEXITY_RATIO = 1.2;

    private final Grid grid;
    private final RunResults results;
    private final List<Column> acrossBatchSizes;

    private Fairness(Grid grid, RunResults results) {
        this.grid = grid;
        this.results = results;
        this.acrossBatchSizes = grid.columns().stream()
                .filter(column -> column.cells().values().stream()
                                .map(CellSummary::batchSize)
                                .distinct()
                                .count()
                        > 1)
                .toList();
    }

    static List<String> notes(Grid grid, RunResults results) {
        var checks = new Fairness(grid, results);
        return Stream.of(
                        checks.diverged(),
                        checks.unequalSteps(),
                        checks.unequalExamples(),
                        checks.untunedRate(RateScaling.NONE, "was shared by all batch sizes"),
                        checks.untunedRate(RateScaling.LINEAR, "was scaled with the batch size"),
                        checks.untunedRate(RateScaling.SQRT, "was scaled with the root of the batch size"),
                        checks.unlikeCandidates(),
                        checks.winnersAtEdge(),
                        checks.stillImproving(),
                        checks.poorFit())
                .flatMap(Optional::stream)
                .toList();
    }

    private Optional<String> diverged() {
        return cellsWhere(cell -> cell.diverged() > 0 && !cell.finished().isEmpty())
                .map(names -> "Diverged repeats are left out of the means, which flatters these cells: " + names + ".");
    }

    /** The mean steps of a column's busiest and idlest cells. */
    private record StepRange(Column column, Steps most, Steps fewest) {
        double ratio() {
            return most.mean() / fewest.mean();
        }
    }

    private record Steps(String batchSize, double mean) {
        String text() {
            return Phrases.number(Math.round(mean)) + " at batch size " + batchSize;
        }
    }

    private Optional<String> unequalSteps() {
        List<StepRange> unequal = acrossBatchSizes.stream()
                .filter(column -> column.cells().values().stream()
                        .noneMatch(cell -> cell.settings().has(KnownSettings.STOP_AT_DEV)))
                .flatMap(column -> stepRange(column).stream())
                .filter(range -> range.ratio() > UNEQUAL_STEPS_RATIO)
                .toList();
        return unequal.stream()
                .max(Comparator.comparingDouble(StepRange::ratio))
                .map(widest ->
                        "Batch sizes had unequal steps%s: %s against %s. To give each the same number, set steps."
                                .formatted(
                                        where(unequal.stream()
                                                .map(StepRange::column)
                                                .toList()),
                                        widest.most().text(),
                                        widest.fewest().text()));
    }

    private Optional<String> unequalExamples() {
        List<Column> bySteps = acrossBatchSizes.stream()
                .filter(column -> column.cells().values().stream()
                        .allMatch(cell -> cell.settings().has(KnownSettings.STEPS) && !cell.hasTarget()))
                .toList();
        return bySteps.stream()
                .map(column -> column.cells().values().stream()
                        .flatMap(cell -> cell.finished().stream())
                        .mapToLong(repeat -> repeat.outcome().examples())
                        .summaryStatistics())
                .filter(seen -> seen.getCount() > 0 && seen.getMax() > seen.getMin())
                .findFirst()
                .map(seen ->
                        "Under steps, batch sizes saw unequal examples%s: from %s to %s. To give each the same number, set steps=none and epochs."
                                .formatted(
                                        where(bySteps), Phrases.number(seen.getMin()), Phrases.number(seen.getMax())));
    }

    private static Optional<StepRange> stepRange(Column column) {
        List<Steps> rising = column.cells().values().stream()
                .map(cell -> new Steps(
                        cell.batchSize(),
                        cell.summarise(done -> done.effort().steps()).mean()))
                .filter(steps -> !Double.isNaN(steps.mean()))
                .sorted(Comparator.comparingDouble(Steps::mean))
                .toList();
        return rising.isEmpty()
                ? Optional.empty()
                : Optional.of(new StepRange(column, rising.get(rising.size() - 1), rising.get(0)));
    }

    private Optional<String> untunedRate(RateScaling scaling, String how) {
        List<Column> untuned = acrossBatchSizes.stream()
                .filter(column -> column.cells().values().stream()
                        .anyMatch(cell ->
                                !cell.tunes(LEARNING_RATE) && cell.settings().get(LR_SCALING) == scaling))
                .toList();
        if (untuned.isEmpty()) {
            return Optional.empty();
        }
        boolean oneRate = untuned.stream()
                .allMatch(column -> column.cells().values().stream()
                                .map(cell -> cell.settings().get(LEARNING_RATE))
                                .distinct()
                                .count()
                        == 1);
        return Optional.of(
                "The learning rate was not tuned for each batch size%s: it %s. To give each its best, add tune.learning_rate=auto."
                        .formatted(where(untuned), oneRate ? how : "was set by the experiment"));
    }

    private Optional<String> unlikeCandidates() {
        return cellsWhere(cell -> IntStream.range(0, results.plan().repeats())
                        .anyMatch(repeat -> results.rivals(cell.cell(), repeat).size()
                                < results.asked(cell.cell(), repeat).size()))
                .map(names ->
                        "Tuning left out the values that were scored on other examples, labels or units than its first: "
                                + names + ". To see their scores, sweep the setting.");
    }

    private Optional<String> winnersAtEdge() {
        return cellsWhere(cell -> cell.winners().stream().anyMatch(winners -> winners.atEdge() > 0))
                .map(names ->
                        "A tuned value won at the edge of its range, so a better one may lie beyond: " + names + ".");
    }

    private Optional<String> stillImproving() {
        return cellsWhere(cell -> {
                    List<CellSummary.Finished> repeats = cell.finished();
                    long improving = repeats.stream()
                            .filter(repeat -> Improvement.wasUnderWay(
                                    repeat.pick().trial(),
                                    results.curves().apply(repeat.pick().trial().id())))
                            .count();
                    return improving > 0 && 2 * improving >= repeats.size();
                })
                .map(names -> "Still improving on dev when the budget ended, so a larger budget may change the result: "
                        + names + ".");
    }

    private Optional<String> poorFit() {
        List<String> names = new ArrayList<>();
        for (Column column : grid.columns()) {
            Metric metric = column.basis().metric();
            double best = column.bestMean(ScoreKind.TRAIN);
            column.cells().forEach((row, cell) -> {
                double train = cell.score(ScoreKind.TRAIN).mean();
                if (metric.lowerIsBetter()
                        ? train > best * POOR_FIT_PERPLEXITY_RATIO
                        : train < best - POOR_FIT_POINTS) {
                    names.add("%s (%s against %s)"
                            .formatted(grid.cellName(row, column), Wording.score(train), Wording.score(best)));
                }
            });
        }
        return names.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "Fitted train much less well than the others, so the gap may be one of optimization, not generalization: "
                                + Wording.some(names) + ".");
    }

    private Optional<String> cellsWhere(Predicate<CellSummary> test) {
        List<String> names = new ArrayList<>();
        int cells = 0;
        for (Column column : grid.columns()) {
            cells += column.cells().size();
            column.cells().forEach((row, cell) -> {
                if (test.test(cell)) {
                    names.add(grid.cellName(row, column));
                }
            });
        }
        if (names.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(cells > 1 && names.size() == cells ? "every cell" : Wording.some(names));
    }

    private String where(List<Column> columns) {
        return columns.size() == grid.columns().size()
                ? ""
                : " (" + Wording.some(columns.stream().map(Column::label).toList()) + ")";
    }
}
