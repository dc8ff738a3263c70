package org.smallbatch.figures.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Shape;
import java.awt.Stroke;
import java.awt.font.FontRenderContext;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import org.jfree.chart.util.ShapeUtils;

/** Colours, type and markers. */
final class Theme {
    /** Linux stands DejaVu Sans in for Verdana, and it is as wide, so labels measured in one fit in the other. */
    static final String FONT_FAMILY = "Verdana,'DejaVu Sans',sans-serif";

    static final Font TEXT = new Font("Verdana", Font.PLAIN, 13);
    static final Font SMALL = new Font("Verdana", Font.PLAIN, 12);
    static final Font TITLE = new Font("Verdana", Font.BOLD, 13);

    static final Color INK = new Color(0x1f2933);
    static final Color MUTED = new Color(0x616e7c);
    static final Color GRID = new Color(0xe4e7eb);

    static final Stroke HAIRLINE = new BasicStroke(1);
    static final Stroke BAR = new BasicStroke(1.25f);
    static final Stroke SOLID = new BasicStroke(2, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND);
    static final Stroke DASHED = dashed(1.5f);
    static final Stroke RULE = dashed(1);

    /** Okabe and Ito's colours, with Tol's wine in place of their yellow, which is lost on white. */
    private static final List<Color> PALETTE = List.of(
            new Color(0x0072b2),
            new Color(0xd55e00),
            new Color(0x009e73),
            new Color(0xcc79a7),
            new Color(0xe69f00),
            new Color(0x56b4e9),
            new Color(0x882255),
            Color.BLACK);

    private static final int MARKER_SHAPES = 5;
    private static final double DEEPEST_TINT = 0.3;

    private Theme() {}

    static double measureText() {
        return TEXT.getStringBounds("0", new FontRenderContext(null, true, true))
                .getWidth();
    }

    static Color colour(int index) {
        return index == Series.GREY ? MUTED : PALETTE.get(index % PALETTE.size());
    }

    /** The shade of one of a heat map's bands. */
    static Color shade(int band, int bands) {
        double side = bands == 1 ? 0 : 2.0 * band / (bands - 1) - 1;
        Color full = colour(side < 0 ? 0 : 1);
        double strength = DEEPEST_TINT * Math.abs(side);
        return new Color(
                tint(full.getRed(), strength), tint(full.getGreen(), strength), tint(full.getBlue(), strength));
    }

    /** Shapes repeat out of step with colours, so that two series differ in at least one. */
    static Shape marker(int index, float radius) {
        return switch (Math.max(index, 0) % MARKER_SHAPES) {
            case 0 -> new Ellipse2D.Float(-radius, -radius, 2 * radius, 2 * radius);
            case 1 -> new Rectangle2D.Float(-0.9f * radius, -0.9f * radius, 1.8f * radius, 1.8f * radius);
            case 2 -> ShapeUtils.createUpTriangle(radius);
            case 3 -> ShapeUtils.createDiamond(1.2f * radius);
            default -> ShapeUtils.createDownTriangle(radius);
        };
    }

    private static int tint(int channel, double strength) {
        return (int) Math.round(255 - (255 - channel) * strength);
    }

    private static Stroke dashed(float width) {
        return new BasicStroke(width, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, new float[] {5, 4}, 0);
    }
}
