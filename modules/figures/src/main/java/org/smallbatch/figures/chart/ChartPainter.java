package org.smallbatch.figures.chart;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jfree.chart.LegendItem;
import org.jfree.chart.LegendItemCollection;
import org.jfree.chart.annotations.XYShapeAnnotation;
import org.jfree.chart.block.RectangleConstraint;
import org.jfree.chart.plot.DatasetRenderingOrder;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.DeviationRenderer;
import org.jfree.chart.renderer.xy.XYErrorRenderer;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.text.TextUtils;
import org.jfree.chart.title.LegendTitle;
import org.jfree.chart.title.TextTitle;
import org.jfree.chart.title.Title;
import org.jfree.chart.ui.HorizontalAlignment;
import org.jfree.chart.ui.Layer;
import org.jfree.chart.ui.RectangleAnchor;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.data.Range;
import org.jfree.data.xy.YIntervalSeries;
import org.jfree.data.xy.YIntervalSeriesCollection;
import org.smallbatch.figures.chart.Series.Style;

/** Draws a {@link Chart} with JFreeChart: the title, then the plot, then a legend that makes the picture taller. */
final class ChartPainter {
    /** Narrow enough that the labels can still be read when it is shrunk to a phone's width. */
    private static final int WIDTH = 500;

    private static final int PLOT_HEIGHT = 310;
    private static final int MOST_TEXT_HEIGHT = 10_000;
    private static final float BAND_OPACITY = 0.15f;

    static {
        // Otherwise the label of the y axis, which is turned, becomes outlines.
        TextUtils.setUseDrawRotatedStringWorkaround(false);
    }

    private final Chart chart;
    private final XYPlot plot = new XYPlot();
    private final LegendItemCollection legendItems = new LegendItemCollection();

    private ChartPainter(Chart chart) {
        this.chart = chart;
    }

    static String svg(Chart chart) {
        var canvas = new SvgCanvas();
        return canvas.finish(chart.title(), WIDTH, of(chart).draw(canvas.graphics()));
    }

    static byte[] pdf(Chart chart) {
        return PdfCanvas.page(WIDTH, MOST_TEXT_HEIGHT, of(chart)::draw);
    }

    private static ChartPainter of(Chart chart) {
        var painter = new ChartPainter(chart);
        painter.addAxes();
        chart.regions().ifPresent(painter::addRegions);
        chart.series().forEach(painter::addSeries);
        chart.rules().forEach(painter::addRule);
        return painter;
    }

    private void addAxes() {
        DoubleStream xs = points().mapToDouble(Point::x);
        DoubleStream ys = points().flatMapToDouble(point -> DoubleStream.of(point.y(), point.low(), point.high()));
        plot.setDomainAxis(new DrawnAxis(chart.x(), DoubleStream.concat(xs, ruleValues(true))));
        plot.setRangeAxis(new DrawnAxis(chart.y(), DoubleStream.concat(ys, ruleValues(false))));
        plot.setDatasetRenderingOrder(DatasetRenderingOrder.FORWARD);
        plot.setInsets(new RectangleInsets(8, 2, 2, 20));
        plot.setAxisOffset(RectangleInsets.ZERO_INSETS);
        plot.setBackgroundPaint(null);
        plot.setOutlineVisible(false);
        plot.setDomainGridlinesVisible(false);
        plot.setRangeGridlinePaint(Theme.GRID);
        plot.setRangeGridlineStroke(Theme.HAIRLINE);
        plot.setRenderer(new XYLineAndShapeRenderer());
    }

    private Stream<Point> points() {
        return chart.series().stream().flatMap(series -> series.points().stream());
    }

    private DoubleStream ruleValues(boolean vertical) {
        return chart.rules().stream()
                .filter(rule -> rule.vertical() == vertical)
                .mapToDouble(Rule::value);
    }

    private void addRegions(Regions regions) {
        int bands = regions.cuts().size() + 1;
        var backdrop = new XYLineAndShapeRenderer();
        for (int band = 0; band < bands; band++) {
            double cut = band == 0 ? Double.NEGATIVE_INFINITY : regions.cuts().get(band - 1);
            Color shade = Theme.shade(band, bands);
            backdrop.addAnnotation(new XYShapeAnnotation(regions.atLeast(cut), null, null, shade), Layer.BACKGROUND);
            if (band < regions.labels().size()) {
                legendItems.add(new LegendItem(regions.labels().get(band), shade));
            }
        }
        plot.setDataset(0, new YIntervalSeriesCollection());
        plot.setRenderer(0, backdrop);
    }

    private void addSeries(Series series) {
        YIntervalSeriesCollection dataset = unbrokenRuns(series.points());
        XYLineAndShapeRenderer renderer = renderer(series, dataset.getSeriesCount());
        renderer.setLegendItemLabelGenerator((unusedDataset, unusedRun) -> series.label());
        int index = plot.getDatasetCount();
        plot.setDataset(index, dataset);
        plot.setRenderer(index, renderer);
        if (!series.label().isEmpty()) {
            LegendItem item = renderer.getLegendItem(index, 0);
            item.setLine(new Line2D.Double(-11, 0, 11, 0));
            legendItems.add(item);
        }
    }

