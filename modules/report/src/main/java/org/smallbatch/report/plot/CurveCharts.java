package org.smallbatch.report.plot;

import com.google.common.math.Quantiles;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.smallbatch.figures.chart.AxisScale;
import org.smallbatch.figures.chart.Chart;
import org.smallbatch.figures.chart.Point;
import org.smallbatch.figures.chart.Series;
import org.smallbatch.report.analysis.Analysis;
import org.smallbatch.report.analysis.Column;
import org.smallbatch.report.analysis.Grid;
import org.smallbatch.report.analysis.Wording;
import org.smallbatch.trainer.result.Evaluation;
import org.smallbatch.trainer.settings.Metric;

/** One column's learning curves: a line for each row, the mean of its finished repeats as far as all of them ran. */
final class CurveCharts {
    private static final int MOST_POINTS = 200;

    private final Grid grid;
    private final Column column;
    private final Map<String, List<List<Evaluation>>> repeatsByRow = new LinkedHashMap<>();

    CurveCharts(Analysis analysis, Column column) {
        this.grid = analysis.grid();
        this.column = column;
        var rows = List.copyOf(column.cells().entrySet());
        evenly(rows.size(), Series.COLOURS)
                .mapToObj(rows::get)
                .forEach(row -> repeatsByRow.put(
                        row.getKey(),
                        row.getValue().finished().stream()
                                .map(repeat -> analysis.results()
                                        .curves()
                                        .apply(repeat.pick().trial().id()))
                                .filter(curve -> !curve.isEmpty())
                                .toList()));
    }

    Chart byExamples() {
        return dev(examples(), AxisScale.linear(examples() + " trained on"), Evaluation::examples);
    }

    Chart bySteps() {
        return dev("steps", AxisScale.log("steps (log scale)"), Evaluation::step);
    }

    Chart bySeconds() {
        return dev("seconds", AxisScale.linear("seconds in SGD steps"), Evaluation::seconds);
    }

    Chart trainLoss() {
        return new Chart(
                titled("Training loss by " + examples()),
                AxisScale.linear(examples() + " trained on"),
                AxisScale.log("loss (log scale)"),
                lines(Evaluation::examples, Evaluation::trainLoss));
    }

    private String examples() {
        return column.basis().metric() == Metric.PERPLEXITY ? "tokens" : "examples";
    }

    private Chart dev(String by, AxisScale x, ToDoubleFunction<Evaluation> progress) {
        Metric metric = column.basis().metric();
        // Perplexity starts many times higher than it ends.
        AxisScale y = metric == Metric.PERPLEXITY
                ? AxisScale.log("perplexity (log scale)")
                : AxisScale.percent(Wording.metricWithUnit(metric));
        return new Chart(titled("Dev " + Wording.metric(metric) + " by " + by), x, y, lines(progress, Evaluation::dev));
    }

    private String titled(String topic) {
        return topic + (column.label().isEmpty() ? "" : ": " + column.label());
    }

    private List<Series> lines(ToDoubleFunction<Evaluation> x, ToDoubleFunction<Evaluation> y) {
        List<Series> lines = new ArrayList<>();
        int colour = 0;
        for (var row : repeatsByRow.entrySet()) {
            List<List<Evaluation>> repeats = row.getValue();
            int shared = repeats.stream().mapToInt(List::size).min().orElse(0);
            if (shared > 0) {
                List<Point> points = evenly(shared, MOST_POINTS)
                        .mapToObj(i -> point(repeats, i, x, y))
                        .toList();
                lines.add(new Series(grid.rowName(row.getKey()), Series.Style.LINE, colour, points));
            }
            colour++;
        }
        return lines;
    }

    /** The median along x, because a sweep's first trials are slow until the JVM has compiled the engine. */
    private static Point point(
            List<List<Evaluation>> repeats,
            int evaluation,
            ToDoubleFunction<Evaluation> x,
            ToDoubleFunction<Evaluation> y) {
        List<Evaluation> at =
                repeats.stream().map(curve -> curve.get(evaluation)).toList();
        return new Point(
                Quantiles.median().computeInPlace(at.stream().mapToDouble(x).toArray()),
                at.stream().mapToDouble(y).average().orElseThrow());
    }

    /** At most so many indices below {@code size}, with the first and the last among them. */
    private static IntStream evenly(int size, int most) {
        return size <= most
                ? IntStream.range(0, size)
                : IntStream.range(0, most).map(i -> (int) Math.round(i * (size - 1.0) / (most - 1)));
    }
}
