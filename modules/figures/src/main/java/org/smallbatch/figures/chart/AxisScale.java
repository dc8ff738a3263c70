package org.smallbatch.figures.chart;

import java.util.List;
import java.util.Optional;

/**
 * One axis of a chart.
 *
 * @param ticks the labelled places; empty for round numbers
 * @param limits what is shown; empty to fit the data
 * @param percent whether fitting the data stops at 0 and at 100
 */
public record AxisScale(String label, boolean logarithmic, List<Tick> ticks, Optional<Limits> limits, boolean percent) {
    public record Tick(double value, String label) {}

    public record Limits(double low, double high) {}

    public AxisScale {
        ticks = List.copyOf(ticks);
    }

    public static AxisScale linear(String label) {
        return new AxisScale(label, false, List.of(), Optional.empty(), false);
    }

    public static AxisScale percent(String label) {
        return new AxisScale(label, false, List.of(), Optional.empty(), true);
    }

    public static AxisScale log(String label) {
        return new AxisScale(label, true, List.of(), Optional.empty(), false);
    }

    public AxisScale withTicks(List<Tick> ticks) {
        return new AxisScale(label, logarithmic, ticks, limits, percent);
    }

    public AxisScale between(double low, double high) {
        return new AxisScale(label, logarithmic, ticks, Optional.of(new Limits(low, high)), percent);
    }

    /** Where a value lies along the axis; NaN if it cannot be shown. */
    double position(double value) {
        double position = logarithmic ? Math.log10(value) : value;
        return Double.isFinite(position) ? position : Double.NaN;
    }
}