    /** The library would draw a NaN, so each stretch between gaps is a series of its own. */
    private YIntervalSeriesCollection unbrokenRuns(List<Point> points) {
        var runs = new YIntervalSeriesCollection();
        var run = new YIntervalSeries(0, false, true);
        for (Point point : points) {
            double x = chart.x().position(point.x());
            double y = chart.y().position(point.y());
            if (!Double.isNaN(x) && !Double.isNaN(y)) {
                run.add(x, y, intervalEnd(point.low(), y), intervalEnd(point.high(), y));
            } else if (!run.isEmpty()) {
                runs.addSeries(run);
                run = new YIntervalSeries(runs.getSeriesCount(), false, true);
            }
        }
        runs.addSeries(run);
        return runs;
    }

    /** An interval that reaches zero on a log axis runs off the bottom. */
    private double intervalEnd(double end, double y) {
        if (!Double.isFinite(end)) {
            return y;
        }
        double position = chart.y().position(end);
        return Double.isNaN(position) ? plot.getRangeAxis().getLowerBound() : position;
    }

    private static XYLineAndShapeRenderer renderer(Series series, int runs) {
        Style style = series.style();
        boolean markers = style != Style.LINE && style != Style.DASHED;
        boolean dashed = style == Style.DASHED || style == Style.DASHED_AND_MARKERS;
        Color colour = Theme.colour(series.colour());
        XYLineAndShapeRenderer renderer = intervalRenderer(series.points(), markers);
        renderer.setDefaultLinesVisible(style != Style.MARKERS && style != Style.SCATTER);
        renderer.setDefaultShapesVisible(markers || series.points().size() == 1);
        renderer.setDrawSeriesLineAsPath(true);
        renderer.setUseFillPaint(true);
        renderer.setDrawOutlines(dashed);
        for (int run = 0; run < runs; run++) {
            renderer.setSeriesPaint(run, colour);
            renderer.setSeriesFillPaint(run, dashed && markers ? Color.WHITE : colour);
            renderer.setSeriesStroke(run, dashed ? Theme.DASHED : Theme.SOLID);
            renderer.setSeriesOutlineStroke(run, Theme.BAR);
            renderer.setSeriesShape(run, Theme.marker(series.colour(), style == Style.SCATTER ? 2.5f : 4));
        }
        return renderer;
    }

    private static XYLineAndShapeRenderer intervalRenderer(List<Point> points, boolean asBars) {
        if (points.stream().noneMatch(point -> point.low() < point.high())) {
            return new XYLineAndShapeRenderer();
        }
        if (asBars) {
            var bars = new XYErrorRenderer();
            bars.setDrawXError(false);
            bars.setErrorStroke(Theme.BAR);
            bars.setCapLength(6);
            return bars;
        }
        var band = new DeviationRenderer();
        band.setAlpha(BAND_OPACITY);
        return band;
    }

    private void addRule(Rule rule) {
        double position = (rule.vertical() ? chart.x() : chart.y()).position(rule.value());
        var marker = new ValueMarker(position, Theme.MUTED, Theme.RULE);
        marker.setAlpha(1);
        if (!rule.label().isEmpty()) {
            marker.setLabel(rule.label());
            marker.setLabelFont(Theme.SMALL);
            marker.setLabelPaint(Theme.MUTED);
            marker.setLabelBackgroundColor(new Color(255, 255, 255, 200));
            marker.setLabelAnchor(RectangleAnchor.TOP_RIGHT);
        }
        if (rule.vertical()) {
            boolean nearRightEdge = position > plot.getDomainAxis().getRange().getCentralValue();
            marker.setLabelAnchor(nearRightEdge ? RectangleAnchor.TOP_LEFT : RectangleAnchor.TOP_RIGHT);
            marker.setLabelTextAnchor(nearRightEdge ? TextAnchor.TOP_RIGHT : TextAnchor.TOP_LEFT);
            plot.addDomainMarker(marker);
        } else {
            marker.setLabelTextAnchor(TextAnchor.BOTTOM_RIGHT);
            plot.addRangeMarker(marker);
        }
    }

    /** Returns the height of all that it drew. */
    private int draw(Graphics2D graphics) {
        var title = new TextTitle(chart.title(), Theme.TITLE);
        title.setPaint(Theme.INK);
        title.setHorizontalAlignment(HorizontalAlignment.LEFT);
        title.setTextAlignment(HorizontalAlignment.LEFT);
        title.setPadding(6, 6, 2, 6);
        double bottom = drawText(title, graphics, 0);

        plot.draw(graphics, new Rectangle2D.Double(0, bottom, WIDTH, PLOT_HEIGHT), null, null, null);
        bottom += PLOT_HEIGHT;

        if (legendItems.getItemCount() > 0) {
            var legend = new LegendTitle(() -> legendItems);
            legend.setPosition(RectangleEdge.BOTTOM);
            legend.setItemFont(Theme.SMALL);
            legend.setItemPaint(Theme.INK);
            legend.setItemLabelPadding(new RectangleInsets(2, 3, 2, 12));
            legend.setPadding(0, 8, 6, 0);
            bottom += drawText(legend, graphics, bottom);
        }
        return (int) Math.ceil(bottom);
    }

    private static double drawText(Title text, Graphics2D graphics, double top) {
        var room = new RectangleConstraint(new Range(0, WIDTH), new Range(0, MOST_TEXT_HEIGHT));
        var size = text.arrange(graphics, room);
        double left = text instanceof LegendTitle ? (WIDTH - size.getWidth()) / 2 : 0;
        text.draw(graphics, new Rectangle2D.Double(left, top, size.getWidth(), size.getHeight()));
        return size.getHeight();
    }
}
