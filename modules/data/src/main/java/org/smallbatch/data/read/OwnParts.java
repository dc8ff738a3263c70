package org.smallbatch.data.read;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.smallbatch.base.Checksum;
import org.smallbatch.base.InputException;
import org.smallbatch.data.Format;
import org.smallbatch.data.Source;
import org.smallbatch.data.text.InputFiles;
import org.smallbatch.data.text.TextLines;

/** How the user's own files are read. */
public final class OwnParts {
    private final Source.OwnFiles files;

    private OwnParts(Source.OwnFiles files) {
        this.files = files;
    }

    public static Parts of(Source.OwnFiles files, Consumer<String> notes) {
        OwnParts own = new OwnParts(files);
        Format format = own.formatOf(files.train(), notes);
        List<Part> parts = new ArrayList<>();
        parts.add(own.part("train", files.train(), format));
        files.dev().ifPresent(file -> parts.add(own.part("dev", file, own.formatBeside(format, file))));
        files.test().ifPresent(file -> parts.add(own.part("test", file, own.formatBeside(format, file))));
        return new Parts(format.task(), parts);
    }

    private Format formatOf(Path file, Consumer<String> notes) {
        InputFiles.requireRereadable(file);
        return files.format().orElseGet(() -> FormatGuess.of(file, files.encoding(), notes));
    }

    /** Dev and test may be saved in another format than train, but not for another task. */
    private Format formatBeside(Format train, Path file) {
        Format own = formatOf(file, note -> {});
        if (own.task() == train.task()) {
            return own;
        }
        if (FormatGuess.byExtension(file).equals(Optional.of(own)) && own != Format.TSV) {
            throw new InputException(file + " is " + own.spelling() + " but " + files.train() + " is "
                    + train.spelling() + ", which is another task; set `format` if both are the same");
        }
        return train;
    }

    private Part part(String split, Path file, Format format) {
        // Only train is ever split, so the other files need no such column.
        Optional<String> groupColumn = split.equals("train") ? files.groupColumn() : Optional.empty();
        return new Part(
                split,
                Checksum.of(split, file),
                () -> TextLines.open(file, files.encoding()),
                reader(format, groupColumn));
    }

    private BiConsumer<TextLines, Sink> reader(Format format, Optional<String> groupColumn) {
        return switch (format) {
            case CSV -> new TableReader(',', files.textColumn(), files.labelColumn(), groupColumn)::read;
            case TSV -> new TableReader('\t', files.textColumn(), files.labelColumn(), groupColumn)::read;
            case JSONL -> new JsonReader(files.textColumn(), files.labelColumn(), groupColumn)::read;
            case CONLL -> new ConllReader(files.textColumn(), files.labelColumn(), groupColumn)::read;
            case LABEL_FIRST -> withoutColumns(format, groupColumn, LineReaders::labelFirst);
            case TREES -> withoutColumns(format, groupColumn, LineReaders::trees);
            case TEXT -> withoutColumns(format, groupColumn, LineReaders::runningText);
        };
    }

    private BiConsumer<TextLines, Sink> withoutColumns(
            Format format, Optional<String> groupColumn, BiConsumer<TextLines, Sink> reader) {
        if (files.textColumn().isPresent() || files.labelColumn().isPresent() || groupColumn.isPresent()) {
            throw new InputException("format " + format.spelling() + " has no columns; leave `text_column`,"
                    + " `label_column` and `group_column` unset, or set `format` to csv, tsv, jsonl or conll");
        }
        return reader;
    }
}
