package org.smallbatch.report;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.smallbatch.base.OutputFolder;
import org.smallbatch.figures.chart.Chart;
import org.smallbatch.report.analysis.Analysis;
import org.smallbatch.report.analysis.CellSummary;
import org.smallbatch.report.analysis.Comparison;
import org.smallbatch.report.analysis.PublishedFile;
import org.smallbatch.report.csv.CellsCsv;
import org.smallbatch.report.csv.ResultsCsv;
import org.smallbatch.report.page.ReportPage;
import org.smallbatch.report.plot.Plots;
import org.smallbatch.report.table.Latex;
import org.smallbatch.report.table.Markdown;
import org.smallbatch.report.table.Terminal;
import org.smallbatch.trainer.result.RunResults;
import org.smallbatch.trainer.sweep.Reporter;

/** The finished table of a sweep, or of as much of it as has ended. */
public final class Report {
    public static final Reporter REPORTER = new Reporter() {
        @Override
        public boolean writes(String name) {
            return Report.writes(name);
        }

        @Override
        public void write(RunResults results, OutputFolder files) {
            of(results).write(files);
        }
    };

    private static final Pattern FILES = Pattern.compile(
            "(results|summary|comparisons|curves|baselines|critical-batch)\\.csv|table\\.md|report\\.html|best(-\\d+)?\\.yaml");

    private final Analysis analysis;

    private Report(Analysis analysis) {
        this.analysis = analysis;
    }

    public static Report of(RunResults results) {
        return new Report(new Analysis(results));
    }

    /** Throws an {@code InputException} that names the line and the cause if this is no CSV of published values. */
    public static void checkPublished(Path file) {
        PublishedFile.read(file);
    }

    /** The tables and the verdict for a terminal, ending in a line break. */
    public String text() {
        return Terminal.of(
                analysis,
                Stream.concat(analysis.problems().stream(), Chart.whyUnavailable().stream())
                        .toList());
    }

    /** The result in a sentence or a few and, if it is inconclusive, the command that settles it. */
    public String verdict() {
        return analysis.verdict()
                + analysis.settlingCommand()
                        .map(command -> " To settle it: " + command)
                        .orElse("");
    }

    public Analysis analysis() {
        return analysis;
    }

    /** What, other than the setting compared, could explain a gap. */
    public List<String> fairness() {
        return analysis.fairness();
    }

    /** Along which axes scores cannot be compared, and why. */
    public List<String> notCompared() {
        return analysis.notCompared();
    }

    /** In the plan's order. */
    public List<CellSummary> cells() {
        return analysis.cells();
    }

    public List<Comparison> comparisons() {
        return analysis.comparisons().all();
    }

    /** Whether a report may write a file of this name. */
    public static boolean writes(String name) {
        return FILES.matcher(name).matches() || Latex.writes(name) || Plots.writes(name);
    }

    /**
     * Replaces each file whole, and deletes those of an earlier report that this one lacks. The scores go first, so that a
     * disk that fills costs the least.
     */
    public void write(OutputFolder folder) {
        Set<String> stale = new HashSet<>(folder.present(Report::writes));
        BiConsumer<String, byte[]> bytes = (name, content) -> {
            folder.write(name, content);
            stale.remove(name);
        };
        BiConsumer<String, String> text =
                (name, content) -> bytes.accept(name, content.getBytes(StandardCharsets.UTF_8));
        text.accept("results.csv", ResultsCsv.of(analysis.results()));
        text.accept("summary.csv", CellsCsv.summary(analysis));
        text.accept("comparisons.csv", CellsCsv.comparisons(analysis));
        text.accept("baselines.csv", CellsCsv.baselines(analysis));
        if (!analysis.criticalBatches().isEmpty()) {
            text.accept("critical-batch.csv", CellsCsv.criticalBatches(analysis));
        }
        analysis.recommendations()
                .forEach((name, advice) ->
                        text.accept(name, advice.yaml(analysis.plan().title())));
        text.accept("table.md", Markdown.of(analysis));
        Latex.files(analysis).forEach(text);
        text.accept("curves.csv", ResultsCsv.curves(analysis.results()));
        var plots = new Plots(analysis);
        plots.files().forEach(bytes);
        text.accept("report.html", ReportPage.html(analysis, plots));
        stale.forEach(folder::delete);
    }
}
