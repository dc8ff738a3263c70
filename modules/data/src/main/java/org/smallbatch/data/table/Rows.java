package org.smallbatch.data.table;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.smallbatch.base.InputException;
import org.smallbatch.base.Phrases;
import org.smallbatch.data.Format;
import org.smallbatch.data.text.InputFiles;
import org.smallbatch.data.text.Origin;
import org.smallbatch.data.text.Spaces;
import org.smallbatch.data.text.TextLines;

/** The rows of a table in any format, with a look at the first ones. */
public final class Rows implements AutoCloseable {
    /** How many rows may stand above a header. */
    public static final int HEADER_WITHIN = 20;

    static final int SAMPLE_ROWS = 200;

    private final RowSource source;
    private final Deque<Row> ahead = new ArrayDeque<>();
    private boolean sampled;

    private Rows(RowSource source) {
        this.source = source;
    }

    public static Rows open(Path file, Format format, Charset encoding) {
        if (format != Format.PARQUET) {
            return of(TextLines.open(file, encoding), format);
        }
        InputFiles.requireFile(file);
        if (Rows.class.getResource("/org/duckdb/DuckDBDriver.class") == null) {
            throw new InputException(
                    file + " is Parquet, which the standalone archive is too small to read; use the full build,"
                            + " or save the table as CSV or JSON");
        }
        return new Rows(new ParquetRows(file));
    }

    /** Takes over the lines. */
    public static Rows of(TextLines lines, Format format) {
        try {
            if (format == Format.PARQUET) {
                throw new InputException(lines.name() + ": Parquet is read from a file; name one");
            }
            return new Rows(
                    format == Format.JSONL
                            ? new JsonRows(lines)
                            : new DelimitedRows(lines, format == Format.TSV ? '\t' : ','));
        } catch (InputException fault) {
            lines.close();
            throw fault;
        }
    }

    /** So that "Review Text", "review_text" and "reviewText" are one name. */
    public static String plain(String name) {
        String folded = Normalizer.normalize(name, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
        return String.join("", Spaces.split(folded.replace('_', ' ')));
    }

    /** Of values as common, the largest; 0 if there are none. */
    public static int commonest(Stream<Integer> values) {
        return values.collect(Collectors.groupingBy(Function.identity(), Collectors.counting())).entrySet().stream()
                .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey)
                .orElse(0);
    }

    public Origin origin() {
        return source.origin();
    }

    /** The columns' names if the format has a place for them, and else none: a header is then among the rows. */
    public List<String> names() {
        return source.names();
    }

    /** The first rows that {@link #next()} has yet to return. */
    public List<Row> preview() {
        if (!sampled) {
            sampled = true;
            Stream.generate(source::next)
                    .takeWhile(Objects::nonNull)
                    .limit(SAMPLE_ROWS)
                    .forEach(ahead::add);
            nameRowNumbers();
        }
        return List.copyOf(ahead);
    }

    /** R's {@code write.table} numbers the rows, and leaves that column out of the header. */
    private void nameRowNumbers() {
        Row header = ahead.peek();
        if (header != null
                && names().isEmpty()
                && header.written() > 1
                && ahead.size() > 1
                && ahead.stream()
                        .skip(1)
                        .allMatch(row -> row.written() == header.written() + 1
                                && row.cell(0).matches("[0-9]+"))) {
            ahead.push(ahead.pop()
                    .with(Stream.concat(Stream.of(""), header.cells().stream()).toList()));
        }
    }

    /** Drops titles and export details: what stands above the first row that is as full as most rows. */
    public void skipTitles() {
        List<Row> first = preview();
        int usual = commonest(first.stream().map(Rows::filled));
        first.stream()
                .limit(HEADER_WITHIN)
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
    public void skipTo(Row row) {
        while (ahead.contains(row) && !row.equals(ahead.peek())) {
            ahead.remove();
        }
    }

    public @Nullable Row next() {
        return ahead.isEmpty() ? source.next() : ahead.remove();
    }

    /** The row with exactly {@code width} cells: missing ones are empty, and more are refused. */
    public Row fitted(Row row, int width) {
        if (row.cells().size() > width) {
            throw origin().fault(
                            row.line(),
                            "has " + row.cells().size() + " cells where the table has " + Phrases.count(width, "column")
                                    + "; a cell that holds the separator must be in quotes");
        }
        return row.cells().size() == width
                ? row
                : row.with(IntStream.range(0, width).mapToObj(row::cell).toList());
    }

    @Override
    public void close() {
        source.close();
    }
}
