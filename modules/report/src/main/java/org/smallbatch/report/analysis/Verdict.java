package org.smallbatch.report.analysis;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.smallbatch.base.Phrases;
import org.smallbatch.figures.Summary;
import org.smallbatch.report.analysis.Comparison.Finding;
import org.smallbatch.trainer.plan.RateChoice;
import org.smallbatch.trainer.settings.KnownSettings;
import org.smallbatch.trainer.settings.Metric;
import org.smallbatch.trainer.settings.RateScaling;

/** The result, in as few sentences as its own checks allow. */
final class Verdict {
    private final Grid grid;
    private final List<CellSummary> cells;
    private final List<Comparison> comparisons;
    private final List<Comparison> tested;
    private final List<Mismatch> mismatches;
    private final List<Metric> metrics;
    private final List<Trend> trends;

    private Verdict(Grid grid, List<CellSummary> cells, Comparisons all, Doubts doubts, List<Mismatch> mismatches) {
        this.grid = grid;
        this.trends = all.trends().stream()
                .filter(trend -> !Double.isNaN(trend.pHolm()))
                .toList();
        this.cells = cells;
        this.comparisons = all.all().stream().filter(doubts::isSound).toList();
        this.mismatches = mismatches;
        this.tested = comparisons.stream()
                .filter(comparison -> comparison.finding() != Finding.UNTESTED)
                .toList();
        this.metrics = cells.stream().map(CellSummary::metric).distinct().toList();
    }

    /** @param steps the comparisons of steps, where every cell stops at a dev score */
    static String of(
            Grid grid,
            List<CellSummary> cells,
            Comparisons scores,
            Optional<Comparisons> steps,
            Doubts doubts,
            List<Mismatch> mismatches) {
        var verdict = new Verdict(grid, cells, steps.orElse(scores), doubts, mismatches);
        String soFar = cells.stream().anyMatch(cell -> cell.missing() + cell.failed() > 0) ? "so far, " : "";
        boolean anyFinished = cells.stream().anyMatch(cell -> !cell.finished().isEmpty());
        if (anyFinished && !doubts.isEmpty() && !verdict.detects()) {
            return Wording.capitalised(soFar + "the comparison is inconclusive" + verdict.sharedRate(" at ", "") + ": "
                    + doubts.reasons() + ".");
        }
        String clause = steps.isPresent() && anyFinished && !verdict.comparisons.isEmpty()
                ? TargetVerdict.clause(grid, cells, verdict.comparisons)
                : verdict.clause();
        String rate = verdict.tested.isEmpty() ? "" : verdict.sharedRate("at ", ", ");
        return Wording.capitalised(soFar + rate + clause) + "."
                + (anyFinished && !doubts.isEmpty() ? " The rest is inconclusive: " + doubts.reasons() + "." : "");
    }

    private boolean detects() {
        return tested.stream().anyMatch(Comparison::detected) || trends.stream().anyMatch(Trend::detected);
    }

    /** Empty where each batch size or optimizer chose its rate. */
    private String sharedRate(String before, String after) {
        List<CellSummary> shared = cells.stream()
                .filter(cell -> cell.cell().rateChoice() == RateChoice.SHARED)
                .toList();
        if (shared.isEmpty() || !(grid.byBatchSize() || grid.side().equals(KnownSettings.OPTIMIZER.name()))) {
            return "";
        }
        boolean one = shared.size() == cells.size()
                && shared.stream().allMatch(cell -> cell.settings().get(KnownSettings.LR_SCALING) == RateScaling.NONE)
                && grid.columns().stream()
                        .allMatch(column -> column.cells().values().stream()
                                        .map(cell -> cell.settings().get(KnownSettings.LEARNING_RATE))
                                        .distinct()
                                        .count()
                                == 1);
        return before
                + (one
                        ? "this shared rate"
                        : shared.size() == cells.size() ? "these untuned rates" : "these rates, not all of them tuned")
                + after;
    }

    private String clause() {
        if (cells.stream().allMatch(cell -> cell.finished().isEmpty())) {
            return cells.stream().anyMatch(cell -> cell.diverged() > 0)
                    ? "there is no score, because training diverged"
                    : "there is no finished repeat to score";
        }
        if (cells.size() == 1) {
            Summary test = cells.get(0).score(ScoreKind.TEST);
            return "the " + score() + " is " + Wording.mean(test) + " over " + Phrases.count(test.n(), "repeat");
        }
        if (trends.stream().anyMatch(Trend::detected)) {
            return trend()
                    + (tested.stream().anyMatch(Comparison::detected) ? ". " + Wording.capitalised(differences()) : "")
                    + leftOut();
        }
        if (comparisons.isEmpty()) {
            return "nothing is compared, because "
                    + (mismatches.isEmpty()
                            ? "no two cells differ in just one setting"
                            : mismatches.stream().map(Mismatch::clause).collect(Collectors.joining(", and ")));
        }
        if (tested.isEmpty()) {
            boolean complete = cells.stream().allMatch(cell -> cell.missing() + cell.failed() + cell.diverged() == 0);
            return "there are too few repeats to tell whether " + grid.sideLabel()
                    + " matters: a test needs two that both sides finished"
                    + (complete ? ", so raise repeats" : leftOut());
        }
        return (tested.stream().anyMatch(Comparison::detected) ? differences() : noDifference())
                + leftOut()
                + (detects() ? "" : stillPossible());
    }

