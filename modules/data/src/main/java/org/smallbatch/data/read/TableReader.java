package org.smallbatch.data.read;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.smallbatch.base.InputException;
import org.smallbatch.base.Phrases;
import org.smallbatch.data.Task;
import org.smallbatch.data.table.Cells;
import org.smallbatch.data.table.Row;
import org.smallbatch.data.table.Rows;
import org.smallbatch.data.text.Origin;

/** The examples in a table of any format. */
final class TableReader {
    private final Rows rows;
    private final Origin origin;
    private final TableLayout layout;
    private final TableShape shape;
    private final boolean keyed;
    private final Optional<Integer> group;

    private TableReader(Rows rows, TableLayout layout, TableShape shape, Optional<String> groupColumn) {
        this.rows = rows;
        this.origin = rows.origin();
        this.layout = layout;
        this.shape = shape;
        this.keyed = !rows.names().isEmpty();
        this.group =
                groupColumn.map(given -> Columns.GROUP.given(given, layout.header(), layout.width(), origin.name()));
        if (layout.label().filter(layout.texts()::contains).isPresent()) {
            throw new InputException(origin.name() + ": `text_column` and `label_column` are the same column");
        }
        if (group.isPresent() && group.equals(layout.label())) {
            throw Columns.groupIsLabel(origin.name());
        }
    }

    /** Looks at the first rows, of which there must be some. */
    static TableReader of(Rows rows, ColumnSettings given, Optional<Task> task) {
        // Some keys of JSON are first met below the first row.
        rows.preview();
        LayoutFinder finder = new LayoutFinder(rows, given, task);
        if (task.equals(Optional.of(Task.LANGUAGE_MODELLING))) {
            if (given.group().isPresent()) {
                throw new InputException("running text is split by position; leave `group_column` unset");
            }
            return new TableReader(rows, finder.textsAlone(), new TableShape.Documents(), Optional.empty());
        }
        TableLayout layout = finder.labelled();
        ShapeFinder shapes = new ShapeFinder(rows, layout);
        TableShape shape = shapes.find(task);
        if (shape.task() == Task.CLASSIFICATION && given.text().isEmpty()) {
            shapes.requireOneText();
        }
        return new TableReader(rows, layout, shape, given.group());
    }

    /** For a model of this task to predict: every label is empty. */
    static TableReader unlabelled(Rows rows, Optional<String> textColumn, Task task) {
        TableLayout layout = new LayoutFinder(
                        rows, new ColumnSettings(textColumn, Optional.empty(), Optional.empty()), Optional.of(task))
                .textsAlone();
        // A text in JSON needs no look ahead, so a program may send one line at a time.
        boolean words =
                task == Task.TAGGING && (rows.names().isEmpty() || Columns.isWord(layout.name(layout.firstText())));
        return new TableReader(
                rows,
                layout,
                words ? new ShapeFinder(rows, layout).find(Optional.of(task)) : new TableShape.LabelledTexts(),
                Optional.empty());
    }

    Task task() {
        return shape.task();
    }

    String describe() {
        return layout.describe();
    }

    void read(Sink sink) {
        sink.from(origin);
        if (shape instanceof TableShape.TokenRows tokens) {
            readTokenRows(tokens.sentenceColumn(), sink);
            return;
        }
        for (Row row = next(sink); row != null; row = next(sink)) {
            long line = row.line();
            String text = layout.text(row);
            nameGroup(row, sink);
            if (shape instanceof TableShape.LabelledTexts) {
                sink.labelled(
                        line,
                        oneLabel(row),
                        !keyed
                                ? text
                                : Cells.list(text)
                                        .map(words -> String.join(" ", words))
                                        .orElse(text));
            } else if (shape instanceof TableShape.Documents) {
                text.lines().forEach(each -> sink.running(line, each, true));
            } else if (shape instanceof TableShape.MarkedTexts) {
                OffsetSpans.read(origin, line, text, layout.labelOf(row), sink);
            } else {
                readTokenLists(row, sink);
            }
        }
    }

