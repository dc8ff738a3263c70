package org.smallbatch.data.read;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.smallbatch.data.Task;
import org.smallbatch.data.score.Tags;
import org.smallbatch.data.table.Cells;
import org.smallbatch.data.table.Row;
import org.smallbatch.data.table.Rows;
import org.smallbatch.data.text.Spaces;

/** Tells a table's header from its titles and its examples, finds the columns, and moves on to the first example. */
final class LayoutFinder {
    /** Column names are seldom longer than this, and texts seldom as short. */
    private static final int MOST_WORDS_IN_A_NAME = 2;

    private static final Pattern NUMBER = Pattern.compile("[-+]?[0-9.]+");
    private static final Pattern SENTENCE_NUMBER = Pattern.compile("(\\D{0,12}\\d+)?");

    private final Rows rows;
    private final ColumnSettings given;
    private final Optional<Task> task;

    LayoutFinder(Rows rows, ColumnSettings given, Optional<Task> task) {
        this.rows = rows;
        this.given = given;
        this.task = task;
    }

    TableLayout labelled() {
        if (!rows.names().isEmpty()) {
            return under(new Row(0, rows.names()), true);
        }
        List<Row> all = rows.preview();
        Predicate<Row> namesText = row -> namesText(row, all);
        Predicate<Row> namesLabel = row -> names(row, Columns.LABEL, given.label(), all);
        Optional<Row> header = all.stream()
                .limit(Rows.HEADER_WITHIN)
                .filter(namesText.and(namesLabel))
                .findFirst();
        header.ifPresentOrElse(rows::skipTo, rows::skipTitles);
        Row first = rows.preview().get(0);
        return header.isPresent() || namesText.or(namesLabel).test(first)
                ? below(first, true)
                : withUnusualHeader(all, true);
    }

    /** Under a header that names the text's column, the table needs no labels. */
    TableLayout textsAlone() {
        if (!rows.names().isEmpty()) {
            return under(new Row(0, rows.names()), false);
        }
        List<Row> all = rows.preview();
        Optional<Row> header = all.stream()
                .limit(Rows.HEADER_WITHIN)
                .filter(row -> namesText(row, all))
                // A title may be a usual name too.
                .max(Comparator.comparingInt(row -> row.cells().size()));
        if (header.isPresent()) {
            return below(header.get(), false);
        }
        if (all.stream().allMatch(row -> row.cells().size() == 1)) {
            throw rows.origin()
                    .fault(
                            all.get(0).line(),
                            "cannot tell whether this is a header or a text; set `text_column` to it if it is a header,"
                                    + " and `format` to text if not");
        }
        rows.skipTitles();
        TableLayout layout = withUnusualHeader(all, false);
        return new TableLayout(layout.texts(), Optional.empty(), layout.width(), layout.header(), layout.spills());
    }

    /** The first row has none of the usual names: it may be no header, or one that only numbers the columns. */
    private TableLayout withUnusualHeader(List<Row> all, boolean labelled) {
        List<Row> table = rows.preview();
        Row first = table.get(0);
        if (isPlaceholder(first) && table.size() > 1) {
            Optional<TableLayout> unnamed =
                    byPosition(table.subList(1, table.size()), first.cell(0).isEmpty() ? 1 : 0);
            if (unnamed.isPresent()) {
                rows.next();
                TableLayout layout = unnamed.get();
                return new TableLayout(
                        layout.texts(), layout.label(), first.cells().size(), List.of(), spills(first, layout.texts()));
            }
        }
        Optional<TableLayout> headerless = byPosition(table, 0).filter(layout -> isExample(table, layout));
        if (headerless.isEmpty()) {
            return below(first, labelled);
        }
        if (all.get(0).line() < first.line()) {
            // With no header, a title cannot be told from an example that has lost its label.
            throw rows.origin()
                    .fault(
                            all.get(0).line(),
                            "expected a text and a label; remove the line if it is a title, or add a header below it");
        }
        return headerless.get();
    }

    /** The names that pandas, R and Spark give to columns that have none: 0,1 and V1,V2 and the like. */
    private static boolean isPlaceholder(Row row) {
        List<String> names =
                row.cells().stream().dropWhile(String::isEmpty).map(Rows::plain).toList();
        return names.size() > 1
                && Stream.of("0", "v1", "x1", "c0", "col0", "col1", "column0", "column1", "var1", "field1")
                        .anyMatch(start -> {
                            String stem = start.substring(0, start.length() - 1);
                            int from = start.endsWith("0") ? 0 : 1;
                            return IntStream.range(0, names.size())
                                    .allMatch(column -> names.get(column).equals(stem + (from + column)));
                        });
    }

    private TableLayout below(Row header, boolean labelled) {
        rows.skipTo(header);
        rows.next();
        if (labelled && header.cells().size() == 1) {
            throw Columns.unlabelled(where(header) + ": expected a text and a label, but found one column");
        }
        return under(header, labelled);
    }

    private TableLayout under(Row header, boolean labelled) {
        List<String> names = header.cells();
        String where = where(header);
        List<Integer> texts = given.text().isPresent()
                ? textSettings(names).stream()
                        .map(name -> Columns.TEXT.choose(names, Optional.of(name), where))
                        .toList()
                : List.of(wordColumn(names, labelled)
                        .orElseGet(() -> Columns.TEXT.choose(names, Optional.empty(), where)));
        Optional<Integer> label =
                labelled ? Optional.of(Columns.LABEL.choose(names, given.label(), where)) : Optional.empty();
        return new TableLayout(texts, label, names.size(), names, spills(header, texts));
    }

