package org.smallbatch.theory;

import java.util.function.DoubleBinaryOperator;

/**
 * The suprema over time that the bounds rest on. With z = s t²/2 they depend on the damping ratio alone. The first {@link
 * Theorem} needs {@code bias} and {@code deviation} at most 1.24, and the second needs {@code bayesRisk} below 1.035.
 *
 * @param bias c1 = sup |H| (1 + z), the flow's bias over ridge's
 * @param deviation c2 = sup (1 - H)(1 + z)/z, the flow's standard deviation over ridge's
 * @param bayesRisk c3 = sup (H² + (1 - H)²/z)(1 + z), the flow's Bayes risk over ridge's, where ridge is at its best
 */
public record BoundConstants(double bias, double deviation, double bayesRisk) {
    /** Enough to put ten points on each oscillation near the peak, at the lowest damping allowed. */
    private static final int SEARCH_POINTS = 2000;

    /** The constants at a damping ratio between 0.1 and 1000. */
    public static BoundConstants at(double damping) {
        Require.that(damping >= 0.1 && damping <= 1000, "damping must lie between 0.1 and 1000, not " + damping);
        return new BoundConstants(
                supremum(damping, (h, z) -> Math.abs(h) * (1 + z)),
                supremum(damping, (h, z) -> (1 - h) * (1 + z) / z),
                supremum(damping, (h, z) -> (h * h + (1 - h) * (1 - h) / z) * (1 + z)));
    }

    private static double supremum(double damping, DoubleBinaryOperator ratio) {
        return PeakSearch.maximum(
                t -> ratio.applyAsDouble(Oscillator.factors(1, 2 * damping, t).residual(), t * t / 2),
                1e-2,
                1e6,
                SEARCH_POINTS);
    }
}
