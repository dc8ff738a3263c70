package org.smallbatch.data.read;

import java.util.Optional;
import org.smallbatch.data.Task;

/** What a table's rows stand for. */
sealed interface TableShape {
    record LabelledTexts() implements TableShape {}

    record Documents() implements TableShape {}

    /** A sentence a row, with its words and its tags as lists. */
    record TokenLists() implements TableShape {}

    /** A text a row, with {@link OffsetSpans}. */
    record MarkedTexts() implements TableShape {}

    /** A token a row. A new value in {@code sentenceColumn} opens a sentence; with no such column, a blank row does. */
    record TokenRows(Optional<Integer> sentenceColumn) implements TableShape {}

    default Task task() {
        return this instanceof LabelledTexts
                ? Task.CLASSIFICATION
                : this instanceof Documents ? Task.LANGUAGE_MODELLING : Task.TAGGING;
    }
}