    private static boolean spills(Row header, List<Integer> texts) {
        return header.written() > header.cells().size()
                && texts.contains(header.cells().size() - 1);
    }

    private String where(Row header) {
        return header.line() == 0 ? rows.origin().name() : rows.origin().at(header.line());
    }

    /** {@code question+sentence} names two columns, unless one has that name. */
    private List<String> textSettings(List<String> names) {
        return given.text()
                .map(text -> Columns.TEXT.candidates(names, given.text()).isEmpty()
                        ? List.of(text.split("\\+", -1))
                        : List.of(text))
                .orElse(List.of());
    }

    /** A column of words outranks one named sentence that only numbers them, and one of texts if each word has a tag. */
    private Optional<Integer> wordColumn(List<String> names, boolean labelled) {
        List<Integer> words = IntStream.range(0, names.size())
                .filter(column -> Columns.isWord(names.get(column)))
                .boxed()
                .toList();
        if (words.size() != 1 || task.orElse(Task.TAGGING) != Task.TAGGING) {
            return Optional.empty();
        }
        List<Row> table = rows.preview();
        List<Integer> labels = Columns.LABEL.candidates(names, given.label());
        boolean numbered = Columns.TEXT.candidates(names, Optional.empty()).stream()
                .allMatch(text -> column(table, text).allMatch(SENTENCE_NUMBER.asMatchPredicate()));
        boolean tagLists = table.stream().allMatch(row -> {
            Optional<Integer> length = Cells.list(row.cell(words.get(0))).map(List::size);
            return length.isPresent()
                    && (!labelled
                            || labels.stream()
                                    .anyMatch(label -> Cells.list(row.cell(label))
                                            .map(List::size)
                                            .equals(length)));
        });
        return numbered || tagLists ? Optional.of(words.get(0)) : Optional.empty();
    }

    private boolean namesText(Row row, List<Row> table) {
        return names(row, Columns.TEXT, textSettings(row.cells()).stream().findFirst(), table);
    }

    /** Whether a cell is the column's name, and not a label such as "question" that is found again below. */
    private static boolean names(Row row, Columns role, Optional<String> given, List<Row> table) {
        Optional<Integer> numbered =
                given.flatMap(number -> Columns.numbered(number, row.cells().size()));
        List<Integer> found = role.candidates(row.cells(), numbered.isPresent() ? Optional.empty() : given);
        List<Row> others = table.stream()
                .filter(other -> !other.cells().equals(row.cells()))
                .toList();
        // "pos" names parts of speech only beside a column of words. Elsewhere it is a class.
        boolean ofWords = row.cells().stream().anyMatch(Columns::isWord);
        return found.stream()
                .filter(column -> numbered.orElse(column).equals(column))
                .filter(column -> ofWords
                        || given.equals(Optional.of(row.cell(column)))
                        || !FormatGuess.isUsualLabel(row.cell(column)))
                .map(column -> column(others, column).filter(row.cell(column)::equals))
                .anyMatch(repeats -> repeats.count() <= others.size() / 20);
    }

    /** The columns as numbered in the settings or, of two after {@code skipped}, the one with fewer values as the label. */
    private Optional<TableLayout> byPosition(List<Row> table, int skipped) {
        int width = table.get(0).cells().size();
        List<String> named = textSettings(List.of());
        List<Integer> texts = named.stream()
                .flatMap(number -> Columns.numbered(number, width).stream())
                .toList();
        Optional<Integer> label = given.label().flatMap(number -> Columns.numbered(number, width));
        if (texts.size() != named.size() || label.isPresent() != given.label().isPresent()) {
            return Optional.empty();
        }
        if (!texts.isEmpty() && label.isPresent()) {
            int widest =
                    table.stream().mapToInt(row -> row.cells().size()).max().orElse(width);
            return Optional.of(new TableLayout(texts, label, widest, List.of(), false));
        }
        if (width != skipped + 2 || texts.size() > 1) {
            return Optional.empty();
        }
        int both = 2 * skipped + 1;
        boolean labelFirst = distinctCharacters(table, skipped) < distinctCharacters(table, skipped + 1)
                && column(table, skipped + 1).noneMatch(OffsetSpans::areIn);
        int labelIndex = label.or(() -> texts.stream().findFirst().map(text -> both - text))
                .orElse(labelFirst ? skipped : skipped + 1);
        return Optional.of(
                new TableLayout(List.of(both - labelIndex), Optional.of(labelIndex), width, List.of(), false));
    }

    /** The length of a column's distinct values together: labels are few and short. */
    private static long distinctCharacters(List<Row> table, int column) {
        return column(table, column).distinct().mapToLong(String::length).sum();
    }

    /** Whether the first row is an example rather than a header with unusual names. */
    private static boolean isExample(List<Row> table, TableLayout layout) {
        List<String> labels = table.stream().map(layout::labelOf).toList();
        if (NUMBER.matcher(labels.get(0)).matches()
                || labels.lastIndexOf(labels.get(0)) > 0
                || Cells.structure(labels.get(0)).isPresent()
                || labels.stream().allMatch(Tags::marksSpan)) {
            return true;
        }
        boolean othersAreNumbers = labels.size() > 1 && labels.stream().skip(1).allMatch(NUMBER.asMatchPredicate());
        return !othersAreNumbers && Spaces.split(layout.text(table.get(0))).size() > MOST_WORDS_IN_A_NAME;
    }

    private static Stream<String> column(List<Row> table, int column) {
        return table.stream().filter(row -> column < row.cells().size()).map(row -> row.cell(column));
    }
}
