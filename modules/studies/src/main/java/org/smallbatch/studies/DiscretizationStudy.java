package org.smallbatch.studies;

import static org.smallbatch.studies.Notation.brief;
import static org.smallbatch.studies.Notation.format;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.smallbatch.figures.Csv;
import org.smallbatch.figures.chart.AxisScale;
import org.smallbatch.figures.chart.Chart;
import org.smallbatch.figures.chart.Point;
import org.smallbatch.figures.chart.Series;
import org.smallbatch.figures.chart.Series.Style;
import org.smallbatch.studies.Section.DataFile;
import org.smallbatch.studies.Section.Figure;
import org.smallbatch.studies.Section.RoundedTable;
import org.smallbatch.theory.Friction;
import org.smallbatch.theory.HeavyBall;
import org.smallbatch.theory.HeavyBall.Start;
import org.smallbatch.theory.LeastSquares;
import org.smallbatch.theory.Method;

/**
 * Heavy-ball descent against the flow that it approximates.
 *
 * @param stepSizes largest first
 */
public record DiscretizationStudy(Samples.Regression regression, double friction, List<Double> stepSizes, double time)
        implements Study {
    private static final int PATH_POINTS = 100;

    private record Gaps(HeavyBall descent, int iterations, double fromRest, double fromHalf) {
        double step() {
            return descent.step();
        }
    }

    @Override
    public Section run() {
        LeastSquares problem = LeastSquares.of(regression.data());
        List<Gaps> gaps = stepSizes.stream().map(step -> measure(problem, step)).toList();
        var csv = new Csv(List.of("eps", "learning_rate", "momentum", "steps", "gap_zero", "gap_half"));
        List<List<String>> rows = new ArrayList<>();
        for (Gaps gap : gaps) {
            HeavyBall descent = gap.descent();
            csv.number(gap.step())
                    .number(descent.learningRate())
                    .number(descent.momentum())
                    .number(gap.iterations())
                    .number(gap.fromRest())
                    .number(gap.fromHalf())
                    .endRow();
            rows.add(DoubleStream.of(
                            gap.step(),
                            descent.learningRate(),
                            descent.momentum(),
                            gap.iterations(),
                            gap.fromRest(),
                            gap.fromHalf())
                    .mapToObj(value -> Double.isNaN(value) ? "-" : brief(value))
                    .toList());
        }
        return new Section(
                "discretization",
                "Does a trainer with momentum follow the flow?",
                format(
                        "Heavy-ball descent with step ε and friction μ is an ordinary trainer with learning rate ε² and momentum 1 − με, "
                                + "and its step k stands for time kε. Here it runs with μ = %s up to t = %s on %s. It starts at rest, as "
                                + "trainers do, or with the paper's half step.",
                        brief(friction), brief(time), regression.inWords()),
                finding(gaps),
                List.of(new RoundedTable(
                        "The largest distance between descent and flow",
                        0,
                        List.of("step ε", "learning rate", "momentum", "steps", "from rest", "half step"),
                        rows)),
                List.of(pathFigure(problem, gaps), gapFigure(gaps)),
                List.of(new DataFile("discretization.csv", csv)));
    }

    private Gaps measure(LeastSquares problem, double step) {
        var descent = new HeavyBall(step, friction);
        int iterations = (int) Math.round(time / step);
        double fromRest = descent.largestGap(problem, Start.ZERO, iterations);
        // With no momentum there is no first velocity that could halve the first step.
        double fromHalf = descent.momentum() == 0 ? Double.NaN : descent.largestGap(problem, Start.HALF, iterations);
        return new Gaps(descent, iterations, fromRest, fromHalf);
    }

    private static String finding(List<Gaps> gaps) {
        Gaps finest = gaps.get(gaps.size() - 1);
        String distance = format(
                "At ε = %s the descent from rest stays within %.2g of the flow.",
                brief(finest.step()), finest.fromRest());
        if (gaps.size() == 1) {
            return distance;
        }
        Gaps coarser = gaps.get(gaps.size() - 2);
        double order = Math.log(coarser.fromRest() / finest.fromRest()) / Math.log(coarser.step() / finest.step());
        return distance + format(" Between the two smallest steps, the gap shrinks as ε to the power %.2f.", order);
    }

    private Figure pathFigure(LeastSquares problem, List<Gaps> gaps) {
        Method flow = new Method.MomentumFlow(Friction.scalar(friction));
        List<Series> series = new ArrayList<>();
        for (Gaps gap : gaps) {
            List<Point> points = IntStream.rangeClosed(0, PATH_POINTS)
                    .map(i -> gap.iterations() * i / PATH_POINTS)
                    .distinct()
                    .mapToObj(k -> new Point(
                            k * gap.step(),
                            gap.descent().coefficients(problem, Start.ZERO, k)[0]
                                    - problem.coefficients(flow, k * gap.step())[0]))
                    .toList();
            series.add(new Series("ε = " + brief(gap.step()), Style.LINE, series.size(), points));
        }
        var chart = new Chart(
                "Descent minus flow, in the first coefficient",
                AxisScale.linear("time t"),
                AxisScale.linear("difference"),
                series);
        return new Figure("discretization-path", chart, "Starting from rest.");
    }

    private Figure gapFigure(List<Gaps> gaps) {
        List<Series> series = List.of(
                new Series("from rest", Style.LINE_AND_MARKERS, 0, ChartParts.curve(gaps, Gaps::step, Gaps::fromRest)),
                new Series("half step", Style.LINE_AND_MARKERS, 1, ChartParts.curve(gaps, Gaps::step, Gaps::fromHalf)));
        var chart = new Chart(
                "Largest distance to the flow",
                ChartParts.logAxis("step ε", stepSizes),
                AxisScale.log("distance"),
                series);
        return new Figure(
                "discretization-gap", chart, "A first-order method halves the distance when the step halves.");
    }
}
