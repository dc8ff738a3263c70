package org.smallbatch.report.analysis;

import java.util.Map;

/**
 * Cells that differ only down the side of the table, and have one {@link ScoreBasis}. They are compared with each other, and are one line in a plot.
 *
 * @param label what sets it apart, such as "dropout 0.2"; empty if it is the only one
 * @param cells by row, from the top; an excluded cell is absent
 */
public record Column(String label, ScoreBasis basis, Map<String, CellSummary> cells) {
    /** The row that the others are compared with. */
    public String referenceRow() {
        return cells.keySet().iterator().next();
    }

    /** NaN if no cell has a score. */
    public double bestMean(ScoreKind split) {
        return cells.values().stream()
                .mapToDouble(cell -> cell.score(split).mean())
                .filter(mean -> !Double.isNaN(mean))
                .reduce((best, mean) -> basis.metric().beats(mean, best) ? mean : best)
                .orElse(Double.NaN);
    }
}
