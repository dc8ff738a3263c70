package org.smallbatch.report.analysis;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.hipparchus.stat.regression.SimpleRegression;
import org.smallbatch.figures.Summary;

/**
 * How a column's score changes each time that the batch size doubles. Each repeat that finished at every size gives one
 * least-squares slope, so the test is paired.
 */
public record Trend(Column column, Summary slope, double pHolm) {
    /** With two sizes it would be their comparison over again. */
    private static final int FEWEST_SIZES = 3;

    static Optional<Trend> of(Column column, Comparisons.Reading reading, Predicate<CellSummary> counts) {
        List<CellSummary> cells = column.cells().values().stream()
                .filter(counts)
                .filter(cell -> cell.batchRows().isPresent())
                .toList();
        if (cells.stream().map(CellSummary::batchRows).distinct().count() < FEWEST_SIZES) {
            return Optional.empty();
        }
        double[] slopes = IntStream.range(0, cells.get(0).picks().size())
                .filter(repeat ->
                        cells.stream().allMatch(cell -> reading.of(cell, repeat).isPresent()))
                .mapToDouble(repeat -> {
                    var line = new SimpleRegression();
                    cells.forEach(cell -> line.addData(
                            Math.log(cell.batchRows().orElseThrow()) / Math.log(2),
                            reading.of(cell, repeat).getAsDouble()));
                    return line.getSlope();
                })
                .toArray();
        return Optional.of(new Trend(column, Summary.of(slopes, cells.get(0).folds()), Double.NaN));
    }

    Trend withHolm(double corrected) {
        return new Trend(column, slope, corrected);
    }

    public boolean detected() {
        return pHolm < Summary.ALPHA;
    }
}
