package org.smallbatch.studies;

import static org.smallbatch.studies.Notation.brief;
import static org.smallbatch.studies.Notation.fixed;
import static org.smallbatch.studies.Notation.format;

import com.google.common.primitives.Doubles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import org.smallbatch.figures.Csv;
import org.smallbatch.figures.chart.AxisScale;
import org.smallbatch.figures.chart.Chart;
import org.smallbatch.figures.chart.Rule;
import org.smallbatch.figures.chart.Series;
import org.smallbatch.figures.chart.Series.Style;
import org.smallbatch.studies.Section.DataFile;
import org.smallbatch.studies.Section.Figure;
import org.smallbatch.studies.Section.RoundedTable;
import org.smallbatch.theory.BoundConstants;
import org.smallbatch.theory.Friction;
import org.smallbatch.theory.Method;
import org.smallbatch.theory.Prior;
import org.smallbatch.theory.Spectrum;
import org.smallbatch.theory.Spectrum.Ratios;
import org.smallbatch.theory.Theorem;

/**
 * Where the two theorems hold, and two cases where they fail under the paper's condition.
 *
 * @param friction is tried on each case, beside the friction that makes it a counterexample
 * @param own a further case for that friction
 */
public record BoundsStudy(LogRange dampings, Friction friction, Optional<Case> own) implements Study {
    private static final int POINTS = 241;
    private static final Theorem FIRST = Theorem.ALONG_THE_PATH;
    private static final Theorem SECOND = Theorem.AT_THE_OPTIMUM;
    private static final Trial AGAINST_FIRST = new Trial(new Case(List.of(1.0), 100), Friction.scalar(10));
    private static final double TIME_AGAINST_FIRST = 5;
    private static final Trial AGAINST_SECOND = new Trial(new Case(List.of(1.0, 0.1), 4), Friction.scalar(2.001));

    /** Positive eigenvalues, and the signal-to-noise ratio alpha, whose inverse is ridge's best penalty. */
    public record Case(List<Double> eigenvalues, double alpha) {}

    private record Trial(Case example, Friction friction) {
        double[] eigenvalues() {
            return Doubles.toArray(example.eigenvalues());
        }

        Spectrum spectrum() {
            return Spectrum.of(eigenvalues(), eigenvalues().length);
        }

        Prior prior() {
            return new Prior(example.alpha(), 1);
        }

        Ratios ratios() {
            return spectrum().ratiosToRidge(new Method.MomentumFlow(friction), prior());
        }

        double ratioAt(double time) {
            return spectrum().ratioToRidge(new Method.MomentumFlow(friction), time, prior());
        }

        double ratioToBestAt(double time) {
            Spectrum spectrum = spectrum();
            return spectrum.bayesRisk(new Method.MomentumFlow(friction), time, prior())
                            .estimation()
                    / spectrum.bayesRisk(new Method.Ridge(), spectrum.bestPenalty(prior()), prior())
                            .estimation();
        }
    }

    private record Constants(double damping, BoundConstants values) {}

    @Override
    public Section run() {
        List<Constants> constants = Arrays.stream(dampings.values(POINTS))
                .mapToObj(damping -> new Constants(damping, BoundConstants.at(damping)))
                .toList();
        var constantsCsv = new Csv(List.of("kappa", "c1", "c2", "c3"));
        for (Constants row : constants) {
            constantsCsv
                    .number(row.damping())
                    .number(row.values().bias())
                    .number(row.values().deviation())
                    .number(row.values().bayesRisk())
                    .endRow();
        }
        var casesCsv = new Csv(List.of("s", "alpha", "friction", "largest_ratio", "best_ratio"));
        RoundedTable cases = tabulateCases(casesCsv);
        return new Section(
                "bounds",
                "Where do the two risk bounds hold?",
                format(
                        "Theorem 1 says that momentum flow's risk stays below %s times ridge's along the whole path. Theorem 2 says "
                                + "that its best Bayes risk is below %s times ridge's best. The paper asks only that the damping ratio "
                                + "κ = μ/(2√s) exceed 1. The proofs rest on three suprema over time, which depend on κ alone: c1 compares "
                                + "bias with ridge's, c2 standard deviation, and c3 Bayes risk. Below, α is the signal-to-noise ratio.",
                        brief(FIRST.bound()), brief(SECOND.bound())),
                format(
                        "As published, both theorems are false: with κ above 1, the first ratio reaches %.2f (at t = %s) and the second %.4f. "
                                + "Theorem 1 holds when every positive eigenvalue has κ from %s, and Theorem 2 from %s.",
                        AGAINST_FIRST.ratioAt(TIME_AGAINST_FIRST),
                        brief(TIME_AGAINST_FIRST),
                        AGAINST_SECOND.ratios().best(),
                        Notation.dampingRange(FIRST),
                        Notation.dampingRange(SECOND)),
                List.of(tabulateEnds(), cases),
                List.of(
                        firstConstants(constants),
                        secondConstant(constants),
                        firstCounterexample(),
                        secondCounterexample()),
                List.of(new DataFile("bounds.csv", constantsCsv), new DataFile("bounds-cases.csv", casesCsv)));
    }

    private static RoundedTable tabulateEnds() {
        List<List<String>> rows = List.of(
                constantsAt("Theorem 1 starts", FIRST.lowestDamping()),
                constantsAt("Theorem 2 starts", SECOND.lowestDamping()),
                constantsAt("critical damping", 1),
                constantsAt("Theorem 1 ends", FIRST.highestDamping()),
                constantsAt("Theorem 2 ends", SECOND.highestDamping()));
        return new RoundedTable(
                "The suprema: Theorem 1 needs c1 and c2 up to 1.24, and Theorem 2 needs c3 below 1.035",
                1,
                List.of("where", "κ", "c1", "c2", "c3"),
                rows);
    }

