package org.smallbatch.studies;

import static org.smallbatch.studies.Notation.brief;
import static org.smallbatch.studies.Notation.format;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.smallbatch.base.Phrases;
import org.smallbatch.figures.Csv;
import org.smallbatch.figures.chart.AxisScale;
import org.smallbatch.figures.chart.Chart;
import org.smallbatch.figures.chart.Regions;
import org.smallbatch.figures.chart.Series;
import org.smallbatch.figures.chart.Series.Style;
import org.smallbatch.studies.Section.DataFile;
import org.smallbatch.studies.Section.Figure;
import org.smallbatch.theory.Friction;
import org.smallbatch.theory.Method;

/** The shrinkage maps of the three methods: Figure 1 of Wang, Fu, Zhou and Yan. */
public record ShrinkageStudy(Friction friction, LogRange eigenvalues, LogRange times) implements Study {
    private static final int GRID_POINTS = 61;
    private static final int TILES = 200;
    private static final List<Double> CUTS = List.of(0.1, 0.3, 0.5, 0.7, 0.9);
    private static final List<String> BANDS = List.of("< 0.1", "0.1–0.3", "0.3–0.5", "0.5–0.7", "0.7–0.9", "> 0.9");

    @Override
    public Section run() {
        var csv = new Csv(List.of("s", "t", "mgf", "gf", "ridge"));
        double momentumGap = 0;
        double gradientGap = 0;
        for (double s : eigenvalues.values(GRID_POINTS)) {
            for (double t : times.values(GRID_POINTS)) {
                double momentum = shrinkage(MethodName.MGF, s, t);
                double gradient = shrinkage(MethodName.GF, s, t);
                double ridge = shrinkage(MethodName.RIDGE, s, t);
                csv.number(s)
                        .number(t)
                        .number(momentum)
                        .number(gradient)
                        .number(ridge)
                        .endRow();
                momentumGap = Math.max(momentumGap, Math.abs(momentum - ridge));
                gradientGap = Math.max(gradientGap, Math.abs(gradient - ridge));
            }
        }
        return new Section(
                "shrinkage",
                "Does stopping early shrink as ridge does?",
                format(
                        "Along an eigenvector, each method keeps a share of the least-squares solution: none at first, "
                                + "and all of it in the end. This share is its shrinkage map. Here s runs from %s, t from %s, "
                                + "and the friction is %s.",
                        eigenvalues.inWords(), times.inWords(), brief(friction)),
                format(
                        "The largest gap to ridge's map is %.3f for momentum flow and %.3f for gradient flow.",
                        momentumGap, gradientGap),
                List.of(),
                Stream.concat(
                                Stream.of(slice()),
                                Arrays.stream(MethodName.values()).map(this::map))
                        .toList(),
                List.of(new DataFile("shrinkage.csv", csv)));
    }

    private double shrinkage(MethodName name, double s, double t) {
        Method method = name.method(friction);
        return s * method.factors(s, method.tuningAt(MethodName.penaltyAt(t))).gain();
    }

    private Figure slice() {
        double s = eigenvalues.at(2 / 3.0);
        List<Series> series = Arrays.stream(MethodName.values())
                .map(name -> new Series(
                        name.label(),
                        Style.LINE,
                        name.colour(),
                        ChartParts.curve(times.values(TILES), t -> shrinkage(name, s, t))))
                .toList();
        var chart = new Chart(
                "The three maps at s = " + brief(s), AxisScale.log("time t"), AxisScale.linear("share kept"), series);
        return new Figure("shrinkage-slice", chart, "One row of each of the three maps.");
    }

    /** Heat maps take linear axes, so this one is drawn in powers of ten. */
    private Figure map(MethodName name) {
        AxisScale.Limits x = powers(times);
        AxisScale.Limits y = powers(eigenvalues);
        double[][] values =
                ChartParts.tiles(x, y, TILES, (logT, logS) -> shrinkage(name, Math.pow(10, logS), Math.pow(10, logT)));
        var chart = new Chart(
                "Share kept by " + name.label(), axis("time t", times), axis("eigenvalue s", eigenvalues), List.of());
        return new Figure("shrinkage-" + Phrases.name(name), chart.over(new Regions(x, y, values, CUTS, BANDS)), "");
    }

    private static AxisScale.Limits powers(LogRange span) {
        return new AxisScale.Limits(Math.log10(span.low()), Math.log10(span.high()));
    }

    private static AxisScale axis(String label, LogRange span) {
        AxisScale.Limits powers = powers(span);
        DoubleStream decades = IntStream.rangeClosed((int) Math.ceil(powers.low()), (int) Math.floor(powers.high()))
                .mapToDouble(power -> Math.pow(10, power));
        return AxisScale.linear(label)
                .withTicks(DoubleStream.concat(decades, DoubleStream.of(span.low(), span.high()))
                        .mapToObj(value -> new AxisScale.Tick(Math.log10(value), brief(value)))
                        .toList());
    }
}
