package org.smallbatch.figures.chart;

import java.awt.AWTError;
import java.util.List;
import java.util.Optional;

/** What a chart shows. Series are drawn in order, so the last lies on top. */
public record Chart(
        String title, AxisScale x, AxisScale y, List<Series> series, List<Rule> rules, Optional<Regions> regions) {
    public Chart {
        series = List.copyOf(series);
        rules = List.copyOf(rules);
    }

    public Chart(String title, AxisScale x, AxisScale y, List<Series> series) {
        this(title, x, y, series, List.of(), Optional.empty());
    }

    public Chart withRules(Rule... rules) {
        return new Chart(title, x, y, series, List.of(rules), regions);
    }

    /** Also fits both axes to the regions. */
    public Chart over(Regions regions) {
        return new Chart(
                title,
                x.between(regions.x().low(), regions.x().high()),
                y.between(regions.y().low(), regions.y().high()),
                series,
                rules,
                Optional.of(regions));
    }

    /** An {@code svg} element, fit to be a file or to stand in a page beside others. Ask {@link #whyUnavailable}. */
    public String svg() {
        useNoDisplay();
        return ChartPainter.svg(this);
    }

    public byte[] pdf() {
        useNoDisplay();
        return ChartPainter.pdf(this);
    }

    /** A line for the user if this machine cannot draw charts, which needs a font to measure their labels. */
    public static Optional<String> whyUnavailable() {
        useNoDisplay();
        try {
            Theme.measureText();
            return Optional.empty();
        } catch (RuntimeException | LinkageError | InternalError | AWTError noFonts) {
            // The JDK has no one exception for this: it depends on which of the fonts and their libraries is missing.
            return Optional.of("No plots: Java finds no fonts on this machine. "
                    + "Install some (on Debian, fontconfig, libharfbuzz0b and fonts-dejavu-core).");
        }
    }

    /** Otherwise a stale DISPLAY stops the drawing, and macOS opens an icon in the Dock. */
    private static void useNoDisplay() {
        System.getProperties().putIfAbsent("java.awt.headless", "true");
    }
}
