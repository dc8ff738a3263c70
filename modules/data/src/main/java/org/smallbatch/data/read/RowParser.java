package org.smallbatch.data.read;

import org.jspecify.annotations.Nullable;
import org.smallbatch.data.read.Table.Row;

/** Cuts lines into rows of cells at one separator. */
interface RowParser {

    /** The next row, which may be blank, or null after the last. */
    @Nullable
    Row next();
}
