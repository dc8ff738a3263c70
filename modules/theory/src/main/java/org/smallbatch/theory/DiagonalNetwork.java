package org.smallbatch.theory;

import org.hipparchus.ode.ODEState;
import org.hipparchus.ode.OrdinaryDifferentialEquation;
import org.hipparchus.ode.nonstiff.DormandPrince853Integrator;

/**
 * One coordinate of a diagonal linear network: the weight is w = u^depth, and u is trained from rest on the loss (w -
 * target)²/(2 depth). Coordinates do not interact, so a network is several of these.
 *
 * @param depth the number of layers, at least 1
 * @param initial the weight w at time zero, positive
 * @param target the weight that fits the data, positive
 */
public record DiagonalNetwork(int depth, double initial, double target) {
    private static final double ODE_TOLERANCE = 1e-10;

    public DiagonalNetwork {
        Require.atLeast("depth", depth, 1);
        Require.positive("initial weight", initial);
        Require.positive("target", target);
    }

    /**
     * The weight under heavy-ball descent, after each of the ascending numbers of iterations.
     *
     * @throws NumericalException if the step is not stable
     */
    public double[] descend(HeavyBall descent, int... iterations) {
        Require.ascendingSteps(iterations);
        descent.requireStable(depth * Math.pow(target, 2 - 2.0 / depth));
        double[] weights = new double[iterations.length];
        double u = Math.pow(initial, 1.0 / depth);
        double velocity = 0;
        int done = 0;
        for (int i = 0; i < iterations.length; i++) {
            for (; done < iterations[i]; done++) {
                velocity = descent.nextVelocity(velocity, gradient(u));
                u += descent.step() * velocity;
            }
            weights[i] = power(u, depth);
            if (!Double.isFinite(weights[i])) {
                throw new NumericalException("the descent diverged at depth " + depth + "; lower the step");
            }
        }
        return weights;
    }

    /**
     * The weight under the flow u'' + friction u' + gradient = 0, at each of the ascending times. It is integrated
     * numerically, at a cost that grows with friction times the last time.
     */
    public double[] flow(double friction, double... times) {
        Require.positive("friction", friction);
        var equation = new OrdinaryDifferentialEquation() {
            @Override
            public int getDimension() {
                return 2;
            }

            @Override
            public double[] computeDerivatives(double time, double[] state) {
                return new double[] {state[1], -friction * state[1] - gradient(state[0])};
            }
        };
        var integrator = new DormandPrince853Integrator(0, Double.MAX_VALUE, 1e-14, ODE_TOLERANCE);
        var state = new ODEState(0, new double[] {Math.pow(initial, 1.0 / depth), 0});
        double[] weights = new double[times.length];
        for (int i = 0; i < times.length; i++) {
            Require.nonNegative("time", times[i]);
            Require.that(i == 0 || times[i] >= times[i - 1], "times must be in ascending order");
            // The integrator refuses an interval that is lost in the rounding of its ends.
            if (times[i] - state.getTime() > 2000 * Math.ulp(times[i])) {
                state = integrator.integrate(equation, state, times[i]);
            }
            weights[i] = power(state.getPrimaryState()[0], depth);
        }
        return weights;
    }

    private double gradient(double u) {
        double others = power(u, depth - 1);
        return others * (others * u - target);
    }

    private static double power(double base, int exponent) {
        double product = 1;
        for (int i = 0; i < exponent; i++) {
            product *= base;
        }
        return product;
    }
}