    private String trend() {
        List<Trend> found = trends.stream().filter(Trend::detected).toList();
        Trend surest = Collections.min(found, Comparator.comparingDouble(Trend::pHolm));
        String where =
                grid.columns().size() == 1 ? "" : " for " + surest.column().label();
        String others = grid.columns().size() == 1 || found.size() == 1
                ? ""
                : ", and " + Phrases.count(found.size() - 1, "other column") + (found.size() == 2 ? " has" : " have")
                        + " a trend too";
        return "test %s %s by %s points each time the batch size doubles%s (%s)%s"
                .formatted(
                        Wording.metric(surest.column().basis().metric()),
                        surest.slope().mean() < 0 ? "falls" : "rises",
                        Wording.score(Math.abs(surest.slope().mean())) + " ± "
                                + Wording.score(surest.slope().margin()),
                        where,
                        Wording.p(surest.pHolm()),
                        others);
    }

    /** The furthest end of any interval. Gaps in different units have no common size. */
    private String stillPossible() {
        Comparison widest = Collections.max(
                tested,
                Comparator.comparingDouble(gap ->
                        Math.abs(gap.difference().mean()) + gap.difference().margin()));
        Summary gap = widest.difference();
        if (size(tested).isEmpty() || gap.margin() == 0) {
            return "";
        }
        String remedy = gap.repeatsToHalveMargin().stream()
                .mapToObj(repeats -> "about " + Phrases.count(repeats, "repeat") + " would halve that")
                .findAny()
                .orElse("under these folds no number of repeats would halve that, but more data would");
        return ". A gap of up to " + Wording.score(Math.abs(gap.mean()) + gap.margin()) + " points is still possible; "
                + remedy;
    }

    private String noDifference() {
        double least = DoubleStream.concat(
                        tested.stream().mapToDouble(Comparison::pHolm),
                        trends.stream().mapToDouble(Trend::pHolm))
                .min()
                .orElseThrow();
        return "there is no detectable difference in %s between %s and %s (%s%s)"
                .formatted(
                        score(),
                        reference(),
                        others(tested),
                        tested.size() > 1 ? "smallest corrected " : "",
                        Wording.p(least));
    }

    private String differences() {
        List<Comparison> won = finding(Finding.WORSE);
        List<Comparison> lost = finding(Finding.BETTER);
        List<Comparison> first = won.isEmpty() ? lost : won;
        String sentence = "%s has %s %s than %s"
                .formatted(reference(), won.isEmpty() ? "worse" : "better", score(), others(comparisons));
        if (comparisons.size() == 1) {
            return sentence + size(first) + " (" + Wording.p(first.get(0).pHolm()) + ")";
        }
        String share = first.size() == comparisons.size() ? "all" : Phrases.number(first.size()) + " of";
        sentence += " in " + share + " " + Phrases.count(comparisons.size(), "comparison") + size(first);
        if (!won.isEmpty() && !lost.isEmpty()) {
            sentence += ", and worse in " + Phrases.number(lost.size()) + size(lost);
        }
        int level = finding(Finding.NO_DETECTABLE_DIFFERENCE).size();
        return sentence + (level == 0 ? "" : ", with no detectable difference in " + Phrases.number(level));
    }

    /** Such as ", by 0.61 to 1.89 points". Gaps in different units have no common size. */
    private String size(List<Comparison> gaps) {
        if (metrics.size() > 1
                || gaps.stream()
                                .map(gap -> gap.column().basis().units())
                                .distinct()
                                .count()
                        > 1) {
            return "";
        }
        DoubleSummaryStatistics sizes = gaps.stream()
                .mapToDouble(gap -> Math.abs(gap.difference().mean()))
                .summaryStatistics();
        String least = Wording.score(sizes.getMin());
        String most = Wording.score(sizes.getMax());
        return ", by " + (least.equals(most) ? most : least + " to " + most) + " points";
    }

    private String leftOut() {
        List<String> parts = new ArrayList<>();
        int untested = comparisons.size() - tested.size();
        if (untested > 0 && !tested.isEmpty()) {
            parts.add(Phrases.count(untested, "comparison") + " had too few pairs to test");
        }
        int diverged = comparisons.stream().mapToInt(Comparison::divergedPairs).sum();
        if (diverged > 0) {
            parts.add("divergence left out " + Phrases.count(diverged, "pair"));
        }
        return parts.isEmpty() ? "" : "; " + String.join(", and ", parts);
    }

    private List<Comparison> finding(Finding finding) {
        return tested.stream()
                .filter(comparison -> comparison.finding() == finding)
                .toList();
    }

    private String score() {
        return "test " + (metrics.size() == 1 ? Wording.metric(metrics.get(0)) : "scores");
    }

    private String reference() {
        return quotedIfVariant(grid.referenceName(grid.columns()));
    }

    private String others(List<Comparison> among) {
        List<String> rows = among.stream().map(Comparison::row).distinct().toList();
        if (rows.size() == 1) {
            return quotedIfVariant(grid.rowName(rows.get(0)));
        }
        return grid.byBatchSize() ? "larger batches" : "the others";
    }

    /** A variant's name is the user's own words, which would run into the sentence. */
    private String quotedIfVariant(String name) {
        return grid.rows().contains(name) ? "“" + name + "”" : name;
    }
}
