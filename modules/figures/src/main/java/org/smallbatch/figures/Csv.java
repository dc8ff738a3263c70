package org.smallbatch.figures;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;

/** The text of a CSV file, built a field at a time: {@code csv.text(name).number(score).endRow()}. */
public final class Csv {
    private static final CSVFormat FORMAT = CSVFormat.RFC4180;
    private static final Pattern FORMULA_START = Pattern.compile("\\s*[=+\\-@]|[\\t\\r]");

    private final StringBuilder out = new StringBuilder();
    private boolean rowIsEmpty = true;

    public Csv(List<String> header) {
        header.forEach(this::text);
        endRow();
    }

    /** Text that a spreadsheet would run as a formula gets an apostrophe in front. */
    public Csv text(String text) {
        return field(FORMULA_START.matcher(text).lookingAt() ? "'" + text : text);
    }

    /** With enough digits to read back as the same number. NaN and the infinities leave the field empty. */
    public Csv number(double number) {
        if (!Double.isFinite(number)) {
            return empty();
        }
        BigDecimal decimal = BigDecimal.valueOf(number).stripTrailingZeros();
        return field(Math.abs(number) < 1e15 && decimal.scale() < 0 ? decimal.toPlainString() : decimal.toString());
    }

    public Csv number(long number) {
        return field(Long.toString(number));
    }

    /** Three fields: the mean and its interval's ends. */
    public Csv interval(Summary summary) {
        return number(summary.mean()).number(summary.ciLow()).number(summary.ciHigh());
    }

    public Csv empty() {
        return field("");
    }

    public Csv endRow() {
        out.append('\n');
        rowIsEmpty = true;
        return this;
    }

    private Csv field(String value) {
        try {
            FORMAT.print(value, out, rowIsEmpty);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        rowIsEmpty = false;
        return this;
    }

    @Override
    public String toString() {
        return out.toString();
    }
}
