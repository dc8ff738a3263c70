package org.smallbatch.report.analysis;

import com.google.common.primitives.Doubles;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.hipparchus.distribution.continuous.FDistribution;
import org.hipparchus.stat.StatUtils;
import org.smallbatch.base.Phrases;
import org.smallbatch.figures.Summary;
import org.smallbatch.trainer.result.ToTarget;

/**
 * B in steps = minSteps * (1 + B / batch size), fitted on the logarithm of the steps to the target (McCandlish et al.
 * 2018). What is not known is NaN: all of it with too few sizes, and all but one end where they do not bracket it.
 *
 * @param low of the 95% profile interval, as is high
 * @param minExamples what the smallest batches would take
 */
public record CriticalBatch(double size, double low, double high, double minSteps, double minExamples, String note) {
    private static final int FEWEST_SIZES = 3;

    /** Candidates lie this factor apart, up to {@link #REACH} times beyond the sizes tried. */
    private static final double RESOLUTION = 1.002;

    private static final double REACH = 1000;

    /** Empty unless the column has a target. A size counts only if every repeat reached it, or the lucky ones would speak for all. */
    static Optional<CriticalBatch> of(Column column) {
        List<CellSummary> aimed = column.cells().values().stream()
                .filter(cell -> cell.hasTarget() && cell.batchRows().isPresent())
                .toList();
        if (aimed.size() < 2) {
            return Optional.empty();
        }
        int[] ended = IntStream.range(0, aimed.get(0).picks().size())
                .filter(repeat -> aimed.stream()
                        .allMatch(cell -> cell.picks()
                                .get(repeat)
                                .filter(pick -> !pick.failed())
                                .isPresent()))
                .toArray();
        List<CellSummary> cells = aimed.stream()
                .filter(cell -> ended.length > 0
                        && Arrays.stream(ended)
                                .allMatch(repeat -> cell.toTarget().get(repeat).isPresent()))
                .toList();
        String leftOut = cells.size() == aimed.size()
                ? ""
                : Phrases.count(aimed.size() - cells.size(), "batch size")
                        + " did not reach the target in every repeat";
        if (cells.stream().map(CellSummary::batchRows).distinct().count() < FEWEST_SIZES) {
            return Optional.of(new CriticalBatch(
                    Double.NaN,
                    Double.NaN,
                    Double.NaN,
                    Double.NaN,
                    Double.NaN,
                    Grid.joined("a fit needs three batch sizes", leftOut)));
        }
        double[] sizes = cells.stream()
                .mapToDouble(cell -> cell.batchRows().orElseThrow())
                .toArray();
        double[][] steps = Arrays.stream(ended)
                .mapToObj(repeat -> cells.stream()
                        .mapToDouble(cell ->
                                cell.toTarget().get(repeat).orElseThrow().steps())
                        .toArray())
                .toArray(double[][]::new);
        double examplesPerRow =
                cells.get(0).toTarget(ToTarget::examples) / cells.get(0).toTarget(ToTarget::steps) / sizes[0];
        CriticalBatch fit = fit(sizes, steps);
        return Optional.of(new CriticalBatch(
                fit.size,
                fit.low,
                fit.high,
                fit.minSteps,
                fit.minExamples * examplesPerRow,
                Grid.joined(fit.note, leftOut)));
    }

    /** @param steps [repeats, sizes]. Each repeat has a minSteps of its own, since it has its own data and first weights */
    static CriticalBatch fit(double[] sizes, double[][] steps) {
        double least = Doubles.min(sizes);
        double most = Doubles.max(sizes);
        double[][] logs = Arrays.stream(steps)
                .map(repeat -> Arrays.stream(repeat).map(Math::log).toArray())
                .toArray(double[][]::new);
        double[] candidates = DoubleStream.iterate(
                        least / REACH, size -> size < most * REACH, size -> size * RESOLUTION)
                .toArray();
        double[] errors = Arrays.stream(candidates)
                .map(size -> Arrays.stream(logs)
                        .mapToDouble(repeat -> StatUtils.populationVariance(logMinSteps(sizes, repeat, size)))
                        .sum())
                .toArray();
        double size = candidates[Doubles.indexOf(errors, Doubles.min(errors))];
        int freedom = steps.length * (sizes.length - 1) - 1;
        double tolerated = Doubles.min(errors)
                * (1 + new FDistribution(1, freedom).inverseCumulativeProbability(1 - Summary.ALPHA) / freedom);
        var interval = IntStream.range(0, errors.length)
                .filter(i -> errors[i] <= tolerated)
                .summaryStatistics();
        double low = interval.getMin() == 0 ? Double.NaN : candidates[interval.getMin()];
        double high = interval.getMax() == errors.length - 1 ? Double.NaN : candidates[interval.getMax()];
        if (size > most) {
            return new CriticalBatch(
                    Double.NaN,
                    Math.min(low, most),
                    Double.NaN,
                    Double.NaN,
                    Double.NaN,
                    "not bracketed, so try larger batches");
        }
        if (size < least) {
            return new CriticalBatch(
                    Double.NaN,
                    Double.NaN,
                    Math.max(high, least),
                    Double.NaN,
                    Double.NaN,
                    "not bracketed, and no larger batch saved many steps");
        }
        double minSteps = Math.exp(Arrays.stream(logs)
                .mapToDouble(repeat -> StatUtils.mean(logMinSteps(sizes, repeat, size)))
                .average()
                .orElseThrow());
        return new CriticalBatch(size, low, high, minSteps, minSteps * size, "");
    }

    private static double[] logMinSteps(double[] sizes, double[] logSteps, double critical) {
        double[] each = new double[sizes.length];
        Arrays.setAll(each, i -> logSteps[i] - Math.log1p(critical / sizes[i]));
        return each;
    }

    /** Such as "24.1 (15.2–40)", or "above 64". */
    public String text() {
        if (!Double.isNaN(size)) {
            return Wording.figure(size) + " (" + (Double.isNaN(low) ? "0" : Wording.figure(low))
                    + (Double.isNaN(high) ? " or more" : "–" + Wording.figure(high)) + ")";
        }
        return !Double.isNaN(low)
                ? "above " + Wording.figure(low)
                : Double.isNaN(high) ? Wording.NOTHING : "below " + Wording.figure(high);
    }
}
