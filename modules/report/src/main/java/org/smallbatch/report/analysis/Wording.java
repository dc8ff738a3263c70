package org.smallbatch.report.analysis;

import com.google.common.base.CharMatcher;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import org.smallbatch.base.Phrases;
import org.smallbatch.figures.Summary;
import org.smallbatch.trainer.settings.Metric;

/** How numbers and names are written for readers. */
public final class Wording {
    /** Stands where there is no number. */
    public static final String NOTHING = "–";

    static final int MOST_NAMED = 4;
    private static final double SMALLEST_P_SHOWN = 0.001;

    private Wording() {}

    public static String score(double value) {
        if (Double.isNaN(value)) {
            return NOTHING;
        }
        String text = String.format(Locale.ROOT, Math.abs(value) < 1e6 ? "%.2f" : "%.2e", value);
        return text.equals("-0.00") ? "0.00" : text;
    }

    /** To three digits, or to a whole number if that is more. */
    public static String figure(double value) {
        if (!Double.isFinite(value)) {
            return NOTHING;
        }
        return value >= 100
                ? Phrases.number(Math.round(value))
                : new BigDecimal(value)
                        .round(new MathContext(3))
                        .stripTrailingZeros()
                        .toPlainString();
    }

    /** The mean, and half the width of its interval if it has one. */
    public static String mean(Summary summary) {
        double margin = summary.margin();
        return score(summary.mean()) + (Double.isNaN(margin) ? "" : " ± " + score(margin));
    }

    public static String range(double low, double high) {
        return score(low) + "–" + score(high);
    }

    public static String p(double p) {
        return p < SMALLEST_P_SHOWN ? "p < 0.001" : String.format(Locale.ROOT, "p = %.3f", p);
    }

    public static String metric(Metric metric) {
        return switch (metric) {
            case ACCURACY -> "accuracy";
            case MACRO_F1 -> "macro F1";
            case PERPLEXITY -> "perplexity";
            case F1 -> "F1";
        };
    }

    /** The metric with its unit, or with the warning that it runs the other way. */
    public static String metricWithUnit(Metric metric) {
        return metric(metric) + (metric.lowerIsBetter() ? " (lower is better)" : " (%)");
    }

    public static String setting(String name) {
        return name.replace('_', ' ');
    }

    public static String capitalised(String text) {
        return text.isEmpty() ? text : Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }

    /** The first few names, and how many more there are. */
    static String some(List<String> names) {
        String named = String.join("; ", names.subList(0, Math.min(names.size(), MOST_NAMED)));
        return names.size() > MOST_NAMED
                ? named + "; and " + Phrases.number(names.size() - MOST_NAMED) + " more"
                : named;
    }

    /** On one line, with no character that a terminal would obey. */
    public static String oneLine(String text) {
        return CharMatcher.javaIsoControl().replaceFrom(text, ' ');
    }
}
