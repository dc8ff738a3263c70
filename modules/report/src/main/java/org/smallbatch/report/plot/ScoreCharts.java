package org.smallbatch.report.plot;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.smallbatch.figures.Summary;
import org.smallbatch.figures.chart.AxisScale;
import org.smallbatch.figures.chart.Chart;
import org.smallbatch.figures.chart.Point;
import org.smallbatch.figures.chart.Rule;
import org.smallbatch.figures.chart.Series;
import org.smallbatch.figures.chart.Series.Style;
import org.smallbatch.report.analysis.Analysis;
import org.smallbatch.report.analysis.CellSummary;
import org.smallbatch.report.analysis.Column;
import org.smallbatch.report.analysis.Grid;
import org.smallbatch.report.analysis.Measure;
import org.smallbatch.report.analysis.Published;
import org.smallbatch.report.analysis.RateCurve;
import org.smallbatch.report.analysis.ScoreKind;
import org.smallbatch.report.analysis.Wording;
import org.smallbatch.trainer.settings.KnownSettings;
import org.smallbatch.trainer.settings.Metric;

/** Charts against the table's rows, with a line for each of some columns that score the same thing. */
final class ScoreCharts {
    static final int MOST_ROWS = 100;

    /** A line's value in one cell. */
    private record Reading(double value, double low, double high) {
        static final Reading NONE = new Reading(Double.NaN, Double.NaN, Double.NaN);

        static Reading of(Summary summary) {
            return new Reading(summary.mean(), summary.ciLow(), summary.ciHigh());
        }

        static Reading of(Published.Value published) {
            return new Reading(published.mean(), published.low(), published.high());
        }
    }

    private final Analysis analysis;
    private final Grid grid;
    private final List<Column> columns;
    private final SideScale side;

    ScoreCharts(Analysis analysis, List<Column> columns) {
        this.analysis = analysis;
        this.grid = analysis.grid();
        this.columns = columns;
        this.side = new SideScale(
                grid.sideLabel(),
                grid.rows().stream()
                        .filter(row -> columns.stream()
                                .anyMatch(column -> column.cells().containsKey(row)))
                        .limit(MOST_ROWS)
                        .toList());
    }

    Chart score(ScoreKind split) {
        List<Series> series = ours(cell -> Reading.of(cell.score(split)));
        for (int i = 0; i < columns.size(); i++) {
            List<Point> points = points(
                            i,
                            cell -> Optional.ofNullable(
                                            analysis.published().of(cell).get(split))
                                    .map(Reading::of)
                                    .orElse(Reading.NONE))
                    .stream()
                    .filter(point -> !Double.isNaN(point.y()))
                    .toList();
            if (!points.isEmpty()) {
                series.add(new Series(
                        Grid.joined(columns.get(i).label(), "published"), Style.DASHED_AND_MARKERS, i, points));
            }
        }
        if (columns.size() == 1 && series.size() == 2 && series.get(0).label().isEmpty()) {
            series.set(
                    0,
                    new Series("ours", series.get(0).style(), 0, series.get(0).points()));
        }
        String metric = Wording.metric(columns.get(0).basis().metric());
        String title = split == ScoreKind.TEST_LAST
                ? "test " + metric + " of the final weights"
                : split.label() + " " + metric;
        return chart(title, scoreAxis(columns.get(0).basis().metric()), series);
    }

    static AxisScale scoreAxis(Metric metric) {
        return metric.lowerIsBetter()
                ? AxisScale.linear(Wording.metricWithUnit(metric))
                : AxisScale.percent(Wording.metricWithUnit(metric));
    }

    /** The geometric mean of the rates that the repeats chose, and their range. */
    Chart bestRate() {
        return chart("best learning rate", AxisScale.log("rate (log scale)"), ours(cell -> {
            Summary logs = Summary.of(RateCurve.chosen(analysis.results(), cell).map(Math::log));
            return new Reading(Math.exp(logs.mean()), Math.exp(logs.min()), Math.exp(logs.max()));
        }));
    }

    Chart gap() {
        List<Series> series = ours(cell -> analysis.comparisons()
                .of(cell)
                .map(comparison -> Reading.of(comparison.difference()))
                .orElse(cell.finished().isEmpty() ? Reading.NONE : new Reading(0, Double.NaN, Double.NaN)));
        var metric = columns.get(0).basis().metric();
        String unit = metric.lowerIsBetter() ? "difference (lower is better)" : "difference (points)";
        return chart(
                        "gap to " + grid.referenceName(columns) + " in test " + Wording.metric(metric),
                        AxisScale.linear(unit),
                        series)
                .withRules(Rule.atY(0, ""));
    }

    /** A ratio whose divisor may be near zero, so one repeat can be a hundred times another. */
    Chart noiseScale() {
        List<Series> series = ours(cell -> {
            Summary logs = cell.summarise(done -> Math.log(Measure.NOISE_SCALE.of(done)));
            return new Reading(Math.exp(logs.mean()), Math.exp(logs.ciLow()), Math.exp(logs.ciHigh()));
        });
        return chart(Measure.NOISE_SCALE.label(), AxisScale.log("geometric mean (log scale)"), series);
    }

    Chart measure(Measure measure) {
        return chart(
                measure.label(),
                AxisScale.linear(measure.label()),
                ours(cell -> Reading.of(cell.summarise(measure::of))));
    }

    private Chart chart(String title, AxisScale y, List<Series> series) {
        String data = columns.stream()
                .flatMap(column -> column.cells().values().stream())
                .flatMap(cell -> cell.settings().text(KnownSettings.DATASET).stream())
                .distinct()
                .collect(Collectors.joining(", "));
        return new Chart(Wording.capitalised(title) + (data.isEmpty() ? "" : ": " + data), side.scale(), y, series);
    }

    private List<Series> ours(Function<CellSummary, Reading> reading) {
        List<Series> series = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            series.add(new Series(
                    columns.get(i).label(),
                    side.numeric() ? Style.LINE_AND_MARKERS : Style.MARKERS,
                    i,
                    points(i, reading)));
        }
        return series;
    }

    private List<Point> points(int column, Function<CellSummary, Reading> reading) {
        double aside = SideScale.dodge(column, columns.size());
        return columns.get(column).cells().entrySet().stream()
                .map(row -> {
                    Reading at = reading.apply(row.getValue());
                    return new Point(side.place(row.getKey()) + aside, at.value(), at.low(), at.high());
                })
                .filter(point -> !Double.isNaN(point.x()))
                .sorted(Comparator.comparingDouble(Point::x))
                .toList();
    }
}
