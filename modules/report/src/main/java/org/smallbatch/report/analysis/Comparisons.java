package org.smallbatch.report.analysis;

import com.google.common.primitives.Doubles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Every cell against the top one of its column, and each column's trend, on one score. They are corrected as one family. */
public final class Comparisons {
    /** A number that a repeat of a cell may have. */
    @FunctionalInterface
    interface Reading {
        OptionalDouble of(CellSummary cell, int repeat);
    }

    private final List<Comparison> all = new ArrayList<>();
    private final List<Trend> trends = new ArrayList<>();

    @SuppressWarnings("IdentityHashMapUsage") // A cell's own hash would walk all its trials.
    private final Map<CellSummary, Comparison> byCell = new IdentityHashMap<>();

    /** @param inTrends the cells that a trend may rest on */
    Comparisons(Grid grid, Reading reading, Predicate<CellSummary> inTrends) {
        for (Column column : grid.columns()) {
            CellSummary reference = column.cells().values().iterator().next();
            column.cells().entrySet().stream()
                    .skip(1)
                    .forEach(row ->
                            all.add(Comparison.paired(column, row.getKey(), row.getValue(), reference, reading)));
            if (grid.byBatchSize()) {
                Trend.of(column, reading, inTrends).ifPresent(trends::add);
            }
        }
        double[] corrected = holmCorrected(
                all.stream().mapToDouble(Comparison::p).toArray(),
                trends.stream()
                        .mapToDouble(trend -> trend.slope().pOfZeroMean())
                        .toArray());
        for (int i = 0; i < all.size(); i++) {
            all.set(i, all.get(i).withHolm(corrected[i]));
        }
        for (int i = 0; i < trends.size(); i++) {
            trends.set(i, trends.get(i).withHolm(corrected[all.size() + i]));
        }
        all.forEach(comparison -> byCell.put(comparison.cell(), comparison));
    }

    /**
     * Holm's (1979) weighted procedure. The pairs weigh as much as the trends, so that many pairs do not drown a trend.
     * With no trend, the k-th smallest of m values of p is multiplied by m - k + 1.
     */
    private static double[] holmCorrected(double[] pairs, double[] trends) {
        double[] p = Doubles.concat(pairs, trends);
        long pairCount = Arrays.stream(pairs).filter(Double::isFinite).count();
        long trendCount = Arrays.stream(trends).filter(Double::isFinite).count();
        IntToDoubleFunction weight = i -> i < pairs.length ? 1 : (double) Math.max(1, pairCount) / trendCount;
        List<Integer> rising = IntStream.range(0, p.length)
                .boxed()
                .filter(i -> !Double.isNaN(p[i]))
                .sorted(Comparator.comparingDouble(i -> p[i] / weight.applyAsDouble(i)))
                .toList();
        double left = rising.stream().mapToDouble(weight::applyAsDouble).sum();
        double floor = 0;
        for (int i : rising) {
            floor = Math.max(floor, Math.min(1, left / weight.applyAsDouble(i) * p[i]));
            left -= weight.applyAsDouble(i);
            p[i] = floor;
        }
        return p;
    }

    public List<Comparison> all() {
        return Collections.unmodifiableList(all);
    }

    public List<Trend> trends() {
        return Collections.unmodifiableList(trends);
    }

    /** Empty for the top cell of a column. */
    public Optional<Comparison> of(CellSummary cell) {
        return Optional.ofNullable(byCell.get(cell));
    }

    public Optional<Trend> trend(Column column) {
        return trends.stream()
                .filter(trend -> trend.column().label().equals(column.label()))
                .findFirst();
    }
}
