package org.smallbatch.report.plot;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.smallbatch.figures.chart.AxisScale;
import org.smallbatch.trainer.settings.Numbers;

/**
 * The table's rows along a plot's x axis, from 0 to 1. Numbers are placed linearly or by their logarithms, whichever
 * crowds them less. Words, such as the full batch, follow them at even steps.
 */
final class SideScale {
    private static final int CHARACTERS_ACROSS = 50;
    private static final double DODGE = 0.012;

    private final Map<String, Double> places = new HashMap<>();
    private final AxisScale scale;
    private final boolean numeric;

    SideScale(String label, List<String> rows) {
        List<String> numbers =
                rows.stream().filter(row -> Numbers.real(row).isPresent()).toList();
        List<String> words =
                rows.stream().filter(row -> Numbers.real(row).isEmpty()).toList();
        double[] values = numbers.stream()
                .mapToDouble(row -> Numbers.real(row).orElseThrow())
                .toArray();
        double[] linear = spread(values, x -> x);
        double[] logs = spread(values, Math::log);
        boolean logarithmic = leastGap(logs) > leastGap(linear);
        double step = 1.0 / Math.max(1, rows.size() - 1);
        for (int i = 0; i < numbers.size(); i++) {
            places.put(numbers.get(i), (logarithmic ? logs : linear)[i] * step * (numbers.size() - 1));
        }
        for (int i = 0; i < words.size(); i++) {
            places.put(words.get(i), step * (numbers.size() + i));
        }
        numeric = numbers.size() > 1;
        int longest = Math.max(6, CHARACTERS_ACROSS / rows.size());
        double margin = numeric ? 0.08 : step / 2;
        scale = AxisScale.linear(label + (logarithmic ? " (log scale)" : ""))
                .withTicks(rows.stream()
                        .map(row -> new AxisScale.Tick(
                                place(row), numeric ? row : StringUtils.abbreviate(row, "…", longest)))
                        .toList())
                .between(-margin, step * (rows.size() - 1) + margin);
    }

    /** NaN where the transform has no value. */
    private static double[] spread(double[] values, DoubleUnaryOperator transform) {
        double[] moved = Arrays.stream(values).map(transform).toArray();
        var span = Arrays.stream(moved).summaryStatistics();
        return Arrays.stream(moved)
                .map(x -> moved.length == 1 ? 0 : (x - span.getMin()) / (span.getMax() - span.getMin()))
                .toArray();
    }

    private static double leastGap(double[] places) {
        double[] rising = Arrays.stream(places).sorted().toArray();
        return IntStream.range(1, rising.length)
                .mapToDouble(i -> rising[i] - rising[i - 1])
                .min()
                .orElse(1);
    }

    AxisScale scale() {
        return scale;
    }

    /** Whether a line between neighbours means anything. */
    boolean numeric() {
        return numeric;
    }

    double place(String row) {
        return places.getOrDefault(row, Double.NaN);
    }

    /** How far one of several lines is set aside, so that their intervals do not hide each other. */
    static double dodge(int line, int lines) {
        return DODGE * (line - (lines - 1) / 2.0);
    }
}
