package org.smallbatch.studies;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.smallbatch.figures.Page;
import org.smallbatch.figures.chart.Chart;
import org.smallbatch.studies.Section.DataFile;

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

    /** Writes the CSV files, plots/*.svg and the page into a folder, and returns the page's path. */
    public Path writeTo(Path folder) throws IOException {
        Path plots = Files.createDirectories(folder.resolve("plots"));
        for (Section section : sections) {
            for (DataFile file : section.files()) {
                Files.writeString(folder.resolve(file.name()), file.csv().toString());
            }
        }
        for (var svg : svgByName.entrySet()) {
            Files.writeString(plots.resolve(svg.getKey() + ".svg"), svg.getValue());
        }
        String name = sections.size() == 1 ? sections.get(0).name() : "index";
        return Files.writeString(folder.resolve(name + ".html"), Page.of(title(), "theory.jte", this));
    }
}
