package org.smallbatch.theory;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;

/** A distribution of the eigenvalues of X'X/n, from a sample or in the limit. It is all that a Bayes risk needs of X. */
public final class Spectrum {
    private static final int QUADRATURE_NODES = 4000;

    /** This far beyond the spectrum, a path has either not begun or has ended. */
    private static final double SEARCH_MARGIN = 1e4;

    private static final int SEARCH_POINTS_PER_DECADE = 20;

    private final double[] eigenvalues;
    private final double[] weights;

    /** p/n. */
    private final double gamma;

    private Spectrum(double[] eigenvalues, double[] weights, double gamma) {
        this.eigenvalues = eigenvalues;
        this.weights = weights;
        this.gamma = gamma;
    }

    /**
     * A method's Bayes estimation risk over ridge's.
     *
     * @param largest the largest ratio along the calibrated path
     * @param plugIn the ratio at the tuning calibrated to ridge's best penalty
     * @param best the method at its own best tuning over ridge at its best
     */
    public record Ratios(double largest, double plugIn, double best) {}

    /** The spectrum of a sample: all p eigenvalues, zeros included, and its number of rows. */
    public static Spectrum of(double[] eigenvalues, int rows) {
        Require.atLeast("the number of eigenvalues", eigenvalues.length, 1);
        Require.atLeast("rows", rows, 1);
        Arrays.stream(eigenvalues).forEach(s -> Require.nonNegative("eigenvalue", s));
        double[] weights = new double[eigenvalues.length];
        Arrays.fill(weights, 1.0 / weights.length);
        return new Spectrum(eigenvalues.clone(), weights, (double) eigenvalues.length / rows);
    }

    /** The limit for independent features of variance 1, as n and p grow with p/n = {@code gamma}. */
    public static Spectrum marchenkoPastur(double gamma) {
        Require.positive("gamma", gamma);
        double root = Math.sqrt(gamma);
        double[] nodes = new double[QUADRATURE_NODES + 1];
        double[] weights = new double[QUADRATURE_NODES + 1];
        weights[0] = Math.max(0, 1 - 1 / gamma);
        // The density has square-root edges, and is smooth as a function of this angle.
        for (int j = 1; j <= QUADRATURE_NODES; j++) {
            double angle = (j - 0.5) * Math.PI / QUADRATURE_NODES;
            nodes[j] = square(1 - root) + 4 * root * square(Math.sin(angle / 2));
            weights[j] = 2 * square(Math.sin(angle)) / (QUADRATURE_NODES * nodes[j]);
        }
        return new Spectrum(nodes, weights, gamma);
    }

    /** The Bayes risk. New rows have covariance I here, so the out-of-sample risk equals the estimation risk. */
    public Risk bayesRisk(Method method, double tuning, Prior prior) {
        double estimation = 0;
        double inSample = 0;
        for (int i = 0; i < eigenvalues.length; i++) {
            double s = eigenvalues[i];
            Factors factors = method.factors(s, tuning);
            double error = prior.signal() * square(factors.residual()) + variance(s, factors, prior);
            estimation += weights[i] * error;
            inSample += weights[i] * s * error;
        }
        return new Risk(estimation, inSample, estimation);
    }

    /** The expected |beta|² of the estimate. */
    public double expectedSquaredNorm(Method method, double tuning, Prior prior) {
        double sum = 0;
        for (int i = 0; i < eigenvalues.length; i++) {
            double s = eigenvalues[i];
            Factors factors = method.factors(s, tuning);
            sum += weights[i] * (prior.signal() * square(s * factors.gain()) + variance(s, factors, prior));
        }
        return sum;
    }

    /** The penalty 1/alpha = noise p/(signal n), at which ridge has the least Bayes risk of any estimator. */
    public double bestPenalty(Prior prior) {
        return prior.noise() * gamma / prior.signal();
    }

    /** A method's Bayes estimation risk at one tuning, over ridge's at the calibrated penalty. */
    public double ratioToRidge(Method method, double tuning, Prior prior) {
        return bayesRisk(method, tuning, prior).estimation()
                / bayesRisk(new Method.Ridge(), method.penaltyAt(tuning), prior).estimation();
    }

    /** Compares whole paths, by a numerical search. It can miss the highest peak of a flow with almost no friction. */
    public Ratios ratiosToRidge(Method method, Prior prior) {
        double best = bestPenalty(prior);
        DoubleUnaryOperator ratio = penalty -> ratioToRidge(method, method.tuningAt(penalty), prior);
        DoubleUnaryOperator negatedRisk =
                penalty -> -bayesRisk(method, method.tuningAt(penalty), prior).estimation();
        DoubleSummaryStatistics scales = DoubleStream.concat(
                        Arrays.stream(eigenvalues).filter(s -> s > 0), DoubleStream.of(best))
                .summaryStatistics();
        double low = lowestPenalty(method, scales.getMin());
        double high = scales.getMax() * SEARCH_MARGIN;
        int points = (int) (SEARCH_POINTS_PER_DECADE * Math.log10(high / low));
        return new Ratios(
                PeakSearch.maximum(ratio, low, high, points),
                ratio.applyAsDouble(best),
                -PeakSearch.maximum(negatedRisk, low, high, points)
                        / bayesRisk(new Method.Ridge(), best, prior).estimation());
    }

    /** Heavy friction slows the flow to the rate s/mu, far behind its calibration. */
    private static double lowestPenalty(Method method, double flattest) {
        double penalty = flattest / SEARCH_MARGIN;
        if (method instanceof Method.MomentumFlow flow) {
            double settled = Math.sqrt(SEARCH_MARGIN) * flow.friction().at(flattest) / flattest;
            return flow.penaltyAt(Math.max(settled, flow.tuningAt(penalty)));
        }
        return penalty;
    }

    private double variance(double s, Factors factors, Prior prior) {
        return prior.noise() * gamma * s * factors.gain() * factors.gain();
    }

    private static double square(double value) {
        return value * value;
    }
}
