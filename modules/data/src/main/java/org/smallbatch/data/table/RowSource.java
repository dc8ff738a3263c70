package org.smallbatch.data.table;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.smallbatch.data.text.Origin;

/** One format's way from a file to rows. */
interface RowSource extends AutoCloseable {
    Origin origin();

    /** The columns' names if the format has a place for them, and else none: a header is then among the rows. */
    List<String> names();

    /** The next row that is not blank, or null after the last. */
    @Nullable
    Row next();

    @Override
    void close();
}
