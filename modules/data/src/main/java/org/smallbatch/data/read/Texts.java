package org.smallbatch.data.read;

import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ObjLongConsumer;
import org.smallbatch.base.InputException;
import org.smallbatch.base.Phrases;
import org.smallbatch.data.Format;
import org.smallbatch.data.Limits;
import org.smallbatch.data.Task;
import org.smallbatch.data.table.Rows;
import org.smallbatch.data.text.Origin;
import org.smallbatch.data.text.TextLines;

/** The texts of a file that a model of this task is to predict, without their labels. */
public record Texts(Format format, Charset encoding, Optional<String> textColumn, Task task) {
    public sealed interface Text {
        String text();
    }

    public record Raw(String text) implements Text {}

    /** A tagged sentence, whose words may hold spaces. */
    public record Tokens(List<String> words) implements Text {
        @Override
        public String text() {
            return String.join(" ", words);
        }
    }

    /** As in training, for a model of this task. A pipe holds raw texts, and so does a file that could, unless the
     * model was trained on its like. */
    public static Format formatOf(
            Path file, Charset encoding, Task task, Optional<Format> trainedOn, Set<String> labels) {
        if (!Files.isRegularFile(file)) {
            return Format.byExtension(file).orElse(Format.TEXT);
        }
        try {
            Format format = FormatGuess.of(file, encoding, Optional.of(task).filter(Task.LANGUAGE_MODELLING::equals));
            return format != Format.LABEL_FIRST || FormatGuess.startsWith(labels, file, encoding)
                    ? format
                    : Format.TEXT;
        } catch (OpenTask either) {
            return trainedOn
                    .filter(FormatGuess.labelFormats(file, encoding)::contains)
                    .orElse(Format.TEXT);
        }
    }

    /** Hands over each text with the line on which it starts. Only in format {@code text} is a blank line a text. */
    public void read(Path file, ObjLongConsumer<Text> each) {
        if (format == Format.PARQUET) {
            read(Rows.open(file, format, encoding), new WithoutLabels(each));
        } else {
            try (TextLines lines = TextLines.open(file, encoding)) {
                read(lines, each);
            }
        }
    }

    public void read(TextLines lines, ObjLongConsumer<Text> each) {
        Sink sink = new WithoutLabels(each);
        sink.from(lines.origin());
        if (format.task().isEmpty()) {
            read(Rows.of(lines, format), sink);
        } else if (format == Format.CONLL) {
            ConllReader.unlabelled(lines, textColumn).read(sink);
        } else {
            LineReaders.of(format).accept(lines, sink);
        }
    }

    private void read(Rows table, Sink sink) {
        try (Rows rows = table) {
            if (!rows.names().isEmpty() || !rows.preview().isEmpty()) {
                TableReader.unlabelled(rows, textColumn, task).read(sink);
            }
        }
    }

    /** Adds the place to what the taker of a text refuses. */
    private static final class WithoutLabels implements Sink {
        private final ObjLongConsumer<Text> each;
        private Origin origin = Origin.lines("");

        WithoutLabels(ObjLongConsumer<Text> each) {
            this.each = each;
        }

        @Override
        public void from(Origin file) {
            origin = file;
        }

        @Override
        public void labelled(long line, String label, String text) {
            pass(new Raw(text), line);
        }

        @Override
        public void tagged(long line, List<String> words, List<String> tags) {
            pass(new Tokens(words), line);
        }

        @Override
        public void running(long line, String text, boolean endsLine) {
            if (!endsLine) {
                throw origin.fault(line, "longer than the limit of " + Phrases.count(Limits.LINE, "character"));
            }
            pass(new Raw(text), line);
        }

        private void pass(Text text, long line) {
            try {
                each.accept(text, line);
            } catch (InputException refused) {
                throw origin.fault(line, String.valueOf(refused.getMessage()));
            }
        }
    }
}
