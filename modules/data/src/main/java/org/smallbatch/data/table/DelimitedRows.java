package org.smallbatch.data.table;

import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;
import org.smallbatch.base.Phrases;
import org.smallbatch.data.Limits;
import org.smallbatch.data.text.Origin;
import org.smallbatch.data.text.TextLines;

/** CSV and TSV, with whichever usual separator they have. */
final class DelimitedRows implements RowSource {
    private static final Pattern SEPARATOR_HINT = Pattern.compile("(?i)\"?sep=([,;|\t])\"?[,;\\s]*");
    private static final CSVFormat QUOTED_TABS = Dialect.format('\t', true);
    private static final int MOST_LINES_IN_A_ROW = 1000;

    private final TextLines text;
    private final Lookahead lines;
    private final Dialect dialect;
    private final Iterator<CSVRecord> records;
    private long rowLine;
    private long rowCharacters;

    /** {@code otherwise} is the separator if none gives two cells. */
    DelimitedRows(TextLines text, char otherwise) {
        this.text = text;
        this.lines = new Lookahead(text);
        Matcher hint = SEPARATOR_HINT.matcher(String.valueOf(lines.peek(0)));
        Stream<Character> separators = Stream.of('\t', ';', ',', '|');
        if (hint.matches()) {
            lines.take();
            separators = Stream.of(hint.group(1).charAt(0));
        }
        this.dialect = Dialect.of(lines, separators, otherwise);
        this.records = Dialect.parser(Dialect.format(dialect.separator(), true), new Characters(this::nextLine))
                .iterator();
    }

    @Override
    public Origin origin() {
        return text.origin();
    }

    @Override
    public List<String> names() {
        return List.of();
    }

    @Override
    public @Nullable Row next() {
        while (lines.peek(0) != null) {
            rowLine = lines.taken() + 1;
            rowCharacters = 0;
            Row row = new Row(rowLine, dialect.quoted() ? quotedCells() : cellsBetweenTabs()).tidied();
            if (!row.cells().isEmpty()) {
                return row;
            }
        }
        return null;
    }

    /** Stops an open quote from taking the rest of a large file into memory. */
    private @Nullable String nextLine() {
        String line = lines.take();
        if (line == null) {
            return null;
        }
        if (rowCharacters > Limits.LINE) {
            throw text.fault(
                    rowLine,
                    "the row is longer than the limit of " + Phrases.count(Limits.LINE, "character")
                            + "; is a quote left open?");
        }
        rowCharacters += line.length() + 1;
        return line + "\n";
    }

    private List<String> quotedCells() {
        try {
            return records.next().toList();
        } catch (UncheckedIOException badQuoting) {
            throw text.fault(
                    rowLine,
                    "a quote is not closed, or text follows the closing quote; put the whole cell in quotes and"
                            + " write each quote inside it twice");
        }
    }

    /**
     * Most such files have no quoting, and their quotes are text, but spreadsheets and pandas quote as in CSV. So quotes
     * carry a cell over a tab or a line break only where the lines are not whole rows without them.
     */
    private List<String> cellsBetweenTabs() {
        String line = Objects.requireNonNull(lines.take());
        List<String> plain = Arrays.asList(line.split("\t", -1));
        if (!line.startsWith("\"") && !line.contains("\t\"")) {
            return plain;
        }
        boolean whole = plain.size() == dialect.width() && !continuesBelow();
        StringBuilder row = new StringBuilder(line);
        int further = 0;
        for (long quotes = count('"', line); !whole && quotes % 2 == 1 && further < MOST_LINES_IN_A_ROW; further++) {
            String below = lines.peek(further);
            if (below == null) {
                break;
            }
            quotes += count('"', below);
            if (quotes % 2 == 1 && isWhole(below)) {
                return plain;
            }
            row.append('\n').append(below);
        }
        try {
            List<CSVRecord> quoted = Dialect.parser(
                            QUOTED_TABS, new StringReader(row.toString().replace('\r', ' ')))
                    .getRecords();
            if (quoted.size() != 1
                    || (quoted.get(0).size() != dialect.width() && quoted.get(0).size() != plain.size())) {
                return plain;
            }
            for (int taken = 0; taken < further; taken++) {
                lines.take();
            }
            return quoted.get(0).toList();
        } catch (UncheckedIOException quotesAreText) {
            return plain;
        }
    }

    private boolean continuesBelow() {
        for (int distance = 0; distance < MOST_LINES_IN_A_ROW; distance++) {
            String line = lines.peek(distance);
            if (line == null || !line.isBlank()) {
                return line != null && !isWhole(line);
            }
        }
        return false;
    }

    private boolean isWhole(String line) {
        return count('\t', line) >= dialect.width() - 1;
    }

    private static long count(char wanted, String line) {
        return line.chars().filter(character -> character == wanted).count();
    }

    @Override
    public void close() {
        text.close();
    }
}
