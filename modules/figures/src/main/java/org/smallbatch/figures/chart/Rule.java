package org.smallbatch.figures.chart;

/** A dashed reference line across the whole chart. Its label may be empty. */
public record Rule(boolean vertical, double value, String label) {
    public static Rule atX(double x, String label) {
        return new Rule(true, x, label);
    }

    public static Rule atY(double y, String label) {
        return new Rule(false, y, label);
    }
}
