package org.smallbatch.data.read;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.smallbatch.base.InputException;
import org.smallbatch.data.read.Table.Row;
import org.smallbatch.data.text.TextLines;

/**
 * How a delimited file parts its cells, judged by its first lines.
 *
 * @param quoted whether quotes are always CSV quoting; only with tabs may they be text
 * @param width how many cells a row usually has, or 0 while that is unknown
 */
record Dialect(char separator, boolean quoted, int width) {
    private static final int SAMPLE_LINES = 500;
    private static final int SAMPLE_CHARACTERS = 1 << 20;

    /** How many rows a dialect gives of its usual width and of another, and whether it met no bad quoting. */
    private record Fit(Dialect dialect, long even, long odd, boolean wellFormed) {}

    /** @param cut whether the file goes on after these lines */
    private record Sample(byte[] bytes, boolean cut) {}

    /** The separator that gives the most even rows; of equals, the first. Takes no lines. */
    static Dialect of(Lookahead lines, Stream<Character> separators, char otherwise) {
        Sample sample = firstLines(lines);
        return separators
                .map(separator -> separator == '\t' ? fitTabs(sample) : fit(sample, separator, true))
                .filter(fit -> fit.dialect().width() > 1)
                .reduce((leader, next) -> next.even() > leader.even() ? next : leader)
                .map(Fit::dialect)
                .orElse(new Dialect(otherwise, otherwise != '\t', 1));
    }

    RowParser parser(Lookahead lines) {
        return quoted ? new CsvParser(lines, separator) : new TabParser(lines, width);
    }

    private static Sample firstLines(Lookahead lines) {
        // The leading line break keeps the sample from being taken for anything but UTF-8 text.
        StringBuilder text = new StringBuilder("\n");
        int count = 0;
        while (count < SAMPLE_LINES && text.length() < SAMPLE_CHARACTERS && lines.peek(count) != null) {
            text.append(lines.peek(count++)).append('\n');
        }
        return new Sample(text.toString().getBytes(StandardCharsets.UTF_8), lines.peek(count) != null);
    }

    /** Quotes between tabs are text, unless only quoting makes the rows even. */
    private static Fit fitTabs(Sample sample) {
        Fit plain = fit(sample, '\t', false);
        Fit quoted = fit(sample, '\t', true);
        return quoted.wellFormed() && quoted.odd() < plain.odd() ? quoted : plain;
    }

    private static Fit fit(Sample sample, char separator, boolean quoted) {
        List<Integer> widths = new ArrayList<>();
        boolean wellFormed = true;
        try (TextLines text = TextLines.of(new ByteArrayInputStream(sample.bytes()), "", StandardCharsets.UTF_8)) {
            Lookahead lines = new Lookahead(text);
            RowParser parser = new Dialect(separator, quoted, 0).parser(lines);
            try {
                for (Row row = parser.next(); row != null; row = parser.next()) {
                    boolean title = widths.isEmpty() && row.cells().size() == 1;
                    if (!title && !Rows.tidied(row).cells().isEmpty()) {
                        widths.add(row.cells().size());
                    }
                }
            } catch (InputException badQuoting) {
                // The rows before it are the evidence. The sample may simply end inside a cell.
                wellFormed = sample.cut() && lines.peek(0) == null;
            }
        }
        int width = Rows.commonest(widths.stream());
        long even = widths.stream().filter(each -> each == width).count();
        return new Fit(new Dialect(separator, quoted, width), even, widths.size() - even, wellFormed);
    }
}
