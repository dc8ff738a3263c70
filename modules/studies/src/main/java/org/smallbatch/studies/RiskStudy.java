package org.smallbatch.studies;

import static org.smallbatch.studies.Notation.brief;
import static org.smallbatch.studies.Notation.fixed;
import static org.smallbatch.studies.Notation.format;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.smallbatch.base.Phrases;
import org.smallbatch.figures.Csv;
import org.smallbatch.figures.chart.AxisScale;
import org.smallbatch.figures.chart.Chart;
import org.smallbatch.figures.chart.Point;
import org.smallbatch.figures.chart.Rule;
import org.smallbatch.figures.chart.Series;
import org.smallbatch.figures.chart.Series.Style;
import org.smallbatch.studies.Section.DataFile;
import org.smallbatch.studies.Section.Figure;
import org.smallbatch.studies.Section.RoundedTable;
import org.smallbatch.theory.Friction;
import org.smallbatch.theory.LeastSquares;
import org.smallbatch.theory.Method;
import org.smallbatch.theory.Prior;
import org.smallbatch.theory.RegressionData;
import org.smallbatch.theory.Risk;
import org.smallbatch.theory.Risks;
import org.smallbatch.theory.Spectrum;
import org.smallbatch.theory.Spectrum.Ratios;

/**
 * The risks of the three methods along their paths: Figure 2 of Wang, Fu, Zhou and Yan.
 *
 * @param correlation features i and j have covariance correlation^|i - j|; the limits are known only at 0
 */
