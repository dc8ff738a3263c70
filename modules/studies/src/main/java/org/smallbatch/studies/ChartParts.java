package org.smallbatch.studies;

import static org.smallbatch.studies.Notation.brief;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import org.smallbatch.figures.chart.AxisScale;
import org.smallbatch.figures.chart.Point;

/** Pieces that the studies' charts share. */
final class ChartParts {
    private ChartParts() {}

    static List<Point> curve(double[] xs, DoubleUnaryOperator y) {
        return Arrays.stream(xs).mapToObj(x -> new Point(x, y.applyAsDouble(x))).toList();
    }

    static <T> List<Point> curve(List<T> rows, ToDoubleFunction<T> x, ToDoubleFunction<T> y) {
        return rows.stream()
                .map(row -> new Point(x.applyAsDouble(row), y.applyAsDouble(row)))
                .toList();
    }

    /** A logarithmic axis that is labelled at just these values. */
    static AxisScale logAxis(String label, List<? extends Number> values) {
        return AxisScale.log(label)
                .withTicks(values.stream()
                        .map(value -> new AxisScale.Tick(value.doubleValue(), brief(value.doubleValue())))
                        .toList());
    }

    /** A function of x and y at the middle of each tile of a heat map. */
    static double[][] tiles(AxisScale.Limits x, AxisScale.Limits y, int perSide, DoubleBinaryOperator function) {
        double[][] values = new double[perSide][perSide];
        for (int row = 0; row < perSide; row++) {
            for (int column = 0; column < perSide; column++) {
                values[row][column] = function.applyAsDouble(middle(x, column, perSide), middle(y, row, perSide));
            }
        }
        return values;
    }

    private static double middle(AxisScale.Limits limits, int tile, int tiles) {
        return limits.low() + (limits.high() - limits.low()) * (tile + 0.5) / tiles;
    }
}
