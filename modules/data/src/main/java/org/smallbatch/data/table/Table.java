package org.smallbatch.data.table;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.smallbatch.base.InputException;
import org.smallbatch.data.Format;

/** A table with a header, as people save it: in any format, perhaps with titles above the header and blank rows. */
public final class Table implements AutoCloseable {
    private final Rows rows;
    private final List<String> header;

    private Table(Rows rows) {
        this.rows = rows;
        if (!rows.names().isEmpty()) {
            header = rows.names();
            return;
        }
        rows.skipTitles();
        Row first = rows.next();
        if (first == null) {
            throw new InputException(rows.origin().name() + " is empty");
        }
        header = first.cells();
    }

    public static Table open(Path file, Charset encoding) {
        Rows rows = Rows.open(
                file,
                Format.byExtension(file)
                        .filter(format -> format.task().isEmpty())
                        .orElse(Format.CSV),
                encoding);
        try {
            return new Table(rows);
        } catch (InputException fault) {
            rows.close();
            throw fault;
        }
    }

    /** The columns' names, as written but stripped. */
    public List<String> header() {
        return List.copyOf(header);
    }

    /** The next row that is not blank, with a cell for each column, or null after the last. */
    public @Nullable Row next() {
        Row row = rows.next();
        return row == null ? null : rows.fitted(row, header.size());
    }

    @Override
    public void close() {
        rows.close();
    }
}
