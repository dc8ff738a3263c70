package org.smallbatch.report.analysis;

import java.util.Comparator;
import java.util.List;
import org.smallbatch.base.Phrases;

/** The verdict where every cell stops at one dev score, so that what differs is the steps to get there. */
final class TargetVerdict {
    private TargetVerdict() {}

    /** @param comparisons of the logarithms of the steps */
    static String clause(Grid grid, List<CellSummary> cells, List<Comparison> comparisons) {
        int missed = cells.stream()
                .mapToInt(cell -> cell.finished().size() - cell.reached())
                .sum();
        if (cells.stream().allMatch(cell -> cell.reached() == 0)) {
            return "no repeat reached the target on dev, so there are no steps to compare; lower stop_at_dev, or raise the budget";
        }
        String leftOut = missed == 0
                ? ""
                : "; " + Phrases.count(missed, "repeat") + " never reached it, and " + (missed == 1 ? "is" : "are")
                        + " left out";
        List<Comparison> tested =
                comparisons.stream().filter(gap -> !Double.isNaN(gap.pHolm())).toList();
        if (tested.isEmpty()) {
            return "there are too few repeats to tell whether " + grid.sideLabel()
                    + " changes the steps to the target: a test needs two in which both sides reached it" + leftOut;
        }
        return tested.stream()
                        .filter(Comparison::detected)
                        .max(Comparator.comparingDouble(
                                gap -> Math.abs(gap.difference().mean())))
                        .map(widest -> "%s reaches the target on dev in %s times %s steps than %s (%s)%s"
                                .formatted(
                                        grid.cellName(widest.row(), widest.column()),
                                        Wording.figure(Math.exp(
                                                Math.abs(widest.difference().mean()))),
                                        widest.difference().mean() < 0 ? "fewer" : "more",
                                        grid.rowName(widest.column().referenceRow()),
                                        Wording.p(widest.pHolm()),
                                        tested.size() == 1
                                                ? ""
                                                : ", the widest gap detected in "
                                                        + Phrases.count(tested.size(), "comparison")))
                        .orElseGet(() ->
                                "there is no detectable difference in the steps to the target on dev; one of up to "
                                        + Wording.figure(Math.exp(tested.stream()
                                                .mapToDouble(gap -> Math.abs(
                                                                gap.difference().mean())
                                                        + gap.difference().margin())
                                                .max()
                                                .orElseThrow()))
                                        + " times is still possible")
                + leftOut;
    }
}
