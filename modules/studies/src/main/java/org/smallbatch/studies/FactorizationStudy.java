package org.smallbatch.studies;

import static org.smallbatch.studies.Notation.brief;
import static org.smallbatch.studies.Notation.fixed;
import static org.smallbatch.studies.Notation.format;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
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
import org.smallbatch.theory.HeavyBall;
import org.smallbatch.theory.MatrixCompletion;
import org.smallbatch.theory.MatrixCompletion.Snapshot;

/** Matrix completion by a product of factors, at several depths. */
public record FactorizationStudy(
        Samples.Matrix matrix, List<Integer> depths, double initial, HeavyBall descent, int iterations)
        implements Study {
    private static final int PATH_POINTS = 120;

    private record Run(int depth, List<Snapshot> path) {
        Snapshot last() {
            return path.get(path.size() - 1);
        }
    }

    @Override
    public Section run() {
        MatrixCompletion completion = MatrixCompletion.of(matrix.values(), matrix.seen());
        int[] steps = LogRange.steps(iterations, PATH_POINTS);
        List<Run> runs = depths.stream()
                .map(depth -> new Run(depth, completion.descend(depth, initial, descent, steps)))
                .toList();
        int size = matrix.values().length;
        int spare = matrix.rank() + 1;
        return new Section(
                "factorization",
                "Does depth favour low rank?",
                format(
                        "A product of N square factors is fitted to %d seen entries of a %d by %d matrix of rank %d. Nothing asks for low rank. "
                                + "The product starts at %s times the identity, and is trained for %d steps with learning rate %s and momentum %s.",
                        matrix.seenCount(),
                        size,
                        size,
                        matrix.rank(),
                        brief(initial),
                        iterations,
                        brief(descent.learningRate()),
                        brief(descent.momentum())),
                format(
                        "Singular value %d, which is zero in the true matrix, ends at %s.",
                        spare,
                        runs.stream()
                                .map(run -> format(
                                        "%.3g for depth %d",
                                        run.last().singularValues().get(spare - 1), run.depth()))
                                .collect(Collectors.joining(", "))),
                List.of(summary(runs, spare)),
                List.of(spectrumFigure(runs), errorFigure(runs)),
                List.of(new DataFile("factorization.csv", csv(runs, size))));
    }

    private static RoundedTable summary(List<Run> runs, int shown) {
        List<String> header = new ArrayList<>(List.of("depth", "relative error"));
        IntStream.rangeClosed(1, shown).forEach(i -> header.add("singular value " + i));
        List<List<String>> rows = new ArrayList<>();
        for (Run run : runs) {
            List<String> row = new ArrayList<>(
                    List.of(Integer.toString(run.depth()), fixed(run.last().error(), 3)));
            run.last().singularValues().subList(0, shown).forEach(value -> row.add(fixed(value, 3)));
            rows.add(row);
        }
        return new RoundedTable("At the end of training", 0, header, rows);
    }

    private static Csv csv(List<Run> runs, int size) {
        List<String> header = new ArrayList<>(List.of("depth", "step", "error"));
        IntStream.rangeClosed(1, size).forEach(i -> header.add("sv" + i));
        var csv = new Csv(header);
        for (Run run : runs) {
            for (Snapshot snapshot : run.path()) {
                csv.number(run.depth()).number(snapshot.iteration()).number(snapshot.error());
                snapshot.singularValues().forEach(csv::number);
                csv.endRow();
            }
        }
        return csv;
    }

    private static Figure spectrumFigure(List<Run> runs) {
        List<Series> series = new ArrayList<>();
        for (Run run : runs) {
            List<Double> values = run.last().singularValues();
            List<Point> points = IntStream.range(0, values.size())
                    .mapToObj(i -> new Point(i + 1, values.get(i)))
                    .toList();
            series.add(new Series("depth " + run.depth(), Style.LINE_AND_MARKERS, series.size(), points));
        }
        var chart = new Chart(
                "Singular values at the end",
                AxisScale.linear("place, largest first"),
                AxisScale.log("singular value"),
                series);
        return new Figure("factorization-spectrum", chart, "");
    }

    private static Figure errorFigure(List<Run> runs) {
        List<Series> series = new ArrayList<>();
        for (Run run : runs) {
            series.add(new Series(
                    "depth " + run.depth(),
                    Style.LINE,
                    series.size(),
                    ChartParts.curve(run.path(), Snapshot::iteration, Snapshot::error)));
        }
        var chart = new Chart(
                "Error on the whole matrix", AxisScale.log("step"), AxisScale.linear("relative error"), series);
        return new Figure(
                "factorization-error",
                chart,
                "Unseen entries count too, so the error falls only as far as they are recovered.");
    }
}