    private @Nullable Row next(Sink sink) {
        Row row = rows.next();
        // Files joined with cat repeat their header.
        while (row != null && !keyed && row.cells().equals(layout.header())) {
            row = rows.next();
        }
        if (row == null) {
            return null;
        }
        for (int column = 0; keyed && column < layout.width(); column++) {
            if (!row.absent().contains(column) && column < row.cells().size()) {
                continue;
            }
            // Prodigy leaves the key out where there is no span.
            if (layout.texts().contains(column)
                    || (layout.label().equals(Optional.of(column)) && !(shape instanceof TableShape.MarkedTexts))) {
                throw origin.fault(row.line(), "the key " + Phrases.quote(layout.name(column)) + " is missing");
            }
        }
        int width = layout.width();
        if (layout.spills() && row.cells().size() > width) {
            sink.count(row.line(), Oddity.SPILT);
            List<String> cells = new ArrayList<>(row.cells().subList(0, width - 1));
            cells.add(
                    String.join(", ", row.cells().subList(width - 1, row.cells().size())));
            return new Row(row.line(), cells);
        }
        return keyed ? row : rows.fitted(row, width);
    }

    private void nameGroup(Row row, Sink sink) {
        group.ifPresent(column -> sink.group(row.line(), row.cell(column)));
    }

    private String oneLabel(Row row) {
        String cell = layout.labelOf(row);
        if (Cells.structure(cell).isEmpty()) {
            return cell;
        }
        List<String> labels = Cells.list(cell)
                .orElseThrow(() -> origin.fault(row.line(), "expected a label, but found " + Phrases.quote(cell)));
        if (labels.size() > 1) {
            throw origin.fault(row.line(), "an example has one label, but this has " + Phrases.list(labels));
        }
        return labels.isEmpty() ? "" : labels.get(0);
    }

    private void readTokenLists(Row row, Sink sink) {
        List<String> words = ShapeFinder.words(layout.text(row));
        List<String> tags = layout.label().isPresent()
                ? ShapeFinder.tags(layout.labelOf(row))
                : Collections.nCopies(words.size(), "");
        if (words.size() != tags.size()) {
            throw origin.fault(
                    row.line(),
                    "has " + Phrases.count(words.size(), "token") + " but " + Phrases.count(tags.size(), "tag"));
        }
        sink.tagged(row.line(), words, tags);
    }

    private void readTokenRows(Optional<Integer> sentenceColumn, Sink sink) {
        List<Row> sentence = new ArrayList<>();
        String number = "";
        long lastLine = 0;
        for (Row row = next(sink); row != null; row = next(sink)) {
            String own = sentenceColumn.map(row::cell).orElse("");
            // Some tables number only a sentence's first row.
            if (sentenceColumn.isPresent() ? !own.isEmpty() && !own.equals(number) : row.line() > lastLine + 1) {
                finish(sentence, sink);
                number = own;
            }
            lastLine = row.line();
            String word = layout.text(row);
            if (word.equals(ConllLines.DOCUMENT_MARK)) {
                finish(sentence, sink);
                sink.nextDocument();
            } else if (word.isEmpty()) {
                sink.count(row.line(), Oddity.NO_WORD);
            } else {
                sentence.add(row);
            }
            if (sentence.size() > ConllLines.MOST_LINES) {
                throw ConllLines.endless(origin, sentence.get(0).line());
            }
        }
        finish(sentence, sink);
    }

    private void finish(List<Row> sentence, Sink sink) {
        if (!sentence.isEmpty()) {
            nameGroup(sentence.get(0), sink);
            sink.tagged(
                    sentence.stream().map(Row::line).toList(),
                    sentence.stream().map(layout::text).toList(),
                    sentence.stream().map(layout::labelOf).toList());
            sentence.clear();
        }
    }
}
