package org.smallbatch.report.page;

import org.smallbatch.figures.Page;
import org.smallbatch.report.analysis.Analysis;
import org.smallbatch.report.plot.Plots;
import org.smallbatch.report.table.Tables;

/** What report.jte prints. */
public record ReportPage(Analysis analysis, Tables tables, Plots plots, TrialList trials, Recipe recipe) {

    /** One file, which loads nothing. */
    public static String html(Analysis analysis, Plots plots) {
        var tables = new Tables(analysis, Tables.Room.SCREEN);
        return Page.of(
                analysis.plan().title(),
                "report.jte",
                new ReportPage(
                        analysis, tables, plots, TrialList.of(analysis.results()), Recipe.of(analysis.results())));
    }
}
