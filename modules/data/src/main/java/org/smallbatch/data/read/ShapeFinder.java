package org.smallbatch.data.read;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.smallbatch.base.InputException;
import org.smallbatch.data.Task;
import org.smallbatch.data.score.Tags;
import org.smallbatch.data.table.Cells;
import org.smallbatch.data.table.Row;
import org.smallbatch.data.table.Rows;
import org.smallbatch.data.text.Origin;
import org.smallbatch.data.text.Spaces;

/** Tells labelled texts from tagged words by a table's first rows, and asks where it could be either. */
final class ShapeFinder {
    /** In fewer rows, single words are no sign of anything. */
    private static final int FEWEST_WORD_ROWS = 20;

    /** In a script with no spaces, more characters than this are a text. */
    private static final int LONGEST_UNSPACED_WORD = 4;

    private static final char FIRST_UNSPACED_SCRIPT = '\u0e00';

    private static final Set<String> SECOND_TEXTS = Set.copyOf(
            Spaces.split(
                    "question premise hypothesis answer passage context claim query response reply textpair text2 textb sentence2"));

    private final Origin origin;
    private final List<Row> table;
    private final TableLayout layout;

    ShapeFinder(Rows rows, TableLayout layout) {
        this.origin = rows.origin();
        this.table = rows.preview();
        this.layout = layout;
    }

    TableShape find(Optional<Task> task) {
        boolean tagging = task.equals(Optional.of(Task.TAGGING));
        if (labels().anyMatch(OffsetSpans::areIn) || (tagging && labels().allMatch("[]"::equals))) {
            return new TableShape.MarkedTexts();
        }
        if (most(row -> Cells.list(layout.text(row)).isPresent()
                        && (layout.label().isEmpty()
                                || Cells.list(layout.labelOf(row)).isPresent()))
                || (most(this::hasTagForEachWord)
                        && (tagging
                                || labels().flatMap(cell -> tags(cell).stream()).allMatch(Tags::marksSpan)))) {
            return new TableShape.TokenLists();
        }
        if (task.equals(Optional.of(Task.CLASSIFICATION)) || !most(row -> isOneWord(layout.text(row)))) {
            return new TableShape.LabelledTexts();
        }
        String textName = layout.name(layout.firstText());
        boolean tagsOfSpans = labels().allMatch(Tags::marksSpan) && labels().anyMatch(tag -> tag.length() > 1);
        Optional<Integer> sentenceColumn = sentenceColumn();
        boolean inSentences = sentenceColumn.isPresent() || hasBlankRowsBetweenSentences();
        if (inSentences && (tagging || tagsOfSpans || Columns.isWord(textName))) {
            return new TableShape.TokenRows(sentenceColumn);
        }
        boolean namedAsTexts = !Columns.isWord(textName)
                && !Columns.TEXT.candidates(List.of(textName), Optional.empty()).isEmpty();
        if (layout.label().isPresent()
                && (tagsOfSpans || (!namedAsTexts && (tagging || table.size() >= FEWEST_WORD_ROWS)))) {
            throw new OpenTask(origin.name()
                    + " has one word in each row. If those are texts to classify, set task=classification; if they are tagged words, "
                    + (inSentences
                            ? "set task=tagging"
                            : "part the sentences by blank rows or by a column named sentence_id"));
        }
        return new TableShape.LabelledTexts();
    }

    /** To read one text of a pair would train on half of each example. */
    void requireOneText() {
        IntStream.range(0, layout.header().size())
                .filter(column ->
                        !layout.texts().contains(column) && !layout.label().equals(Optional.of(column)))
                .filter(column -> SECOND_TEXTS.contains(Rows.plain(layout.name(column)))
                        && most(row -> !isOneWord(row.cell(column))
                                && Cells.structure(row.cell(column)).isEmpty()))
                .findFirst()
                .ifPresent(second -> {
                    int first = layout.firstText();
                    throw new InputException(origin.name() + " seems to hold pairs of texts. Set text_column="
                            + layout.spelling(Math.min(first, second)) + "+" + layout.spelling(Math.max(first, second))
                            + " to join them, or text_column=" + layout.spelling(first) + " to read that one alone");
                });
    }

    static List<String> words(String cell) {
        return Cells.list(cell).orElseGet(() -> Spaces.split(cell));
    }

    static List<String> tags(String cell) {
        return Cells.list(cell).orElseGet(() -> Spaces.split(cell.contains(" ") ? cell : cell.replace(',', ' ')));
    }

    private Stream<String> labels() {
        return table.stream().map(layout::labelOf);
    }

    private boolean hasTagForEachWord(Row row) {
        int words = words(layout.text(row)).size();
        return words > 1 && tags(layout.labelOf(row)).size() == words;
    }

    private static boolean isOneWord(String text) {
        return Spaces.split(text).size() <= 1
                && (text.length() <= LONGEST_UNSPACED_WORD
                        || text.chars().allMatch(letter -> letter < FIRST_UNSPACED_SCRIPT));
    }

    private Optional<Integer> sentenceColumn() {
        List<Integer> steady = IntStream.range(0, layout.header().size())
                .filter(column -> !layout.texts().contains(column)
                        && !table.get(0).cell(column).isEmpty()
                        && mostlyStays(column))
                .boxed()
                .toList();
        return steady.stream()
                .filter(column -> Columns.isSentenceNumber(layout.name(column)))
                .findFirst()
                .or(() -> steady.stream()
                        .filter(column -> Rows.plain(layout.name(column)).matches("(doc|document|tweet|text)?id"))
                        .findFirst());
    }

    private boolean mostlyStays(int column) {
        return 2
                        * IntStream.range(1, table.size())
                                .filter(row -> !table.get(row).cell(column).isEmpty()
                                        && !table.get(row)
                                                .cell(column)
                                                .equals(table.get(row - 1).cell(column)))
                                .count()
                < table.size();
    }

    private boolean hasBlankRowsBetweenSentences() {
        long gaps = IntStream.range(1, table.size())
                .filter(row -> table.get(row).line() > table.get(row - 1).line() + 1)
                .count();
        return gaps > 0 && 2 * gaps < table.size() - 1;
    }

    private boolean most(Predicate<Row> test) {
        return table.stream().filter(test).count() > FormatGuess.MOST * table.size();
    }
}
