package org.smallbatch.data.read;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.smallbatch.data.Format;
import org.smallbatch.data.Task;
import org.smallbatch.data.table.Rows;
import org.smallbatch.data.text.InputFiles;
import org.smallbatch.data.text.TextLines;

/** Finds out what one of the user's files holds. */
record FileContents(Optional<Format> format, Charset encoding, ColumnSettings columns) {
    Format formatOf(Path file, Optional<Task> task) {
        InputFiles.requireRereadable(file);
        return format.orElseGet(() -> FormatGuess.of(file, encoding, task));
    }

    Contents of(Path file, Format chosen, Optional<Task> task) {
        String name = file.toString();
        String choice = "format=" + chosen.spelling();
        Supplier<TextLines> opener = () -> TextLines.open(file, encoding);
        if (chosen == Format.CONLL) {
            try (TextLines lines = opener.get()) {
                return Contents.ofLines(
                        name,
                        Task.TAGGING,
                        choice + " " + new ConllReader(lines, columns).describe(),
                        opener,
                        (again, sink) -> new ConllReader(again, columns).read(sink));
            }
        }
        if (chosen.task().isPresent()) {
            columns.requireNone("format " + chosen.spelling());
            return Contents.ofLines(name, chosen.task().get(), choice, opener, LineReaders.of(chosen));
        }
        try (Rows rows = Rows.open(file, chosen, encoding)) {
            if (rows.preview().isEmpty()) {
                throw Contents.none(name);
            }
            TableReader reader = TableReader.of(rows, columns, task);
            return new Contents(name, reader.task(), choice + " " + reader.describe(), sink -> {
                try (Rows again = Rows.open(file, chosen, encoding)) {
                    TableReader.of(again, columns, task).read(sink);
                }
            });
        }
    }
}
