package org.smallbatch.report.table;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.smallbatch.figures.Summary;
import org.smallbatch.figures.table.Entry;
import org.smallbatch.figures.table.TextTable;
import org.smallbatch.report.analysis.Analysis;
import org.smallbatch.report.analysis.CellSummary;
import org.smallbatch.report.analysis.Column;
import org.smallbatch.report.analysis.Grid;
import org.smallbatch.report.analysis.Measure;
import org.smallbatch.report.analysis.RateCurve;
import org.smallbatch.report.analysis.Wording;
import org.smallbatch.trainer.result.Baseline;
import org.smallbatch.trainer.result.ToTarget;
import org.smallbatch.trainer.settings.Numbers;

/** The tables of baselines, of rates, and of the way to a target. */
record AnswerTables(Analysis analysis, List<Column> columns, int mostRows) {
    /** A random search gives every trial a rate of its own. */
    private static final int MOST_RATES = 24;

    List<TextTable> baselines() {
        List<List<Entry>> rows = analysis.baselines().stream()
                .limit(mostRows)
                .map(baseline -> List.of(
                        Entry.of(Grid.joined(baseline.name(), baseline.label())),
                        Entry.of(Wording.mean(baseline.score(Baseline::dev))),
                        Entry.of(Wording.mean(baseline.score(Baseline::test)))))
                .toList();
        return rows.isEmpty()
                ? List.of()
                : List.of(new TextTable(
                        "Baselines: " + Grid.metricName(columns),
                        List.of("baseline", "dev", "test"),
                        rows,
                        "Simple models, on the same splits."));
    }

    /** With the rates down the side, since there are more of them than of batch sizes. */
    List<TextTable> rates() {
        List<TextTable> tables = new ArrayList<>();
        for (Column column : columns) {
            Map<String, RateCurve> curves = new LinkedHashMap<>();
            column.cells().entrySet().stream()
                    .limit(mostRows)
                    .forEach(row -> curves.put(
                            analysis.grid().rowName(row.getKey()), RateCurve.of(analysis.results(), row.getValue())));
            curves.values().removeIf(curve -> curve.scores().isEmpty());
            List<List<Entry>> rows = curves.values().stream()
                    .flatMap(curve -> curve.scores().keySet().stream())
                    .distinct()
                    .sorted()
                    .map(rate -> Stream.concat(
                                    Stream.of(Entry.of(Numbers.text(rate))),
                                    curves.values().stream().map(curve -> atRate(curve, rate)))
                            .toList())
                    .toList();
            if (!rows.isEmpty() && rows.size() <= MOST_RATES) {
                tables.add(new TextTable(
                        titled("Dev " + Grid.metricName(List.of(column)) + " by learning rate", column),
                        Stream.concat(Stream.of("rate"), curves.keySet().stream())
                                .toList(),
                        rows,
                        "Means over the repeats that tried each rate."));
            }
        }
        return tables;
    }

    private Entry atRate(RateCurve curve, double rate) {
        Summary dev = curve.at(rate);
        int diverged = curve.divergedAt(rate);
        if (dev.n() == 0) {
            return diverged > 0 ? Entry.of("diverged") : Entry.BLANK;
        }
        return Entry.of(Wording.score(dev.mean()))
                .withDetail(dev.n() < analysis.plan().repeats() ? "n = " + dev.n() : "")
                .withWarning(diverged > 0 ? diverged + " diverged" : "");
    }

    List<TextTable> targets() {
        List<TextTable> tables = new ArrayList<>();
        for (Column column : columns) {
            List<List<Entry>> rows = column.cells().entrySet().stream()
                    .filter(row -> row.getValue().hasTarget())
                    .limit(mostRows)
                    .map(row -> toTarget(row.getKey(), row.getValue()))
                    .toList();
            if (!rows.isEmpty()) {
                tables.add(new TextTable(
                        titled("To the target", column),
                        List.of(analysis.grid().sideLabel(), "reached", "steps", "examples", "seconds"),
                        rows,
                        "Geometric means over the repeats that reached it, each at its quickest rate."));
            }
        }
        return tables;
    }

    private static List<Entry> toTarget(String row, CellSummary cell) {
        return Stream.of(
                        row,
                        cell.reached() + " of " + cell.picks().size(),
                        Wording.figure(cell.toTarget(ToTarget::steps)),
                        Wording.figure(cell.toTarget(ToTarget::examples)),
                        Wording.figure(cell.toTarget(ToTarget::seconds)))
                .map(Entry::of)
                .toList();
    }

    List<TextTable> criticalBatches() {
        var fits = analysis.criticalBatches().stream().limit(mostRows).toList();
        boolean diagnosed = fits.stream().anyMatch(fit -> !Double.isNaN(noiseScale(fit.getKey())));
        int width = diagnosed ? 5 : 4;
        List<List<Entry>> rows = fits.stream()
                .map(fit -> Stream.of(
                                fit.getKey().label().isEmpty()
                                        ? "all"
                                        : fit.getKey().label(),
                                fit.getValue().text(),
                                Wording.figure(fit.getValue().minSteps()),
                                Wording.figure(fit.getValue().minExamples()),
                                Wording.figure(noiseScale(fit.getKey())))
                        .limit(width)
                        .map(Entry::of)
                        .toList())
                .toList();
        String notes = fits.stream()
                .filter(fit -> !fit.getValue().note().isEmpty())
                .map(fit -> " "
                        + Wording.capitalised(
                                Grid.joined(fit.getKey().label(), fit.getValue().note())) + ".")
                .collect(Collectors.joining());
        return rows.isEmpty()
                ? List.of()
                : List.of(new TextTable(
                        "Critical batch size",
                        List.of("cells", "size (95% interval)", "fewest steps", "fewest examples", "noise scale")
                                .subList(0, width),
                        rows,
                        "B in steps = fewest steps × (1 + B / batch size), as McCandlish et al. (2018) define it."
                                + notes));
    }

    /** The geometric mean over its cells and repeats. */
    private static double noiseScale(Column column) {
        return Math.exp(column.cells().values().stream()
                .flatMap(cell -> cell.finished().stream())
                .mapToDouble(repeat -> Math.log(Measure.NOISE_SCALE.of(repeat.outcome())))
                .filter(Double::isFinite)
                .average()
                .orElse(Double.NaN));
    }

    private static String titled(String title, Column column) {
        return title + (column.label().isEmpty() ? "" : ": " + column.label());
    }
}
