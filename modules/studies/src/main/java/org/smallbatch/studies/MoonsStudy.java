package org.smallbatch.studies;

import static org.smallbatch.studies.Notation.brief;
import static org.smallbatch.studies.Notation.format;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.smallbatch.base.Phrases;
import org.smallbatch.figures.Csv;
import org.smallbatch.figures.chart.AxisScale;
import org.smallbatch.figures.chart.Chart;
import org.smallbatch.figures.chart.Point;
import org.smallbatch.figures.chart.Regions;
import org.smallbatch.figures.chart.Series;
import org.smallbatch.figures.chart.Series.Style;
import org.smallbatch.studies.MoonsComparison.StopName;
import org.smallbatch.studies.MoonsRuns.Data;
import org.smallbatch.studies.MoonsRuns.Outcome;
import org.smallbatch.studies.Section.DataFile;
import org.smallbatch.studies.Section.Figure;
import org.smallbatch.studies.Section.RoundedTable;
import org.smallbatch.theory.Stop;
import org.smallbatch.theory.TwoMoons;

/** The two-moons experiment of Lei, Sun, Xiao and Wang, at equal steps, equal epochs and equal loss. */
public record MoonsStudy(MoonsRuns plan) implements Study {
    private static final AxisScale.Limits X_SHOWN = new AxisScale.Limits(-2, 3);
    private static final AxisScale.Limits Y_SHOWN = new AxisScale.Limits(-1.5, 2);
    private static final int TILES = 300;

    private record Measure(String column, String label, ToDoubleFunction<Outcome> value) {}

    private static final Measure NORM = new Measure("norm", "weight norm", Outcome::norm);
    private static final Measure LIPSCHITZ = new Measure("lip", "Lipschitz constant", Outcome::lipschitz);
    private static final Measure LOSS = new Measure("loss", "training loss", Outcome::loss);
    private static final Measure ACCURACY = new Measure("acc", "test accuracy", Outcome::accuracy);
    private static final List<Measure> MEASURES = List.of(NORM, LIPSCHITZ, LOSS, ACCURACY);

    @Override
    public Optional<String> notice() {
        return Optional.of(format(
                "Training %d networks on two moons",
                Data.values().length * plan.runs() * plan.batchSizes().size()));
    }

    @Override
    public Section run() {
        List<Outcome> outcomes = plan.train();
        List<MoonsComparison> comparisons = new ArrayList<>();
        List<Figure> figures = new ArrayList<>();
        for (Stop stop : plan.stops()) {
            List<MoonsComparison> atStop = Arrays.stream(Data.values())
                    .map(data -> MoonsComparison.of(
                            outcomes, stop, data, plan.batchSizes().size()))
                    .toList();
            comparisons.addAll(atStop);
            figures.add(byBatchSize(stop, atStop, NORM));
            figures.add(byBatchSize(stop, atStop, LIPSCHITZ));
        }
        outcomes.stream()
                .filter(outcome -> outcome.data() == Data.FIXED
                        && outcome.run() == 0
                        && outcome.stop().equals(plan.stops().get(0)))
                .forEach(outcome -> figures.add(boundary(outcome)));
        return new Section(
                "moons",
                "Does batch size 1 give the smoothest network?",
                format(
                        "A network with %d tanh units learns %d points with noise %s, seven tenths of them for training, by plain SGD with "
                                + "learning rate %s. The paper claims that batch size B = 1 gives the smallest weights and the smallest Lipschitz "
                                + "constant, which is the steepest slope of the network's output. Each batch size has %d runs on new data and as "
                                + "many on one fixed set. A run counts towards equal loss only if every batch size reached that loss.",
                        plan.width(), plan.points(), brief(plan.noise()), brief(plan.learningRate()), plan.runs()),
                finding(comparisons),
                List.of(summary(comparisons)),
                figures,
                List.of(
                        new DataFile("moons.csv", meansCsv(comparisons)),
                        new DataFile("moons-runs.csv", runsCsv(outcomes))));
    }

    private int lastPlace() {
        return plan.batchSizes().size() - 1;
    }

    private String finding(List<MoonsComparison> comparisons) {
        if (lastPlace() == 0 || plan.runs() == 1) {
            return "Ranking batch sizes takes at least two of them, and two runs.";
        }
        List<String> sentences = new ArrayList<>();
        for (Data data : Data.values()) {
            Map<String, List<String>> stopsByOrder = comparisons.stream()
                    .filter(comparison ->
                            comparison.data() == data && !comparison.runs().isEmpty())
                    .collect(Collectors.groupingBy(
                            MoonsStudy::verdict,
                            LinkedHashMap::new,
                            Collectors.mapping(
                                    comparison -> StopName.of(comparison.stop()).inWords(), Collectors.toList())));
            sentences.add(stopsByOrder.entrySet().stream()
                    .map(entry -> entry.getKey() + " at " + Phrases.listed(entry.getValue()))
                    .collect(Collectors.joining("; it ", "With " + data.label() + ", that ", ".")));
        }
        return format(
                "The claim is that B = %d gives a smaller weight norm and Lipschitz constant than B = %d. %s",
                plan.batchSizes().get(0), plan.batchSizes().get(lastPlace()), String.join(" ", sentences));
    }

