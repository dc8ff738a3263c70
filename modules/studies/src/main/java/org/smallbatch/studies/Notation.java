package org.smallbatch.studies;

import com.google.errorprone.annotations.FormatMethod;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import java.util.Locale;
import java.util.stream.Collectors;
import org.smallbatch.base.Phrases;
import org.smallbatch.theory.Friction;
import org.smallbatch.theory.Theorem;

/** Numbers and settings as they stand in sentences and tables, in any locale. */
public final class Notation {
    private static final MathContext FIVE_DIGITS = new MathContext(5);

    private Notation() {}

    @FormatMethod
    static String format(String template, Object... values) {
        return String.format(Locale.ROOT, template, values);
    }

    /** With so many decimals. */
    static String fixed(double value, int decimals) {
        return Math.abs(value) < 1e9
                ? BigDecimal.valueOf(value)
                        .setScale(decimals, RoundingMode.HALF_EVEN)
                        .toPlainString()
                : brief(value);
    }

    /** With at most five digits, and no trailing zeros. */
    public static String brief(double value) {
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        }
        BigDecimal rounded = new BigDecimal(value, FIVE_DIGITS).stripTrailingZeros();
        boolean plain = Math.abs(value) >= 1e-6 && Math.abs(value) < 1e9;
        return plain ? rounded.toPlainString() : rounded.toString().toLowerCase(Locale.ROOT);
    }

    static String brief(Collection<? extends Number> values) {
        return values.stream().map(value -> brief(value.doubleValue())).collect(Collectors.joining(", "));
    }

    /** As it is typed after --friction. */
    static String brief(Friction friction) {
        return Phrases.name(friction.rule()) + ":" + brief(friction.value());
    }

    /** The damping ratios that a friction gives on positive eigenvalues. */
    static String dampingRange(Friction friction, double[] eigenvalues) {
        DoubleSummaryStatistics dampings =
                Arrays.stream(eigenvalues).map(friction::damping).summaryStatistics();
        String lowest = brief(dampings.getMin());
        String highest = brief(dampings.getMax());
        return lowest.equals(highest) ? lowest : lowest + " to " + highest;
    }

    static String dampingRange(Theorem theorem) {
        return brief(theorem.lowestDamping()) + " to " + brief(theorem.highestDamping());
    }
}