public record RiskStudy(
        int rows, int columns, Prior prior, Friction friction, double correlation, LogRange times, long seed)
        implements Study {
    private static final int PATH_POINTS = 121;
    private static final int POINTS_PER_MARKER = 5;
    private static final List<MethodName> FLOWS = List.of(MethodName.MGF, MethodName.GF);

    /** As the paper prints them. It has no ratio of best against best: what it calls so is the plug-in ratio. */
    private static final Map<MethodName, Ratios> PUBLISHED = Map.of(
            MethodName.MGF, new Ratios(1.1097, 1.0208, Double.NaN),
            MethodName.GF, new Ratios(1.3663, 1.0914, Double.NaN));

    /** The Bayes risk at one place on a path, for the sample or in the limit. */
    private record Bayes(double inversePenalty, Risk risk, double squaredNorm) {}

    /** A method's path. {@code limit} is empty when the features are correlated. */
    private record MethodPath(MethodName name, List<Risk> given, List<Bayes> sample, List<Bayes> limit) {}

    @Override
    public Section run() {
        var random = new SplittableRandom(seed);
        var problem = LeastSquares.of(
                RegressionData.of(Samples.features(rows, columns, correlation, random), new double[rows]));
        double[] truth = DoubleStream.generate(() -> random.nextGaussian(0, Math.sqrt(prior.signal() / columns)))
                .limit(columns)
                .toArray();
        Risks risks = Risks.of(problem, covariance());
        List<MethodPath> paths = Arrays.stream(MethodName.values())
                .map(name -> path(name, problem, risks, truth))
                .toList();
        Spectrum spectrum = hasLimit() ? limit() : problem.spectrum();
        Map<MethodName, Ratios> ratios = new LinkedHashMap<>();
        FLOWS.forEach(name -> ratios.put(name, spectrum.ratiosToRidge(name.method(friction), prior)));
        var ratiosCsv = new Csv(List.of("method", "ratio", "value", "paper"));
        RoundedTable summary = tabulate(ratios, ratiosCsv);
        return new Section(
                "risk",
                "What does stopping early cost, against ridge?",
                format(
                        "Risk is the expected squared error of the coefficients (estimation) or of the predictions, on the "
                                + "training rows (in-sample) or on new ones (out-of-sample). Bayes risk averages it over random true "
                                + "coefficients. X is normal with n = %d and p = %d; the signal is %s, the noise variance %s and the friction %s. %s",
                        rows,
                        columns,
                        brief(prior.signal()),
                        brief(prior.noise()),
                        brief(friction),
                        hasLimit()
                                ? "The features are independent, so out-of-sample risk equals estimation risk."
                                : "Neighbouring features have correlation " + brief(correlation)
                                        + ", so the Marchenko–Pastur limit does not apply."),
                ratios.entrySet().stream()
                        .map(entry -> format(
                                "Along its path, %s has at most %.4f times the Bayes risk of ridge, and at its best %.4f times ridge's best.",
                                entry.getKey().label(),
                                entry.getValue().largest(),
                                entry.getValue().best()))
                        .collect(Collectors.joining(" ")),
                List.of(summary),
                figures(paths, spectrum),
                List.of(new DataFile("risk.csv", csv(paths)), new DataFile("risk-ratios.csv", ratiosCsv)));
    }

    private boolean hasLimit() {
        return correlation == 0;
    }

    private Spectrum limit() {
        return Spectrum.marchenkoPastur((double) columns / rows);
    }

    private boolean isPapersSetting() {
        return hasLimit()
                && rows == 2 * columns
                && prior.signal() == prior.noise()
                && friction.equals(Friction.offset(0.001));
    }

    private double[][] covariance() {
        double[][] covariance = new double[columns][columns];
        for (int i = 0; i < columns; i++) {
            for (int j = 0; j < columns; j++) {
                covariance[i][j] = Math.pow(correlation, Math.abs(i - j));
            }
        }
        return covariance;
    }

    private MethodPath path(MethodName name, LeastSquares problem, Risks risks, double[] truth) {
        Method method = name.method(friction);
        Spectrum sample = problem.spectrum();
        Spectrum limit = limit();
        var path = new MethodPath(name, new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (double time : times.values(PATH_POINTS)) {
            double penalty = MethodName.penaltyAt(time);
            double tuning = method.tuningAt(penalty);
            path.given().add(risks.given(method, tuning, truth, prior.noise()));
            path.sample()
                    .add(new Bayes(
                            1 / penalty,
                            risks.bayes(method, tuning, prior),
                            sample.expectedSquaredNorm(method, tuning, prior)));
            if (hasLimit()) {
                path.limit()
                        .add(new Bayes(
                                1 / penalty,
                                limit.bayesRisk(method, tuning, prior),
                                limit.expectedSquaredNorm(method, tuning, prior)));
            }
        }
        return path;
    }

    private RoundedTable tabulate(Map<MethodName, Ratios> ratios, Csv csv) {
        record Kind(String key, String label, ToDoubleFunction<Ratios> value) {}
        List<List<String>> lines = new ArrayList<>();
        for (Kind kind : List.of(
                new Kind("largest", "largest along the path", Ratios::largest),
                new Kind("plug_in", "at ridge's best penalty", Ratios::plugIn),
                new Kind("best", "best against best", Ratios::best))) {
            List<String> line = new ArrayList<>(List.of(kind.label()));
            ratios.forEach((name, ours) -> {
                double value = kind.value().applyAsDouble(ours);
                double paper = isPapersSetting() ? kind.value().applyAsDouble(PUBLISHED.get(name)) : Double.NaN;
                csv.text(Phrases.name(name))
                        .text(kind.key())
                        .number(value)
                        .number(paper)
                        .endRow();
                line.add(fixed(value, 4));
                line.add(Double.isNaN(paper) ? "-" : fixed(paper, 4));
            });
            lines.add(line);
        }
        return new RoundedTable(
                "Bayes estimation risk over ridge's, " + (hasLimit() ? "in the limit" : "for this sample")
                        + (isPapersSetting() ? "" : " (the paper has no figures for this setting)"),
                1,
                List.of("ratio", "momentum flow", "paper", "gradient flow", "paper"),
                lines);
    }

    private Csv csv(List<MethodPath> paths) {
        var csv = new Csv(List.of(
                "method",
                "inverse_lambda",
                "tuning",
                "est",
                "in",
                "out",
                "b_est",
                "b_in",
                "b_out",
                "norm2",
                "limit_b_est",
                "limit_b_in",
                "limit_b_out",
                "limit_norm2"));
        for (MethodPath path : paths) {
            for (int i = 0; i < PATH_POINTS; i++) {
                Bayes sample = path.sample().get(i);
                csv.text(Phrases.name(path.name()))
                        .number(sample.inversePenalty())
                        .number(path.name().method(friction).tuningAt(1 / sample.inversePenalty()));
                append(csv, path.given().get(i));
                append(csv, sample.risk()).number(sample.squaredNorm());
                if (hasLimit()) {
                    append(csv, path.limit().get(i).risk())
                            .number(path.limit().get(i).squaredNorm());
                } else {
                    csv.empty().empty().empty().empty();
                }
                csv.endRow();
            }
        }
        return csv;
    }

    private static Csv append(Csv csv, Risk risk) {
        return csv.number(risk.estimation()).number(risk.inSample()).number(risk.outOfSample());
    }

    private List<Figure> figures(List<MethodPath> paths, Spectrum spectrum) {
        String estimation = hasLimit() ? "estimation and out-of-sample" : "estimation";
        var best = Rule.atX(1 / spectrum.bestPenalty(prior), "");
        List<Figure> figures = new ArrayList<>(List.of(
                bayesFigure("estimation", estimation, paths, Risk::estimation, best),
                normFigure("estimation", estimation, paths, Risk::estimation),
                ratioFigure(spectrum, best),
                bayesFigure("in-sample", "in-sample", paths, Risk::inSample, best),
                normFigure("in-sample", "in-sample", paths, Risk::inSample),
                givenFigure("estimation", estimation, paths, Risk::estimation),
                givenFigure("in-sample", "in-sample", paths, Risk::inSample)));
        if (!hasLimit()) {
            figures.add(bayesFigure("out-of-sample", "out-of-sample", paths, Risk::outOfSample, best));
            figures.add(normFigure("out-of-sample", "out-of-sample", paths, Risk::outOfSample));
            figures.add(givenFigure("out-of-sample", "out-of-sample", paths, Risk::outOfSample));
        }
        return figures;
    }

    private Figure bayesFigure(
            String name, String kind, List<MethodPath> paths, ToDoubleFunction<Risk> risk, Rule best) {
        var chart = new Chart(
                "Bayes " + kind + " risk",
                AxisScale.log("1/λ"),
                AxisScale.linear("Bayes risk"),
                bayesSeries(paths, Bayes::inversePenalty, risk));
        String caption = (hasLimit() ? "Curves are the Marchenko–Pastur limit, and markers one sampled X. " : "")
                + "The dashed line is ridge's best penalty.";
        return new Figure("risk-bayes-" + name, chart.withRules(best), caption);
    }

    private Figure normFigure(String name, String kind, List<MethodPath> paths, ToDoubleFunction<Risk> risk) {
        var chart = new Chart(
                "Bayes " + kind + " risk, by norm",
                AxisScale.linear("root mean square norm of the estimate"),
                AxisScale.linear("Bayes risk"),
                bayesSeries(paths, point -> Math.sqrt(point.squaredNorm()), risk));
        return new Figure(
                "risk-bayes-" + name + "-by-norm",
                chart,
                "The same paths, matched by the size of the estimate instead of by calibration.");
    }

    private List<Series> bayesSeries(List<MethodPath> paths, ToDoubleFunction<Bayes> x, ToDoubleFunction<Risk> risk) {
        ToDoubleFunction<Bayes> y = point -> risk.applyAsDouble(point.risk());
        List<Series> series = new ArrayList<>();
        for (MethodPath path : paths) {
            int colour = path.name().colour();
            series.add(new Series(
                    path.name().label(),
                    Style.LINE,
                    colour,
                    ChartParts.curve(hasLimit() ? path.limit() : path.sample(), x, y)));
            if (hasLimit()) {
                List<Bayes> marked = IntStream.iterate(0, i -> i < PATH_POINTS, i -> i + POINTS_PER_MARKER)
                        .mapToObj(path.sample()::get)
                        .toList();
                series.add(new Series("", Style.SCATTER, colour, ChartParts.curve(marked, x, y)));
            }
        }
        return series;
    }

    private static Figure givenFigure(String name, String kind, List<MethodPath> paths, ToDoubleFunction<Risk> risk) {
        List<Series> series = new ArrayList<>();
        for (MethodPath path : paths) {
            List<Point> points = IntStream.range(0, PATH_POINTS)
                    .mapToObj(i -> new Point(
                            path.sample().get(i).inversePenalty(),
                            risk.applyAsDouble(path.given().get(i))))
                    .toList();
            series.add(new Series(path.name().label(), Style.LINE, path.name().colour(), points));
        }
        var chart = new Chart("One truth: " + kind + " risk", AxisScale.log("1/λ"), AxisScale.linear("risk"), series);
        return new Figure(
                "risk-" + name, chart, "For one draw of the true coefficients, averaged over the noise alone.");
    }

    private Figure ratioFigure(Spectrum spectrum, Rule best) {
        double[] inversePenalties = Arrays.stream(times.values(PATH_POINTS))
                .map(time -> 1 / MethodName.penaltyAt(time))
                .toArray();
        List<Series> series = new ArrayList<>();
        for (MethodName name : FLOWS) {
            Method method = name.method(friction);
            DoubleUnaryOperator ratio = inverse -> spectrum.ratioToRidge(method, method.tuningAt(1 / inverse), prior);
            series.add(new Series(name.label(), Style.LINE, name.colour(), ChartParts.curve(inversePenalties, ratio)));
        }
        var chart = new Chart(
                "Bayes estimation risk over ridge's", AxisScale.log("1/λ"), AxisScale.linear("ratio"), series);
        return new Figure(
                "risk-ratio",
                chart.withRules(best),
                "The paper calls the ratio at the dashed line a ratio of optima, but each flow has its own best time.");
    }
}
