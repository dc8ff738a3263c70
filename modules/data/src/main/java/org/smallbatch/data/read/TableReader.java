package org.smallbatch.data.read;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.smallbatch.base.InputException;
import org.smallbatch.data.read.Table.Row;
import org.smallbatch.data.text.Spaces;
import org.smallbatch.data.text.TextLines;

/** Labelled texts in a delimited file, with or without a header. */
record TableReader(
        char separator, Optional<String> textColumn, Optional<String> labelColumn, Optional<String> groupColumn) {
    /** Column names are seldom longer than this, and texts seldom as short. */
    private static final int MOST_WORDS_IN_A_NAME = 2;

    private static final int NO_COLUMN = -1;

    /** The header is empty if there is none. */
    private record Layout(int text, int label, int width, List<String> header) {}

    void read(TextLines lines, Sink sink) {
        Rows rows = new Rows(lines, separator);
        if (rows.preview().isEmpty()) {
            return;
        }
        Layout layout = layout(rows, lines.name());
        if (layout.text() == layout.label()) {
            throw new InputException(lines.name() + ": `text_column` and `label_column` are the same column");
        }
        Optional<Integer> group =
                groupColumn.map(given -> Columns.GROUP.given(given, layout.header(), layout.width(), lines.name()));
        if (group.equals(Optional.of(layout.label()))) {
            throw Columns.groupIsLabel(lines.name());
        }
        for (Row row = rows.next(layout.width()); row != null; row = rows.next(layout.width())) {
            List<String> cells = row.cells();
            // Files joined with cat repeat their header.
            if (!cells.equals(layout.header())) {
                if (group.isPresent()) {
                    sink.group(row.line(), cells.get(group.get()));
                }
                sink.labelled(row.line(), cells.get(layout.label()), cells.get(layout.text()));
            }
        }
    }

    /** Reads the texts alone. Under a header that names their column, the table needs no labels. */
    void readTexts(TextLines lines, Sink sink) {
        Rows rows = new Rows(lines, separator);
        List<Row> all = rows.preview();
        if (all.isEmpty()) {
            return;
        }
        Layout layout = all.stream()
                .limit(Rows.HEADER_WITHIN)
                .filter(row -> names(row, Columns.TEXT, textColumn, all))
                // A title may be a usual name too.
                .max(Comparator.comparingInt(row -> row.cells().size()))
                .map(header -> textsBelow(header, rows, lines.name()))
                .orElseGet(() -> textsOfUnusualTable(rows, lines.name()));
        for (Row row = rows.next(layout.width()); row != null; row = rows.next(layout.width())) {
            if (!row.cells().equals(layout.header())) {
                sink.running(row.line(), row.cells().get(layout.text()));
            }
        }
    }

    private Layout textsOfUnusualTable(Rows rows, String file) {
        List<Row> all = rows.preview();
        if (all.stream().allMatch(row -> row.cells().size() == 1)) {
            throw new InputException(file + ", line " + all.get(0).line()
                    + ": cannot tell whether this is a header or a text; set `text_column` to it if it is a header,"
                    + " and `format` to text if not");
        }
        rows.skipTitles();
        List<Row> table = rows.preview();
        Optional<Layout> headerless = headerless(table).filter(layout -> isExample(table, layout));
        headerless.ifPresent(layout -> requireNoExampleAbove(all, table.get(0), file));
        return headerless.orElseGet(() -> textsBelow(table.get(0), rows, file));
    }

    private Layout textsBelow(Row header, Rows rows, String file) {
        rows.skipTo(header);
        rows.next();
        int text = Columns.TEXT.choose(header.cells(), textColumn, file + ", line " + header.line());
        return new Layout(text, NO_COLUMN, header.cells().size(), header.cells());
    }

    /** Finds the columns, and moves on to the first example. */
    private Layout layout(Rows rows, String file) {
        List<Row> all = rows.preview();
        Predicate<Row> namesText = row -> names(row, Columns.TEXT, textColumn, all);
        Predicate<Row> namesLabel = row -> names(row, Columns.LABEL, labelColumn, all);
        Optional<Row> header = all.stream()
                .limit(Rows.HEADER_WITHIN)
                .filter(namesText.and(namesLabel))
                .findFirst();
        header.ifPresentOrElse(rows::skipTo, rows::skipTitles);

        List<Row> table = rows.preview();
        Row first = table.get(0);
        if (header.isEmpty() && !namesText.or(namesLabel).test(first)) {
            Optional<Layout> headerless = headerless(table).filter(layout -> isExample(table, layout));
            if (headerless.isPresent()) {
                requireNoExampleAbove(all, first, file);
                return headerless.get();
            }
        }
        rows.next();
        String where = file + ", line " + first.line();
        if (first.cells().size() == 1) {
            throw new InputException(
                    where + ": expected a text and a label, but found one column. " + Sink.UNLABELLED_ADVICE);
        }
        return new Layout(
                Columns.TEXT.choose(first.cells(), textColumn, where),
                Columns.LABEL.choose(first.cells(), labelColumn, where),
                first.cells().size(),
                first.cells());
    }

    /** Whether a cell is the column's name, and not a label such as "question" that is found again below. */
    private static boolean names(Row row, Columns role, Optional<String> given, List<Row> table) {
        Optional<Integer> numbered =
                given.flatMap(number -> Columns.numbered(number, row.cells().size()));
        List<Integer> found = role.candidates(row.cells(), numbered.isPresent() ? Optional.empty() : given);
        List<Row> others = table.stream()
                .filter(other -> !other.cells().equals(row.cells()))
                .toList();
        return found.stream()
                .filter(column -> numbered.orElse(column).equals(column))
                .map(column -> column(others, column).filter(row.cells().get(column)::equals))
                .anyMatch(repeats -> repeats.count() <= others.size() / 20);
    }

    /** The columns as numbered in the settings or, of two, the one with fewer distinct values as the label. */
    private Optional<Layout> headerless(List<Row> table) {
        int width = table.get(0).cells().size();
        Optional<Integer> text = textColumn.flatMap(number -> Columns.numbered(number, width));
        Optional<Integer> label = labelColumn.flatMap(number -> Columns.numbered(number, width));
        if (text.isPresent() && label.isPresent()) {
            int widest =
                    table.stream().mapToInt(row -> row.cells().size()).max().orElse(width);
            return Optional.of(new Layout(text.get(), label.get(), widest, List.of()));
        }
        if (width != 2 || text.isPresent() != textColumn.isPresent() || label.isPresent() != labelColumn.isPresent()) {
            return Optional.empty();
        }
        int labelIndex = label.or(() -> text.map(index -> 1 - index))
                .orElse(distinctCharacters(table, 0) < distinctCharacters(table, 1) ? 0 : 1);
        return Optional.of(new Layout(1 - labelIndex, labelIndex, width, List.of()));
    }

    /** The length of a column's distinct values together: labels are few and short. */
    private static long distinctCharacters(List<Row> table, int column) {
        return column(table, column).distinct().mapToLong(String::length).sum();
    }

    /** Whether the first row is an example rather than a header with unusual names. */
    private static boolean isExample(List<Row> table, Layout layout) {
        List<String> first = table.get(0).cells();
        String label = first.get(layout.label());
        if (label.matches("[-+]?[0-9.]+")
                || column(table, layout.label()).filter(label::equals).count() > 1) {
            return true;
        }
        boolean othersAreNumbers = table.size() > 1
                && column(table, layout.label()).skip(1).allMatch(other -> other.matches("[-+]?[0-9.]+"));
        return !othersAreNumbers && Spaces.split(first.get(layout.text())).size() > MOST_WORDS_IN_A_NAME;
    }

    /** With no header, a title cannot be told from an example that has lost its label. */
    private static void requireNoExampleAbove(List<Row> all, Row first, String file) {
        if (all.get(0).line() < first.line()) {
            throw new InputException(file + ", line " + all.get(0).line()
                    + ": expected a text and a label; remove the line if it is a title, or add a header below it");
        }
    }

    private static Stream<String> column(List<Row> table, int column) {
        return table.stream()
                .filter(row -> column < row.cells().size())
                .map(row -> row.cells().get(column));
    }
}
