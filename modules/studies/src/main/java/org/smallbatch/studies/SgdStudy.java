package org.smallbatch.studies;

import static org.smallbatch.studies.Notation.brief;
import static org.smallbatch.studies.Notation.fixed;
import static org.smallbatch.studies.Notation.format;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.smallbatch.base.Draws;
import org.smallbatch.figures.Csv;
import org.smallbatch.figures.Summary;
import org.smallbatch.figures.chart.AxisScale;
import org.smallbatch.figures.chart.Chart;
import org.smallbatch.figures.chart.Point;
import org.smallbatch.figures.chart.Series;
import org.smallbatch.figures.chart.Series.Style;
import org.smallbatch.studies.Section.DataFile;
import org.smallbatch.studies.Section.Figure;
import org.smallbatch.studies.Section.RoundedTable;
import org.smallbatch.theory.MiniBatchSgd;
import org.smallbatch.theory.MiniBatchSgd.Distance;
import org.smallbatch.theory.MiniBatchSgd.Sampling;

/**
 * The exact risk of mini-batch SGD on least squares, beside the mean of simulated runs.
 *
 * @param batchSizes smallest first
 */
public record SgdStudy(
        Samples.Regression regression,
        List<Integer> batchSizes,
        double learningRate,
        Sampling sampling,
        int steps,
        int runs,
        long seed)
        implements Study {
    private static final int PATH_POINTS = 60;
    private static final int POINTS_PER_MARKER = 4;

    private record Stage(Distance exact, Summary estimation, Summary inSample) {}

    private record Curve(int batchSize, List<Stage> stages) {
        Stage last() {
            return stages.get(stages.size() - 1);
        }
    }

    @Override
    public Section run() {
        List<Curve> curves = batchSizes.stream().map(this::curve).toList();
        var csv = new Csv(List.of(
                "batch_size",
                "step",
                "est",
                "in",
                "runs_est",
                "runs_est_ci_low",
                "runs_est_ci_high",
                "runs_in",
                "runs_in_ci_low",
                "runs_in_ci_high"));
        List<List<String>> rows = new ArrayList<>();
        for (Curve curve : curves) {
            for (Stage stage : curve.stages()) {
                csv.number(curve.batchSize())
                        .number(stage.exact().step())
                        .number(stage.exact().estimation())
                        .number(stage.exact().inSample());
                csv.interval(stage.estimation()).interval(stage.inSample());
                csv.endRow();
            }
            Stage last = curve.last();
            rows.add(List.of(
                    Integer.toString(curve.batchSize()),
                    fixed(last.exact().estimation(), 4),
                    withInterval(last.estimation()),
                    fixed(last.exact().inSample(), 4),
                    withInterval(last.inSample())));
        }
        return new Section(
                "sgd",
                "What does batch size do in least squares?",
                format(
                        "SGD's mean path is the same at every batch size B, so a small batch only adds variance, and its risk is known "
                                + "exactly. Here it takes %d steps with learning rate %s on %s, drawing %s each step. Risk is measured from the "
                                + "true coefficients and averaged over the batches only. The simulation has %d runs for each batch size.",
                        steps,
                        brief(learningRate),
                        regression.inWords(),
                        sampling == Sampling.DISTINCT ? "distinct rows" : "rows with replacement",
                        runs),
                finding(curves),
                List.of(new RoundedTable(
                        "Risk after the last step, with 95% intervals",
                        0, List.of("B", "estimation, exact", "simulated", "in-sample, exact", "simulated"), rows)),
                List.of(byStep(curves), byBatchSize(curves)),
                List.of(new DataFile("sgd.csv", csv)));
    }

    private Curve curve(int batchSize) {
        var sgd = new MiniBatchSgd(learningRate, batchSize, sampling);
        int[] marks = LogRange.steps(steps, PATH_POINTS);
        double[] truth = regression.truth();
        List<Distance> exact = sgd.expected(regression.data(), truth, marks);
        var random = new SplittableRandom(Draws.mix(seed, batchSize));
        List<List<Distance>> simulated = Stream.generate(() -> sgd.simulate(regression.data(), truth, random, marks))
                .limit(runs)
                .toList();
        List<Stage> stages = IntStream.range(0, marks.length)
                .mapToObj(i -> new Stage(
                        exact.get(i),
                        Summary.of(
                                simulated.stream().mapToDouble(run -> run.get(i).estimation())),
                        Summary.of(
                                simulated.stream().mapToDouble(run -> run.get(i).inSample()))))
                .toList();
        return new Curve(batchSize, stages);
    }

    private static String finding(List<Curve> curves) {
        String risks = curves.stream()
                .map(curve -> fixed(curve.last().exact().estimation(), 4) + " at B = " + curve.batchSize())
                .collect(Collectors.joining(", "));
        double gap = curves.stream()
                .mapToDouble(curve -> Math.abs(
                        curve.last().estimation().mean() - curve.last().exact().estimation()))
                .max()
                .orElseThrow();
        return format("The estimation risk ends at %s. The simulated means are off by at most %.2g.", risks, gap);
    }

    private static String withInterval(Summary mean) {
        return fixed(mean.mean(), 4) + " ± " + fixed(mean.margin(), 4);
    }

    private static Figure byStep(List<Curve> curves) {
        List<Series> series = new ArrayList<>();
        for (Curve curve : curves) {
            int colour = curves.indexOf(curve);
            List<Stage> stages = curve.stages();
            List<Point> marked = IntStream.iterate(stages.size() - 1, i -> i >= 0, i -> i - POINTS_PER_MARKER)
                    .mapToObj(stages::get)
                    .map(stage ->
                            new Point(stage.exact().step(), stage.estimation().mean()))
                    .toList();
            series.add(new Series(
                    "B = " + curve.batchSize(),
                    Style.LINE,
                    colour,
                    ChartParts.curve(
                            stages,
                            stage -> stage.exact().step(),
                            stage -> stage.exact().estimation())));
            series.add(new Series("", Style.SCATTER, colour, marked));
        }
        var chart = new Chart("Estimation risk during training", AxisScale.log("step"), AxisScale.log("risk"), series);
        return new Figure("sgd-steps", chart, "Lines are exact; markers are means of the simulated runs.");
    }

    private Figure byBatchSize(List<Curve> curves) {
        List<Series> series = List.of(
                new Series(
                        "exact",
                        Style.LINE,
                        Series.GREY,
                        ChartParts.curve(
                                curves,
                                Curve::batchSize,
                                curve -> curve.last().exact().estimation())),
                new Series(
                        "simulated",
                        Style.MARKERS,
                        0,
                        curves.stream()
                                .map(curve ->
                                        Point.of(curve.batchSize(), curve.last().estimation()))
                                .toList()));
        var chart = new Chart(
                "Estimation risk after " + steps + " steps",
                ChartParts.logAxis("batch size", batchSizes),
                AxisScale.linear("risk"),
                series);
        return new Figure("sgd-batch-size", chart, "Bars are 95% intervals.");
    }
}
