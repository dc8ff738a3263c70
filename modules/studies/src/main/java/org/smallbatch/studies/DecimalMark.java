package org.smallbatch.studies;

import com.google.common.base.CharMatcher;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How a file writes its numbers: 1,234.5 or 1.234,5. Thousands may also be parted by spaces or apostrophes. */
public enum DecimalMark {
    POINT('.', ','),
    COMMA(',', '.');

    private static final String ANY_GROUPING = " '\u00a0\u202f\u2019";

    private final char mark;
    private final CharMatcher plain;
    private final CharMatcher grouping;
    private final Pattern grouped;

    DecimalMark(char mark, char thousands) {
        this.mark = mark;
        this.plain = CharMatcher.anyOf("0123456789+-eE" + mark).precomputed();
        this.grouping = CharMatcher.anyOf(ANY_GROUPING + thousands);
        this.grouped = Pattern.compile(
                "[+-]?[1-9]\\d{0,2}([" + ANY_GROUPING + thousands + "]\\d{3}){1,9}([" + mark + "]\\d*)?");
    }

    /** The mark shown by the first cell that is a number with one mark and not with the other. */
    static Optional<DecimalMark> shownBy(Stream<String> cells) {
        return cells.filter(cell -> Double.isNaN(POINT.parse(cell)) != Double.isNaN(COMMA.parse(cell)))
                .findFirst()
                .map(cell -> Double.isNaN(POINT.parse(cell)) ? COMMA : POINT);
    }

    /** With either mark. */
    static boolean isNumber(String cell) {
        return !Double.isNaN(POINT.parse(cell)) || !Double.isNaN(COMMA.parse(cell));
    }

    /** NaN if the cell is not a number. Java's own forms, such as 1f and 0x1p3, are not. */
    double parse(String cell) {
        String text = cell.replace('\u2212', '-');
        if (!plain.matchesAllOf(text)) {
            if (!grouped.matcher(text).matches()) {
                return Double.NaN;
            }
            text = grouping.removeFrom(text);
        }
        try {
            return Double.parseDouble(text.replace(mark, '.'));
        } catch (NumberFormatException malformed) {
            return Double.NaN;
        }
    }
}