    /** The claim is about both measures, so it is settled only where they agree. */
    private static String verdict(MoonsComparison comparison) {
        MoonsComparison.Order byNorm = comparison.order(NORM.value());
        return (byNorm == comparison.order(LIPSCHITZ.value()) ? byNorm : MoonsComparison.Order.UNCLEAR).verdict;
    }

    private RoundedTable summary(List<MoonsComparison> comparisons) {
        List<List<String>> rows = new ArrayList<>();
        for (MoonsComparison comparison : comparisons) {
            List<String> row = new ArrayList<>(List.of(
                    StopName.of(comparison.stop()).inWords(),
                    comparison.data().label(),
                    Integer.toString(comparison.runs().size())));
            MEASURES.forEach(measure -> row.add(ends(comparison, measure)));
            rows.add(row);
        }
        return new RoundedTable(
                format(
                        "Means at B = %d against B = %d (< or > where the 95%% interval of the paired difference excludes zero)",
                        plan.batchSizes().get(0), plan.batchSizes().get(lastPlace())),
                2,
                Stream.concat(
                                Stream.of("stop", "data", "runs"),
                                MEASURES.stream().map(Measure::label))
                        .toList(),
                rows);
    }

    private String ends(MoonsComparison comparison, Measure measure) {
        if (comparison.runs().isEmpty()) {
            return "not reached";
        }
        return format(
                "%.3g %s %.3g",
                comparison.mean(0, measure.value()).mean(),
                comparison.order(measure.value()).sign,
                comparison.mean(lastPlace(), measure.value()).mean());
    }

    private Csv meansCsv(List<MoonsComparison> comparisons) {
        List<String> header = new ArrayList<>(List.of("data", "stop", "at", "batch_size", "runs"));
        MEASURES.forEach(measure ->
                header.addAll(List.of(measure.column(), measure.column() + "_ci_low", measure.column() + "_ci_high")));
        var csv = new Csv(header);
        for (MoonsComparison comparison : comparisons) {
            for (int place = 0; place <= lastPlace(); place++) {
                startRow(
                                csv,
                                comparison.data(),
                                comparison.stop(),
                                plan.batchSizes().get(place))
                        .number(comparison.runs().size());
                for (Measure measure : MEASURES) {
                    csv.interval(comparison.mean(place, measure.value()));
                }
                csv.endRow();
            }
        }
        return csv;
    }

    private static Csv runsCsv(List<Outcome> outcomes) {
        var csv = new Csv(Stream.concat(
                        Stream.of("data", "stop", "at", "batch_size", "run"),
                        MEASURES.stream().map(Measure::column))
                .toList());
        for (Outcome outcome : outcomes) {
            startRow(csv, outcome.data(), outcome.stop(), outcome.batchSize()).number(outcome.run());
            MEASURES.forEach(measure -> csv.number(measure.value().applyAsDouble(outcome)));
            csv.endRow();
        }
        return csv;
    }

    private static Csv startRow(Csv csv, Data data, Stop stop, int batchSize) {
        StopName name = StopName.of(stop);
        return csv.text(Phrases.name(data)).text(name.kind()).number(name.at()).number(batchSize);
    }

    private Figure byBatchSize(Stop stop, List<MoonsComparison> comparisons, Measure measure) {
        List<Series> series = new ArrayList<>();
        for (MoonsComparison comparison : comparisons) {
            List<Point> points = IntStream.rangeClosed(0, lastPlace())
                    .mapToObj(place -> Point.of(plan.batchSizes().get(place), comparison.mean(place, measure.value())))
                    .toList();
            series.add(new Series(comparison.data().label(), Style.LINE_AND_MARKERS, 2 + series.size(), points));
        }
        StopName name = StopName.of(stop);
        var chart = new Chart(
                "Mean " + measure.label() + " at " + name.inWords(),
                ChartParts.logAxis("batch size", plan.batchSizes()),
                AxisScale.linear(measure.label()),
                series);
        return new Figure(
                "moons-" + measure.column() + "-"
                        + name.inWords().replace(",", "").replace(' ', '-'),
                chart,
                "Equal " + name.kind() + ". Bars are 95% intervals.");
    }

    private Figure boundary(Outcome outcome) {
        List<TwoMoons.Point> train = plan.fixedData().train();
        List<Series> classes = IntStream.of(0, 1)
                .mapToObj(label -> new Series(
                        "class " + label,
                        Style.SCATTER,
                        label,
                        ChartParts.curve(
                                train.stream()
                                        .filter(point -> point.label() == label)
                                        .toList(),
                                TwoMoons.Point::x,
                                TwoMoons.Point::y)))
                .toList();
        var regions = new Regions(
                X_SHOWN,
                Y_SHOWN,
                ChartParts.tiles(X_SHOWN, Y_SHOWN, TILES, outcome.network()::margin),
                List.of(0.0),
                List.of());
        String title = format(
                "Decision boundary: B = %d at %s",
                outcome.batchSize(), StopName.of(outcome.stop()).inWords());
        return new Figure(
                "moons-boundary-" + outcome.batchSize(),
                new Chart(title, AxisScale.linear("x"), AxisScale.linear("y"), classes).over(regions),
                format(
                        "The first run on the fixed data, with its training points. Norm %.3g, Lipschitz constant %.3g.",
                        outcome.norm(), outcome.lipschitz()));
    }
}
