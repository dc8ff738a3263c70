package org.smallbatch.report.analysis;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Collectors;
import org.smallbatch.base.Phrases;
import org.smallbatch.figures.Summary;
import org.smallbatch.report.analysis.Comparison.Finding;
import org.smallbatch.trainer.settings.Metric;

/** The result in one sentence. */
final class Verdict {
    private final Grid grid;
    private final List<CellSummary> cells;
    private final List<Comparison> comparisons;
    private final List<Comparison> tested;
    private final List<Mismatch> mismatches;
    private final List<Metric> metrics;

    private Verdict(Grid grid, List<CellSummary> cells, List<Comparison> comparisons, List<Mismatch> mismatches) {
        this.grid = grid;
        this.cells = cells;
        this.comparisons = comparisons;
        this.mismatches = mismatches;
        this.tested = comparisons.stream()
                .filter(comparison -> comparison.finding() != Finding.UNTESTED)
                .toList();
        this.metrics = cells.stream().map(CellSummary::metric).distinct().toList();
    }

    static String of(Grid grid, List<CellSummary> cells, List<Comparison> comparisons, List<Mismatch> mismatches) {
        boolean unfinished = cells.stream().anyMatch(cell -> cell.missing() + cell.failed() > 0);
        String clause = new Verdict(grid, cells, comparisons, mismatches).clause();
        return Wording.capitalised((unfinished ? "so far, " : "") + clause) + ".";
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
        return (tested.stream().anyMatch(Comparison::detected) ? differences() : noDifference()) + leftOut();
    }

    private String noDifference() {
        double least = tested.stream().mapToDouble(Comparison::pHolm).min().orElseThrow();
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
