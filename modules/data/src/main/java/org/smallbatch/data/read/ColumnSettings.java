package org.smallbatch.data.read;

import java.util.Optional;
import org.smallbatch.base.InputException;

/** The columns that the user names. */
record ColumnSettings(Optional<String> text, Optional<String> label, Optional<String> group) {
    static final ColumnSettings NONE = new ColumnSettings(Optional.empty(), Optional.empty(), Optional.empty());

    void requireNone(String what) {
        if (!equals(NONE)) {
            throw new InputException(
                    what + " has no columns; leave `text_column`, `label_column` and `group_column` unset,"
                            + " or set `format` to csv, tsv, jsonl or conll");
        }
    }
}
