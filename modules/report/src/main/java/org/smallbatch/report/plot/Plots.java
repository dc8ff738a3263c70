package org.smallbatch.report.plot;

import com.google.common.collect.Lists;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.smallbatch.figures.chart.Chart;
import org.smallbatch.report.analysis.Analysis;
import org.smallbatch.report.analysis.Column;
import org.smallbatch.report.analysis.Measure;
import org.smallbatch.report.analysis.ScoreKind;
import org.smallbatch.report.plot.Plot.Kind;
import org.smallbatch.trainer.result.ToTarget;

/** A report's plots, drawn. */
public final class Plots {
    private static final int MOST_LINES = 6;
    private static final int MOST_OF_A_KIND = 12;

    private final List<Plot> drawn = new ArrayList<>();
    private final Optional<String> note;

    public Plots(Analysis analysis) {
        Optional<String> unavailable = Chart.whyUnavailable();
        if (unavailable.isPresent()) {
            note = unavailable;
            return;
        }
        List<Column> columns = analysis.grid().columns();
        List<List<Column>> groups = columns.stream()
                .collect(Collectors.groupingBy(Column::basis, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .flatMap(alike -> Lists.partition(alike, MOST_LINES).stream())
                .limit(MOST_OF_A_KIND)
                .toList();
        for (int place = 0; place < groups.size(); place++) {
            drawScores(analysis, groups.get(place), place);
        }
        for (int place = 0; place < Math.min(columns.size(), MOST_OF_A_KIND); place++) {
            var search = new SearchCharts(analysis, columns.get(place));
            draw(Kind.DEV_BY_RATE, place, search.devByRate());
            draw(Kind.STEPS_TO_TARGET, place, search.toTarget("steps", ToTarget::steps, -1));
            draw(Kind.EXAMPLES_TO_TARGET, place, search.toTarget("examples", ToTarget::examples, 0));
            draw(Kind.SECONDS_TO_TARGET, place, search.toTarget("seconds", ToTarget::seconds, -1));
            var curves = new CurveCharts(analysis, columns.get(place));
            draw(Kind.CURVE_BY_EXAMPLES, place, curves.byExamples());
            draw(Kind.CURVE_BY_STEPS, place, curves.bySteps());
            draw(Kind.CURVE_BY_SECONDS, place, curves.bySeconds());
            draw(Kind.TRAIN_LOSS, place, curves.trainLoss());
        }
        boolean cut = columns.size() > MOST_OF_A_KIND || analysis.grid().rows().size() > ScoreCharts.MOST_ROWS;
        note = Optional.of("The table is too large to plot whole: the plots show its first rows and columns.")
                .filter(text -> cut);
    }

    private void drawScores(Analysis analysis, List<Column> group, int place) {
        var charts = new ScoreCharts(analysis, group);
        draw(Kind.TEST, place, charts.score(ScoreKind.TEST));
        if (group.stream().anyMatch(column -> column.cells().size() > 1)) {
            draw(Kind.GAP, place, charts.gap());
            draw(Kind.BEST_RATE, place, charts.bestRate());
        }
        draw(Kind.TEST_LAST, place, charts.score(ScoreKind.TEST_LAST));
        draw(Kind.TRAIN, place, charts.score(ScoreKind.TRAIN));
        draw(Kind.WEIGHT_NORM, place, charts.measure(Measure.WEIGHT_NORM));
        draw(Kind.DISTANCE_FROM_INIT, place, charts.measure(Measure.DISTANCE_FROM_INIT));
        draw(Kind.NOISE_SCALE, place, charts.noiseScale());
        draw(Kind.SHARPNESS, place, charts.measure(Measure.SHARPNESS));
    }

    private void draw(Kind kind, int place, Chart chart) {
        if (chart.series().stream()
                .flatMap(series -> series.points().stream())
                .anyMatch(point -> Double.isFinite(point.y()))) {
            drawn.add(new Plot(kind, place, chart.svg(), chart.pdf()));
        }
    }

    public List<Plot> about(Plot.Topic topic) {
        return drawn.stream().filter(plot -> plot.kind().topic() == topic).toList();
    }

    /** What is not drawn, and why. */
    public Optional<String> note() {
        return note;
    }

    public static boolean writes(String name) {
        return Arrays.stream(Kind.values())
                .anyMatch(kind -> IntStream.range(0, MOST_OF_A_KIND)
                        .mapToObj(kind::file)
                        .anyMatch(file -> name.equals(file + ".svg") || name.equals(file + ".pdf")));
    }

    /** Each as SVG and as PDF, by file name. */
    public Map<String, byte[]> files() {
        Map<String, byte[]> files = new LinkedHashMap<>();
        for (Plot plot : drawn) {
            files.put(plot.kind().file(plot.place()) + ".svg", plot.svg().getBytes(StandardCharsets.UTF_8));
            files.put(plot.kind().file(plot.place()) + ".pdf", plot.pdf());
        }
        return files;
    }
}
