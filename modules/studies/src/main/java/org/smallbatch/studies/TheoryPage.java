package org.smallbatch.studies;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.smallbatch.base.OutputFolder;
import org.smallbatch.figures.Page;
import org.smallbatch.figures.chart.Chart;

/** The sections as one HTML page, which holds its plots and so can be sent on its own. */
public record TheoryPage(List<Section> sections, Map<String, String> svgByName, Optional<String> whyNoPlots) {

    public static TheoryPage of(List<Section> sections) {
        Optional<String> whyNoPlots = Chart.whyUnavailable();
        Map<String, String> svgByName = new LinkedHashMap<>();
        if (whyNoPlots.isEmpty()) {
            sections.stream()
                    .flatMap(section -> section.figures().stream())
                    .forEach(figure ->
                            svgByName.put(figure.name(), figure.chart().svg()));
        }
        return new TheoryPage(sections, svgByName, whyNoPlots);
    }

    public String title() {
        return "Momentum, ridge and batch size";
    }

    /** Writes the CSV files, plots/*.svg and the page, and returns the page's name. */
    public String writeTo(OutputFolder folder) {
        sections.stream()
                .flatMap(section -> section.files().stream())
                .forEach(file -> folder.write(file.name(), file.csv().toString()));
        svgByName.forEach((name, svg) -> folder.write("plots/" + name + ".svg", svg));
        String page = (sections.size() == 1 ? sections.get(0).name() : "index") + ".html";
        folder.write(page, Page.of(title(), "theory.jte", this));
        return page;
    }
}
