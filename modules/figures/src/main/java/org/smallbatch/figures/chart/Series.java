package org.smallbatch.figures.chart;

import java.util.List;

/**
 * Points that are drawn alike, in the order given.
 *
 * @param label its name in the legend; empty for none
 * @param colour a place in the palette, from 0, or {@link #GREY}; it also chooses the marker's shape
 */
public record Series(String label, Style style, int colour, List<Point> points) {
    public static final int GREY = -1;

    /** How many colours there are before they repeat. */
    public static final int COLOURS = 8;

    public Series {
        points = List.copyOf(points);
    }

    public enum Style {
        /** A line, with intervals as a band. */
        LINE,
        /** A dashed line, with intervals as a band. */
        DASHED,
        /** Markers joined by a line, with intervals as bars. */
        LINE_AND_MARKERS,
        /** Hollow markers joined by a dashed line, with intervals as bars. */
        DASHED_AND_MARKERS,
        /** Markers alone, with intervals as bars. */
        MARKERS,
        /** Small markers, for a cloud of points. */
        SCATTER
    }
}
