package org.smallbatch.studies;

import static org.smallbatch.studies.Notation.brief;
import static org.smallbatch.studies.Notation.format;

import com.google.common.primitives.Doubles;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.smallbatch.base.InputException;
import org.smallbatch.figures.Csv;
import org.smallbatch.theory.CrossValidation;
import org.smallbatch.theory.Friction;
import org.smallbatch.theory.LeastSquares;
import org.smallbatch.theory.Method;
import org.smallbatch.theory.RegressionData;
import org.smallbatch.theory.Scaling;
import org.smallbatch.theory.Theorem;

/**
 * Fits a method to a user's data, along a path or at the tuning that cross-validation picks.
 *
 * @param tunings stopping times or penalties; with cross-validation, empty for a grid that suits the data
 * @param folds empty for no cross-validation
 * @param seed deals the rows into folds
 */
public record Fit(MethodName name, Friction friction, List<Double> tunings, Units units, OptionalInt folds, long seed) {
    private static final int GRID_POINTS = 100;
    private static final long MOST_COEFFICIENTS = 10_000_000;

    /** Past this or its inverse, the ends of the grid can leave float64. */
    private static final double EXTREME_EIGENVALUE = 1e100;

    /** What is fitted, and what the coefficients multiply. */
    public enum Units {
        AS_GIVEN,
        STANDARDIZED,
        /** Fitted to standardized data, and turned back, with an intercept. */
        RESTORED
    }

    /** The columns at, feature, coefficient; and at, mse, which has rows only after cross-validation. */
    public record Result(Csv coefficients, Csv errors) {}

    public Result run(RegressionFile.Contents contents, Consumer<String> notes) {
        RegressionData data = contents.data();
        requireFeasible(data);
        Optional<Scaling> scaling = units == Units.AS_GIVEN ? Optional.empty() : Optional.of(Scaling.of(data));
        LeastSquares problem =
                LeastSquares.of(scaling.map(known -> known.apply(data)).orElse(data));
        double[] eigenvalues = problem.positiveEigenvalues();
        warnOfLostDirections(data, eigenvalues.length, notes);
        if (name == MethodName.MGF) {
            warnOfFriction(eigenvalues, notes);
        }
        var result = new Result(new Csv(List.of("at", "feature", "coefficient")), new Csv(List.of("at", "mse")));
        double[] path = tunings.isEmpty() ? grid(eigenvalues) : Doubles.toArray(tunings);
        if (folds.isPresent()) {
            path = new double[] {pick(data, path, result.errors(), notes)};
        }
        for (double tuning : path) {
            double[] coefficients = problem.coefficients(name.method(friction), tuning);
            if (units == Units.RESTORED) {
                result.coefficients()
                        .number(tuning)
                        .text("(intercept)")
                        .number(scaling.orElseThrow().intercept(coefficients))
                        .endRow();
                coefficients = scaling.orElseThrow().originalCoefficients(coefficients);
            }
            for (int j = 0; j < coefficients.length; j++) {
                result.coefficients()
                        .number(tuning)
                        .text(contents.features().get(j))
                        .number(coefficients[j])
                        .endRow();
            }
        }
        return result;
    }

    private void requireFeasible(RegressionData data) {
        if (folds.orElse(0) > data.rows()) {
            throw new InputException(format(
                    "--cv %d needs at least that many rows, but the file has %d", folds.getAsInt(), data.rows()));
        }
        if (folds.isEmpty() && (long) tunings.size() * data.columns() > MOST_COEFFICIENTS) {
            throw new InputException(format(
                    "that would print more than the limit of %,d coefficients; give --at fewer values",
                    MOST_COEFFICIENTS));
        }
    }

    private void warnOfLostDirections(RegressionData data, int rank, Consumer<String> notes) {
        int independentRows = units == Units.AS_GIVEN ? data.rows() : data.rows() - 1;
        if (rank < Math.min(independentRows, data.columns())) {
            notes.accept(format(
                    "note: the %d features have rank %d, because some are redundant%s; the fit has no part in the other directions",
                    data.columns(),
                    rank,
                    units == Units.AS_GIVEN
                            ? " or a million times smaller than others (try --standardize)"
                            : " or constant"));
        }
    }

    private void warnOfFriction(double[] eigenvalues, Consumer<String> notes) {
        String unmet = Arrays.stream(Theorem.values())
                .filter(theorem -> !theorem.covers(friction, eigenvalues))
                .map(theorem -> format(
                        "the bound %s %s needs %s",
                        brief(theorem.bound()),
                        theorem == Theorem.ALONG_THE_PATH ? "along the path" : "at the optimum",
                        Notation.dampingRange(theorem)))
                .collect(Collectors.joining(", and "));
        if (!unmet.isEmpty()) {
            notes.accept(format(
                    "warning: --friction %s is outside the range where the risk bounds against ridge hold: on this data "
                            + "mu/(2 sqrt s) is %s, but %s; --friction ratio:1 meets both on any data",
                    brief(friction), Notation.dampingRange(friction, eigenvalues), unmet));
        }
    }

    /** From where the steepest direction has hardly moved to where the flattest is all but fitted. */
    private double[] grid(double[] eigenvalues) {
        if (eigenvalues.length == 0) {
            throw new InputException("every feature is zero or constant, so there is nothing to cross-validate");
        }
        Method method = name.method(friction);
        double flattest = eigenvalues[eigenvalues.length - 1];
        if (flattest < 1 / EXTREME_EIGENVALUE || eigenvalues[0] > EXTREME_EIGENVALUE) {
            throw new InputException("the features are too large or too small to search the path; set --standardize");
        }
        double last = method.tuningAt(flattest / 1000);
        if (name == MethodName.MGF) {
            // Heavy friction slows the flow down to the rate s/mu, far behind its calibration.
            last = Math.max(last, 10 * friction.at(flattest) / flattest);
        }
        return new LogRange(method.tuningAt(1000 * eigenvalues[0]), last).values(GRID_POINTS);
    }

    private double pick(RegressionData data, double[] path, Csv csv, Consumer<String> notes) {
        double[] errors = new CrossValidation(folds.getAsInt(), units != Units.AS_GIVEN, seed)
                .errors(data, name.method(friction), path);
        int best = 0;
        for (int i = 0; i < path.length; i++) {
            csv.number(path[i]).number(errors[i]).endRow();
            best = errors[i] < errors[best] ? i : best;
        }
        notes.accept(format(
                "%d-fold cross-validation picks %s out of %d values, with mean squared error %s",
                folds.getAsInt(), brief(path[best]), path.length, brief(errors[best])));
        if (!tunings.isEmpty()
                && path.length > 1
                && (path[best] == Doubles.min(path) || path[best] == Doubles.max(path))) {
            notes.accept(
                    "note: that is an end of --at, so a better value may lie beyond; leave --at out to search the whole path");
        }
        return path[best];
    }
}
