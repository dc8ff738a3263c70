package org.smallbatch.report.plot;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.smallbatch.figures.Summary;
import org.smallbatch.figures.chart.AxisScale;
import org.smallbatch.figures.chart.Chart;
import org.smallbatch.figures.chart.Point;
import org.smallbatch.figures.chart.Rule;
import org.smallbatch.figures.chart.Series;
import org.smallbatch.report.analysis.Analysis;
import org.smallbatch.report.analysis.Column;
import org.smallbatch.report.analysis.RateCurve;
import org.smallbatch.report.analysis.Wording;
import org.smallbatch.trainer.result.ToTarget;
import org.smallbatch.trainer.settings.Metric;

/** A column's charts of the rate, and of the way to a target. */
record SearchCharts(Analysis analysis, Column column) {
    /** A flat line is a batch size that forgives a wrong rate. */
    Chart devByRate() {
        List<Series> series = new ArrayList<>();
        column.cells().entrySet().stream().limit(Series.COLOURS).forEach(row -> {
            RateCurve curve = RateCurve.of(analysis.results(), row.getValue());
            series.add(new Series(
                    analysis.grid().rowName(row.getKey()),
                    Series.Style.LINE_AND_MARKERS,
                    series.size(),
                    curve.scores().keySet().stream()
                            .map(rate -> new Point(rate, curve.at(rate).mean()))
                            .toList()));
        });
        Metric metric = column.basis().metric();
        return new Chart(
                titled("Dev " + Wording.metric(metric) + " by learning rate"),
                AxisScale.log("learning rate (log scale)"),
                ScoreCharts.scoreAxis(metric),
                series);
    }

    /** @param exponent of the batch size, under perfect scaling */
    Chart toTarget(String unit, ToDoubleFunction<ToTarget> cost, double exponent) {
        List<Point> points = new ArrayList<>();
        List<AxisScale.Tick> ticks = new ArrayList<>();
        column.cells()
                .forEach((row, cell) -> cell.batchRows()
                        .filter(size -> analysis.grid().byBatchSize() && cell.reached() > 0)
                        .ifPresent(size -> {
                            Summary logs = cell.logToTarget(cost);
                            points.add(
                                    new Point(size, Math.exp(logs.mean()), Math.exp(logs.min()), Math.exp(logs.max())));
                            ticks.add(new AxisScale.Tick(size, row));
                        }));
        List<Series> series =
                new ArrayList<>(List.of(new Series("measured", Series.Style.LINE_AND_MARKERS, 0, points)));

        series.add(
                0,
                new Series(
                        "perfect scaling",
                        Series.Style.DASHED,
                        Series.GREY,
                        points.stream()
                                .map(at -> new Point(
                                        at.x(),
                                        points.get(0).y()
                                                * Math.pow(
                                                        at.x() / points.get(0).x(), exponent)))
                                .toList()));
        Rule[] critical = analysis.criticalBatches().stream()
                .filter(fit -> fit.getKey().label().equals(column.label())
                        && !Double.isNaN(fit.getValue().size()))
                .map(fit -> Rule.atX(fit.getValue().size(), "critical"))
                .toArray(Rule[]::new);
        return new Chart(
                        titled(Wording.capitalised(unit) + " to the target"),
                        AxisScale.log("batch size (log scale)").withTicks(ticks),
                        AxisScale.log(unit + " (log scale)"),
                        series)
                .withRules(critical);
    }

    private String titled(String title) {
        return title + (column.label().isEmpty() ? "" : ": " + column.label());
    }
}