    private static List<String> constantsAt(String where, double damping) {
        BoundConstants constants = BoundConstants.at(damping);
        return List.of(
                where,
                fixed(damping, 3),
                fixed(constants.bias(), 4),
                fixed(constants.deviation(), 4),
                fixed(constants.bayesRisk(), 4));
    }

    private RoundedTable tabulateCases(Csv csv) {
        List<Trial> trials = new ArrayList<>(
                List.of(AGAINST_FIRST, retried(AGAINST_FIRST), AGAINST_SECOND, retried(AGAINST_SECOND)));
        own.ifPresent(example -> trials.add(new Trial(example, friction)));
        List<List<String>> rows = new ArrayList<>();
        for (Trial trial : trials) {
            Ratios ratios = trial.ratios();
            String eigenvalues = brief(trial.example().eigenvalues());
            csv.text(eigenvalues)
                    .number(trial.example().alpha())
                    .text(brief(trial.friction()))
                    .number(ratios.largest())
                    .number(ratios.best())
                    .endRow();
            rows.add(List.of(
                    eigenvalues,
                    brief(trial.example().alpha()),
                    brief(trial.friction()),
                    Notation.dampingRange(trial.friction(), trial.eigenvalues()),
                    verdict(FIRST, trial, ratios.largest()),
                    verdict(SECOND, trial, ratios.best())));
        }
        return new RoundedTable(
                "Bayes estimation risk over ridge's",
                6,
                List.of("s", "α", "friction", "κ", "largest along the path", "best against best"),
                rows);
    }

    private static String verdict(Theorem theorem, Trial trial, double ratio) {
        if (ratio >= theorem.bound()) {
            return fixed(ratio, 4) + ", breaks the bound";
        }
        return fixed(ratio, 4)
                + (theorem.covers(trial.friction(), trial.eigenvalues()) ? ", guaranteed" : ", not guaranteed");
    }

    private Trial retried(Trial trial) {
        return new Trial(trial.example(), friction);
    }

    private static Figure firstConstants(List<Constants> constants) {
        List<Series> series = List.of(
                new Series(
                        "c1², squared bias",
                        Style.LINE,
                        0,
                        ChartParts.curve(
                                constants,
                                Constants::damping,
                                row -> Math.pow(row.values().bias(), 2))),
                new Series(
                        "c2², variance",
                        Style.LINE,
                        1,
                        ChartParts.curve(
                                constants,
                                Constants::damping,
                                row -> Math.pow(row.values().deviation(), 2))));
        var chart = new Chart(
                "Theorem 1: worst ratio to ridge", AxisScale.linear("damping ratio κ"), AxisScale.log("ratio"), series);
        return new Figure(
                "bounds-theorem-1",
                withRange(chart, FIRST),
                "Both curves are under the bound only between the two upright lines.");
    }

    private static Figure secondConstant(List<Constants> constants) {
        var series = new Series(
                "c3, Bayes risk",
                Style.LINE,
                2,
                ChartParts.curve(
                        constants, Constants::damping, row -> row.values().bayesRisk()));
        var chart = new Chart(
                "Theorem 2: worst ratio to ridge's best",
                AxisScale.linear("damping ratio κ"),
                AxisScale.linear("ratio").between(1, 1.2),
                List.of(series));
        return new Figure(
                "bounds-theorem-2",
                withRange(chart, SECOND),
                "The curve is under the bound only between the two upright lines.");
    }

    private static Chart withRange(Chart chart, Theorem theorem) {
        return chart.withRules(
                Rule.atY(theorem.bound(), brief(theorem.bound())),
                Rule.atX(theorem.lowestDamping(), ""),
                Rule.atX(theorem.highestDamping(), ""));
    }

    private Figure firstCounterexample() {
        List<Series> series = compare(AGAINST_FIRST, new LogRange(0.1, 100), trial -> trial::ratioAt);
        return counterexample(
                1,
                FIRST,
                AGAINST_FIRST,
                AxisScale.log("Bayes risk over ridge's"),
                series,
                "Heavy friction slows the flow, so it lags far behind the calibrated ridge.");
    }

    private Figure secondCounterexample() {
        List<Series> series = compare(AGAINST_SECOND, new LogRange(1, 20), trial -> trial::ratioToBestAt);
        return counterexample(
                2,
                SECOND,
                AGAINST_SECOND,
                AxisScale.linear("Bayes risk over ridge's best").between(1, 1.2),
                series,
                "One friction cannot be critical for both eigenvalues, so no stopping time meets the bound.");
    }

    private List<Series> compare(Trial trial, LogRange times, Function<Trial, DoubleUnaryOperator> ratio) {
        return List.of(
                new Series(
                        brief(trial.friction()),
                        Style.LINE,
                        1,
                        ChartParts.curve(times.values(POINTS), ratio.apply(trial))),
                new Series(
                        brief(friction),
                        Style.LINE,
                        0,
                        ChartParts.curve(times.values(POINTS), ratio.apply(retried(trial)))));
    }

    private static Figure counterexample(
            int number, Theorem theorem, Trial trial, AxisScale y, List<Series> series, String caption) {
        String title = format(
                "Against Theorem %d: s = %s and α = %s",
                number,
                brief(trial.example().eigenvalues()),
                brief(trial.example().alpha()));
        Chart chart = new Chart(title, AxisScale.log("time t"), y, series)
                .withRules(Rule.atY(theorem.bound(), brief(theorem.bound())));
        return new Figure("bounds-counterexample-" + number, chart, caption);
    }
}
