package org.smallbatch.data.read;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.smallbatch.base.Phrases;
import org.smallbatch.data.table.Row;

/**
 * Where a table has its text and its label.
 *
 * @param texts the columns to join
 * @param label absent where the labels are not wanted
 * @param header empty if there is none
 * @param spills whether unnamed columns follow the text's, to hold what an unquoted separator cut off
 */
record TableLayout(List<Integer> texts, Optional<Integer> label, int width, List<String> header, boolean spills) {
    int firstText() {
        return texts.get(0);
    }

    String text(Row row) {
        return texts.size() == 1
                ? row.cell(firstText())
                : texts.stream().map(row::cell).collect(Collectors.joining(" "));
    }

    String labelOf(Row row) {
        return label.map(row::cell).orElse("");
    }

    /** Empty with no header. */
    String name(int column) {
        return column < header.size() ? header.get(column) : "";
    }

    String describe() {
        return "text_column=" + texts.stream().map(this::spelling).collect(Collectors.joining("+"))
                + label.map(column -> " label_column=" + spelling(column)).orElse("");
    }

    /** As a setting would name it on the command line. */
    String spelling(int column) {
        return name(column).isEmpty() ? Integer.toString(column + 1) : Phrases.shellWord(name(column));
    }
}
