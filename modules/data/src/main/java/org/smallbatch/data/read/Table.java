package org.smallbatch.data.read;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.smallbatch.base.InputException;
import org.smallbatch.data.text.TextLines;

/**
 * A delimited file with a header, as people save it: parted by commas, semicolons, tabs or bars, perhaps with a {@code
 * sep=} line, titles above the header and blank rows.
 */
public final class Table implements AutoCloseable {
    private final TextLines lines;
    private final Rows rows;
    private final Row header;

    /** Stripped cells, and the line on which they start. */
    public record Row(long line, List<String> cells) {}

    private Table(TextLines lines) {
        this.lines = lines;
        this.rows = new Rows(lines, ',');
        rows.skipTitles();
        Row first = rows.next();
        if (first == null) {
            throw new InputException(lines.name() + " is empty");
        }
        this.header = first;
    }

    public static Table open(Path file, Charset encoding) {
        TextLines lines = TextLines.open(file, encoding);
        try {
            return new Table(lines);
        } catch (InputException fault) {
            lines.close();
            throw fault;
        }
    }

    /** The first full row, as written but stripped. */
    public List<String> header() {
        return List.copyOf(header.cells());
    }

    /** The next row that is not blank, with a cell for each column, or null after the last. */
    public @Nullable Row next() {
        return rows.next(header.cells().size());
    }

    @Override
    public void close() {
        lines.close();
    }
}
