package org.smallbatch.studies;

import static org.smallbatch.studies.Notation.brief;
import static org.smallbatch.studies.Notation.format;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.smallbatch.figures.Csv;
import org.smallbatch.figures.chart.AxisScale;
import org.smallbatch.figures.chart.Chart;
import org.smallbatch.figures.chart.Point;
import org.smallbatch.figures.chart.Series;
import org.smallbatch.figures.chart.Series.Style;
import org.smallbatch.studies.Section.DataFile;
import org.smallbatch.studies.Section.Figure;
import org.smallbatch.studies.Section.RoundedTable;
import org.smallbatch.theory.DiagonalNetwork;
import org.smallbatch.theory.HeavyBall;

/**
 * Diagonal networks of several depths: Figure 3 of Wang, Fu, Zhou and Yan.
 *
 * @param targets largest first
 */
public record DepthStudy(List<Integer> depths, List<Double> targets, double initial, HeavyBall descent, int iterations)
        implements Study {
    private static final int PLOTTED_POINTS = 400;

    /** Times of arrival are found to one part in this many of the whole run. */
    private static final int ARRIVAL_POINTS = 10_000;

    private static final double ARRIVAL_MARGIN = 0.05;

    private record Arrival(DiagonalNetwork network, double time) {}

    @Override
    public Section run() {
        var weights = new Csv(List.of("depth", "target", "t", "w_mgd", "w_flow"));
        var arrivals = new Csv(List.of("depth", "target", "t"));
        List<List<String>> rows = new ArrayList<>();
        List<Arrival> reached = new ArrayList<>();
        List<Figure> figures = new ArrayList<>();
        for (int depth : depths) {
            List<String> row = new ArrayList<>(List.of(Integer.toString(depth)));
            List<Series> series = new ArrayList<>();
            for (double target : targets) {
                var network = new DiagonalNetwork(depth, initial, target);
                double arrival = arrival(network);
                arrivals.number(depth).number(target).number(arrival).endRow();
                if (!Double.isNaN(arrival)) {
                    reached.add(new Arrival(network, arrival));
                }
                row.add(Double.isNaN(arrival) ? "not yet" : brief(arrival));
                series.add(new Series("target " + brief(target), Style.LINE, series.size(), path(network, weights)));
            }
            rows.add(row);
            var chart = new Chart(
                    "Depth " + depth, AxisScale.log("time t"), AxisScale.linear("weight over its target"), series);
            figures.add(new Figure("depth-" + depth, chart, ""));
        }
        List<String> header = Stream.concat(
                        Stream.of("depth"), targets.stream().map(target -> "target " + brief(target)))
                .toList();
        return new Section(
                "depth",
                "Which weights does a deep network learn first?",
                format(
                        "In a diagonal network of depth N each weight is a power u^N of what is trained, and is fitted to a target of its own. "
                                + "The weights start at %s. Heavy-ball descent runs with step %s and friction %s up to t = %s. The paper "
                                + "claims that depth learns the large targets first, and that deeper networks converge sooner.",
                        brief(initial),
                        brief(descent.step()),
                        brief(descent.friction()),
                        brief(iterations * descent.step())),
                Stream.of(targets.get(0), targets.get(targets.size() - 1))
                        .distinct()
                        .map(target -> finding(target, reached))
                        .collect(Collectors.joining(" ")),
                List.of(new RoundedTable("Time to come within 5% of the target", 0, header, rows)),
                figures,
                List.of(new DataFile("depth.csv", weights), new DataFile("depth-arrivals.csv", arrivals)));
    }

    private static String finding(double target, List<Arrival> reached) {
        List<String> soonestFirst = reached.stream()
                .filter(arrival -> arrival.network().target() == target)
                .sorted(Comparator.comparingDouble(Arrival::time))
                .map(arrival -> format("%d (t = %s)", arrival.network().depth(), brief(arrival.time())))
                .toList();
        return soonestFirst.isEmpty()
                ? format("No depth reaches the target %s in time.", brief(target))
                : format(
                        "The target %s is reached %s depth %s.",
                        brief(target),
                        soonestFirst.size() == 1 ? "only at" : "first at",
                        String.join(", then ", soonestFirst));
    }

    /** NaN if the weight does not get there. */
    private double arrival(DiagonalNetwork network) {
        int[] steps = IntStream.rangeClosed(0, ARRIVAL_POINTS)
                .map(i -> (int) ((long) iterations * i / ARRIVAL_POINTS))
                .toArray();
        double[] weights = network.descend(descent, steps);
        double side = Math.signum(network.target() - initial);
        for (int i = 0; i < steps.length; i++) {
            if (side * (network.target() - weights[i]) <= ARRIVAL_MARGIN * network.target()) {
                return steps[i] * descent.step();
            }
        }
        return Double.NaN;
    }

    /** Covers the last three decades of the run, and adds them to the file. */
    private List<Point> path(DiagonalNetwork network, Csv csv) {
        int[] steps = Arrays.stream(LogRange.steps(iterations, PLOTTED_POINTS))
                .filter(step -> step >= iterations / 1000)
                .toArray();
        double[] times =
                Arrays.stream(steps).mapToDouble(step -> step * descent.step()).toArray();
        double[] weights = network.descend(descent, steps);
        double[] flow = network.flow(descent.friction(), times);
        List<Point> points = new ArrayList<>();
        for (int i = 0; i < steps.length; i++) {
            csv.number(network.depth())
                    .number(network.target())
                    .number(times[i])
                    .number(weights[i])
                    .number(flow[i])
                    .endRow();
            points.add(new Point(times[i], weights[i] / network.target()));
        }
        return points;
    }
}
