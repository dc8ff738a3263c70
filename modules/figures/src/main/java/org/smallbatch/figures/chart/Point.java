package org.smallbatch.figures.chart;

import org.smallbatch.figures.Summary;

/**
 * A value with an interval, whose ends are NaN if it has none. A point that its axes cannot show (not finite, or not
 * positive on a log axis) leaves a gap in its line.
 */
public record Point(double x, double y, double low, double high) {
    public Point(double x, double y) {
        this(x, y, Double.NaN, Double.NaN);
    }

    public static Point of(double x, Summary y) {
        return new Point(x, y.mean(), y.ciLow(), y.ciHigh());
    }
}
