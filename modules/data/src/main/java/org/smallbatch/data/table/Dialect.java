package org.smallbatch.data.table;

import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.smallbatch.data.text.Spaces;

/**
 * How a delimited file parts its cells, judged by its first lines.
 *
 * @param quoted whether quotes are always CSV quoting; only with tabs may they be text
 * @param width how many cells a row usually has
 */
record Dialect(char separator, boolean quoted, int width) {
    private static final int SAMPLE_LINES = 500;
    private static final int SAMPLE_CHARACTERS = 1 << 20;

    /** How many rows a dialect gives of its usual width and of another, and whether it met no bad quoting. */
    private record Fit(Dialect dialect, long even, long odd, boolean wellFormed) {}

    /** The separator that gives the most even rows; of equals, the first. Takes no lines. */
    static Dialect of(Lookahead lines, Stream<Character> separators, char otherwise) {
        StringBuilder text = new StringBuilder();
        int count = 0;
        for (String line = lines.peek(0);
                line != null && count < SAMPLE_LINES && text.length() < SAMPLE_CHARACTERS;
                line = lines.peek(++count)) {
            text.append(line.replace('\r', ' ')).append('\n');
        }
        String sample = text.toString();
        int cutAfter = lines.peek(count) == null ? Integer.MAX_VALUE : count;
        return separators
                .map(separator -> {
                    Fit quoted = fit(sample, cutAfter, separator, true);
                    Fit plain = separator == '\t' ? fit(sample, cutAfter, separator, false) : quoted;
                    // Quotes between tabs are text, unless only quoting makes the rows even.
                    return quoted.wellFormed() && quoted.odd() < plain.odd() ? quoted : plain;
                })
                .filter(fit -> fit.dialect().width() > 1)
                .reduce((leader, next) -> next.even() > leader.even() ? next : leader)
                .map(Fit::dialect)
                .orElse(new Dialect(otherwise, otherwise != '\t', 1));
    }

    /** Quoting is strict, so that a stray quote is an error and swallows nothing. */
    static CSVFormat format(char separator, boolean quoted) {
        return CSVFormat.RFC4180
                .builder()
                .setDelimiter(separator)
                .setQuote(quoted ? Character.valueOf('"') : null)
                .setIgnoreSurroundingSpaces(true)
                .get();
    }

    static CSVParser parser(CSVFormat format, Reader text) {
        try {
            return format.parse(text);
        } catch (IOException fault) {
            throw new UncheckedIOException(fault);
        }
    }

    private static Fit fit(String sample, int cutAfter, char separator, boolean quoted) {
        List<Integer> widths = new ArrayList<>();
        boolean wellFormed = true;
        CSVParser parser = parser(format(separator, quoted), new StringReader(sample));
        try {
            for (CSVRecord row : parser) {
                boolean title = widths.isEmpty() && row.size() == 1;
                if (!title && !row.stream().allMatch(cell -> Spaces.strip(cell).isEmpty())) {
                    widths.add(row.size());
                }
            }
        } catch (UncheckedIOException badQuoting) {
            // The rows before it are the evidence. The sample may simply end inside a cell.
            wellFormed = parser.getCurrentLineNumber() >= cutAfter;
        }
        int width = Rows.commonest(widths.stream());
        long even = widths.stream().filter(each -> each == width).count();
        return new Fit(new Dialect(separator, quoted, width), even, widths.size() - even, wellFormed);
    }
}
