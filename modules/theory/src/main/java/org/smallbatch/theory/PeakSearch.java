package org.smallbatch.theory;

import java.util.function.DoubleUnaryOperator;
import org.hipparchus.optim.MaxEval;
import org.hipparchus.optim.nonlinear.scalar.GoalType;
import org.hipparchus.optim.univariate.BrentOptimizer;
import org.hipparchus.optim.univariate.SearchInterval;
import org.hipparchus.optim.univariate.UnivariateObjectiveFunction;

/** Maximizes a function of a time or a penalty. */
final class PeakSearch {
    private PeakSearch() {}

    /** There may be several peaks, so a logarithmic grid picks one and Brent's method climbs it. */
    static double maximum(DoubleUnaryOperator function, double low, double high, int points) {
        double ratio = Math.pow(high / low, 1.0 / (points - 1));
        double best = low;
        double largest = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < points; i++) {
            double point = low * Math.pow(ratio, i);
            double value = function.applyAsDouble(point);
            if (value > largest) {
                best = point;
                largest = value;
            }
        }
        return new BrentOptimizer(1e-9, Double.MIN_NORMAL)
                .optimize(
                        new UnivariateObjectiveFunction(function::applyAsDouble),
                        GoalType.MAXIMIZE,
                        new SearchInterval(best / ratio, best * ratio, best),
                        new MaxEval(1000))
                .getValue();
    }
}
