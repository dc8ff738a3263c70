package org.smallbatch.data.read;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.smallbatch.base.Phrases;
import org.smallbatch.data.read.Table.Row;
import org.smallbatch.data.text.Spaces;
import org.smallbatch.data.text.TextLines;

/** The rows of a delimited file that are not blank, with stripped cells and no empty cells at their end. */
public final class Rows {
    /** How many rows may stand above a header. */
    static final int HEADER_WITHIN = 20;

    private static final int SAMPLE_ROWS = 200;
    private static final Pattern SEPARATOR_HINT = Pattern.compile("(?i)\"?sep=([,;|\t])\"?[,;\\s]*");

    private final TextLines lines;
    private final RowParser parser;
    private final Deque<Row> ahead = new ArrayDeque<>();

    /** {@code otherwise} is the separator if none gives two cells. */
    public Rows(TextLines lines, char otherwise) {
        this.lines = lines;
        Lookahead source = new Lookahead(lines);
        Matcher hint = SEPARATOR_HINT.matcher(String.valueOf(source.peek(0)));
        Stream<Character> separators = Stream.of('\t', ';', ',', '|');
        if (hint.matches()) {
            source.take();
            separators = Stream.of(hint.group(1).charAt(0));
        }
        this.parser = Dialect.of(source, separators, otherwise).parser(source);
        while (ahead.size() < SAMPLE_ROWS) {
            Row row = parse();
            if (row == null) {
                break;
            }
            ahead.add(row);
        }
    }

    /** Of values as common, the largest; 0 if there are none. */
    static int commonest(Stream<Integer> values) {
        return values.collect(Collectors.groupingBy(Function.identity(), Collectors.counting())).entrySet().stream()
                .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey)
                .orElse(0);
    }

    /** The first rows that {@link #next()} has yet to return. */
    public List<Row> preview() {
        return List.copyOf(ahead);
    }

    /** Drops titles and export details: what stands above the first row that is as full as most rows. */
    public void skipTitles() {
        int usual = commonest(ahead.stream().map(Rows::filled));
        List<Row> top = ahead.stream().limit(HEADER_WITHIN).toList();
        top.stream()
                .filter(row -> filled(row) >= usual && !isDetail(row))
                .findFirst()
                .ifPresent(this::skipTo);
    }

    /** The first cell counts even when empty, as pandas and R leave it above their index. */
    private static int filled(Row row) {
        return 1
                + (int) row.cells().stream()
                        .skip(1)
                        .filter(cell -> !cell.isEmpty())
                        .count();
    }

    private static boolean isDetail(Row row) {
        return row.cells().size() == 2 && row.cells().get(0).endsWith(":");
    }

    /** Drops the rows above one of the {@link #preview()}. */
    void skipTo(Row row) {
        ahead.removeIf(earlier -> earlier.line() < row.line());
    }

    public @Nullable Row next() {
        return ahead.isEmpty() ? parse() : ahead.remove();
    }

    /** The next row with exactly {@code width} cells: missing ones are empty, and more are refused. */
    public @Nullable Row next(int width) {
        Row row = next();
        if (row == null || row.cells().size() == width) {
            return row;
        }
        if (row.cells().size() > width) {
            throw lines.fault(
                    row.line(),
                    "has " + row.cells().size() + " cells where the table has " + Phrases.count(width, "column")
                            + "; a cell that holds the separator must be in quotes");
        }
        List<String> cells = new ArrayList<>(row.cells());
        while (cells.size() < width) {
            cells.add("");
        }
        return new Row(row.line(), cells);
    }

    private @Nullable Row parse() {
        for (Row row = parser.next(); row != null; row = parser.next()) {
            Row tidy = tidied(row);
            if (!tidy.cells().isEmpty()) {
                return tidy;
            }
        }
        return null;
    }

    static Row tidied(Row row) {
        List<String> cells = new ArrayList<>(row.cells());
        cells.replaceAll(Spaces::strip);
        while (!cells.isEmpty() && cells.get(cells.size() - 1).isEmpty()) {
            cells.remove(cells.size() - 1);
        }
        return new Row(row.line(), cells);
    }
}
