package org.smallbatch.report;

import java.nio.file.Path;
import java.util.List;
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
            "(results|summary|comparisons|curves|baselines|critical-batch)\\.csv|table\\.(md|tex)|report\\.html|best(-\\d+)?\\.yaml");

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

    /** The result in one sentence. */
    public String verdict() {
        return analysis.verdict();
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
        return FILES.matcher(name).matches() || Plots.writes(name);
    }

    /** Replaces each file whole. The scores go first, so that a disk that fills costs the least. */
    public void write(OutputFolder folder) {
        folder.write("results.csv", ResultsCsv.of(analysis.results()));
        folder.write("summary.csv", CellsCsv.summary(analysis));
        folder.write("comparisons.csv", CellsCsv.comparisons(analysis));
        folder.write("table.md", Markdown.of(analysis));
        folder.write("table.tex", Latex.of(analysis));
        var plots = new Plots(analysis);
        plots.write(folder);
        folder.write("report.html", ReportPage.html(analysis, plots));
    }
}
