package org.smallbatch.trainer.settings;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Optional;
import java.util.regex.Pattern;

/** Numbers as settings spell them, such that equal values have equal text on every JDK. */
public final class Numbers {
    private static final Pattern DECIMAL =
            Pattern.compile("[+-]?(\\d[\\d_]{0,120}(\\.\\d{0,120})?|\\.\\d{1,120})([eE][+-]?\\d{1,2})?");

    /** Within it, {@link #text} gives no more digits than are read back. */
    private static final int MAX_EXPONENT = 100;

    private static final MathContext DIGITS_KEPT = new MathContext(12);

    private Numbers() {}

    private static Optional<BigDecimal> parse(String text) {
        return DECIMAL.matcher(text).matches() ? Optional.of(new BigDecimal(text.replace("_", ""))) : Optional.empty();
    }

    public static Optional<Double> real(String text) {
        return parse(text)
                .map(number -> number.round(DIGITS_KEPT))
                .filter(number -> number.signum() == 0 || Math.abs(number.precision() - number.scale()) <= MAX_EXPONENT)
                .map(BigDecimal::doubleValue);
    }

    public static Optional<Long> whole(String text, long min, long max) {
        return parse(text)
                .filter(number -> number.stripTrailingZeros().scale() <= 0)
                .filter(number -> number.compareTo(BigDecimal.valueOf(min)) >= 0)
                .filter(number -> number.compareTo(BigDecimal.valueOf(max)) <= 0)
                .map(BigDecimal::longValue);
    }

    public static String text(double value) {
        // Planning a large grid spells millions of values, and most are 0 or 1.
        if (value == (int) value) {
            return String.valueOf((int) value);
        }
        return new BigDecimal(value).round(DIGITS_KEPT).stripTrailingZeros().toPlainString();
    }

    /** Drops what lies beyond the digits kept, so that 0.01 times 35 is 0.35. */
    public static double rounded(double value) {
        return new BigDecimal(value).round(DIGITS_KEPT).doubleValue();
    }
}
