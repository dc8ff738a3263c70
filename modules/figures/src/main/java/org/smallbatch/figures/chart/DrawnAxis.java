package org.smallbatch.figures.chart;

import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import org.jfree.chart.axis.AxisState;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTick;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.TextAnchor;

/**
 * An {@link AxisScale} as the library's axis, in units of {@link AxisScale#position}. The library's own log axis draws its
 * labels as outlines, not text, and its number axis follows the default locale.
 */
final class DrawnAxis extends NumberAxis {
    private static final long serialVersionUID = 1L;
    private static final double MARGIN = 0.05;
    private static final int MOST_TICKS = 7;
    private static final double LABEL_GAP_PIXELS = 6;

    private final transient List<AxisScale.Tick> ticks;
    private final transient AxisScale scale;

    /** Spans the values, unless the scale has limits. */
    DrawnAxis(AxisScale scale, DoubleStream values) {
        super(scale.label());
        this.scale = scale;
        fit(values);
        ticks = scale.ticks().isEmpty() ? roundTicks() : scale.ticks();
        setLabelFont(Theme.TEXT);
        setLabelPaint(Theme.INK);
        setTickLabelFont(Theme.SMALL);
        setTickLabelPaint(Theme.MUTED);
        setAxisLinePaint(Theme.MUTED);
        setTickMarkPaint(Theme.MUTED);
    }

    private void fit(DoubleStream values) {
        if (scale.limits().isPresent()) {
            AxisScale.Limits limits = scale.limits().get();
            setRange(scale.position(limits.low()), scale.position(limits.high()));
            return;
        }
        DoubleSummaryStatistics span = DoubleStream.concat(
                        values, scale.ticks().stream().mapToDouble(AxisScale.Tick::value))
                .map(scale::position)
                .filter(Double::isFinite)
                .summaryStatistics();
        if (span.getCount() == 0) {
            setRange(0, 1);
            return;
        }
        double width = span.getMax() - span.getMin();
        double size = Math.abs(span.getMax());
        boolean flat = width <= 1e-9 * size;
        double margin = MARGIN * (flat ? (size == 0 ? 1 : size) : width);
        double low = span.getMin() - margin;
        double high = span.getMax() + margin;
        setRange(scale.percent() ? Math.max(0, low) : low, scale.percent() ? Math.min(100, high) : high);
    }

    private List<AxisScale.Tick> roundTicks() {
        if (!scale.logarithmic()) {
            return evenTicks(getLowerBound(), getUpperBound());
        }
        double decades = getRange().getLength();
        if (decades < 1) {
            return evenTicks(Math.pow(10, getLowerBound()), Math.pow(10, getUpperBound()));
        }
        int stride = (int) Math.ceil(decades / MOST_TICKS);
        List<Integer> multiples = decades < 2.5 ? List.of(1, 2, 5) : List.of(1);
        var round = new ArrayList<AxisScale.Tick>();
        int first = Math.floorDiv((int) Math.floor(getLowerBound()), stride) * stride;
        for (int power = first; power <= getUpperBound(); power += stride) {
            for (int multiple : multiples) {
                round.add(tick(BigDecimal.valueOf(multiple).scaleByPowerOfTen(power)));
            }
        }
        return round;
    }

    private static List<AxisScale.Tick> evenTicks(double low, double high) {
        double least = (high - low) / MOST_TICKS;
        if (!(least > 0 && Double.isFinite(least))) {
            return List.of();
        }
        int power = (int) Math.floor(Math.log10(least));
        double leading = least / Math.pow(10, power);
        BigDecimal step =
                BigDecimal.valueOf(leading <= 2 ? 2 : leading <= 5 ? 5 : 10).scaleByPowerOfTen(power);
        var round = new ArrayList<AxisScale.Tick>();
        for (long i = (long) Math.ceil(low / step.doubleValue()); i * step.doubleValue() <= high; i++) {
            round.add(tick(step.multiply(BigDecimal.valueOf(i), MathContext.DECIMAL64)));
        }
        return round;
    }

    private static AxisScale.Tick tick(BigDecimal value) {
        BigDecimal shortest = value.stripTrailingZeros();
        int power = shortest.precision() - shortest.scale() - 1;
        String label = power < -3 || power > 5
                ? shortest.scaleByPowerOfTen(-power).toPlainString() + "e" + power
                : shortest.toPlainString();
        return new AxisScale.Tick(value.doubleValue(), label);
    }

    /** Leaves out a tick whose label would run into the one before. */
    @Override
    public List<NumberTick> refreshTicks(Graphics2D graphics, AxisState state, Rectangle2D area, RectangleEdge edge) {
        boolean across = RectangleEdge.isTopOrBottom(edge);
        TextAnchor anchor = across ? TextAnchor.TOP_CENTER : TextAnchor.CENTER_RIGHT;
        var metrics = graphics.getFontMetrics(getTickLabelFont());
        var shown = new ArrayList<NumberTick>();
        double taken = Double.NEGATIVE_INFINITY;
        for (AxisScale.Tick tick : ticks.stream()
                .sorted(Comparator.comparingDouble(AxisScale.Tick::value))
                .toList()) {
            double position = scale.position(tick.value());
            double middle = (across ? 1 : -1) * valueToJava2D(position, area, edge);
            double half = (across ? metrics.stringWidth(tick.label()) : metrics.getAscent()) / 2.0;
            if (getRange().contains(position) && middle - half >= taken) {
                shown.add(new NumberTick(position, tick.label(), anchor, anchor, 0));
                taken = middle + half + LABEL_GAP_PIXELS;
            }
        }
        return shown;
    }
}
