package org.smallbatch.figures.chart;

import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Area;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.util.List;

/**
 * A heat map behind a chart, on linear axes. Its bands run from a tint of colour 0, below the first cut, through white
 * to a tint of colour 1, above the last. One cut draws a decision boundary.
 *
 * @param values [rows, columns]: the value at the middle of each tile; row 0 is at the low end of y
 * @param cuts the values at which the shade changes, ascending
 * @param labels the legend's name for each band, so one more than there are cuts; or none
 */
public record Regions(
        AxisScale.Limits x, AxisScale.Limits y, double[][] values, List<Double> cuts, List<String> labels) {
    public Regions {
        cuts = List.copyOf(cuts);
        labels = List.copyOf(labels);
    }

    /** One outline for all the tiles at or above a cut, which is far smaller in a file than a square for each. */
    Shape atLeast(double cut) {
        var runs = new Path2D.Double();
        int columns = values[0].length;
        for (int row = 0; row < values.length; row++) {
            int start = 0;
            for (int column = 0; column <= columns; column++) {
                boolean inside = column < columns && values[row][column] >= cut;
                if (!inside) {
                    if (column > start) {
                        runs.append(new Rectangle2D.Double(start, row, column - start, 1), false);
                    }
                    start = column + 1;
                }
            }
        }
        var toData = AffineTransform.getTranslateInstance(x.low(), y.low());
        toData.scale((x.high() - x.low()) / columns, (y.high() - y.low()) / values.length);
        return toData.createTransformedShape(new Area(runs));
    }
}
