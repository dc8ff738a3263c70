package org.smallbatch.figures;

import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.hipparchus.distribution.continuous.TDistribution;
import org.hipparchus.stat.StatUtils;

/**
 * One number over the repeats. What cannot be known is NaN: everything with no values, and the spread with one.
 *
 * @param std the sample standard deviation
 * @param standardError of the mean; under folds, with Nadeau and Bengio's correction
 */
public record Summary(int n, double mean, double std, double min, double max, double standardError) {
    /** The share of intervals that miss, and the level of the tests. */
    public static final double ALPHA = 0.05;

    private static final Map<Integer, Double> CRITICAL_T_BY_FREEDOM = new ConcurrentHashMap<>();

    /** A spread this small beside the mean is the rounding of equal values. */
    private static final double ROUNDING = 1e-9;

    private static final int MOST_REPEATS_FORESEEN = 30;

    /** Of independent values. */
    public static Summary of(DoubleStream values) {
        return of(values.toArray(), Optional.empty());
    }

    /** With {@code folds}, the values come from training sets that overlap, so their mean is less sure than it looks. */
    public static Summary of(double[] values, Optional<Integer> folds) {
        int n = values.length;
        if (n == 0) {
            return new Summary(0, Double.NaN, Double.NaN, Double.NaN, Double.NaN, Double.NaN);
        }
        double std = n == 1 ? Double.NaN : Math.sqrt(StatUtils.variance(values));
        double overlap = folds.map(count -> 1.0 / (count - 1)).orElse(0.0);
        double standardError = std * Math.sqrt(1.0 / n + overlap);
        return new Summary(n, StatUtils.mean(values), std, StatUtils.min(values), StatUtils.max(values), standardError);
    }

    /** Half the width of the 95% t interval. */
    public double margin() {
        if (n < 2) {
            return Double.NaN;
        }
        return standardError
                * CRITICAL_T_BY_FREEDOM.computeIfAbsent(
                        n - 1, freedom -> new TDistribution(freedom).inverseCumulativeProbability(1 - ALPHA / 2));
    }

    /** How many values with this spread would give half the margin. Under folds, none may. */
    public OptionalInt repeatsToHalveMargin() {
        double overlap = Math.pow(standardError / std, 2) - 1.0 / n;
        return IntStream.iterate(n + 1, more -> more <= MOST_REPEATS_FORESEEN * n, more -> more + 1 + more / 20)
                .filter(more -> new Summary(more, mean, std, min, max, std * Math.sqrt(1.0 / more + overlap)).margin()
                        <= margin() / 2)
                .findFirst();
    }

    public double ciLow() {
        return mean - margin();
    }

    public double ciHigh() {
        return mean + margin();
    }

    /** The two-sided p of a t test that the mean is zero. */
    public double pOfZeroMean() {
        if (n < 2 || Double.isNaN(std)) {
            return Double.NaN;
        }
        if (std <= ROUNDING * Math.abs(mean)) {
            // Scores on a small test set tie by chance, and t would call two equal gaps certain. Use the sign test.
            return mean == 0 ? 1 : Math.pow(0.5, n - 1);
        }
        return 2 * new TDistribution(n - 1).cumulativeProbability(-Math.abs(mean / standardError));
    }
}
