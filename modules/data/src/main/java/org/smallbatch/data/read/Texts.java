package org.smallbatch.data.read;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.ObjLongConsumer;
import org.smallbatch.data.Format;
import org.smallbatch.data.text.TextLines;

/** The texts of a file that is to be predicted, without its labels. */
public final class Texts {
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

    private Texts() {}

    /** By the extension alone: raw texts may look like anything, and a pipe cannot be read twice. */
    public static Format formatOf(Path file) {
        return FormatGuess.byExtension(file).orElse(Format.TEXT);
    }

    /** Hands over each text with the line on which it starts. Only in format {@code text} is a blank line a text. */
    public static void read(TextLines lines, Format format, Optional<String> textColumn, ObjLongConsumer<Text> each) {
        Sink sink = new WithoutLabels(each);
        switch (format) {
            case CSV -> new TableReader(',', textColumn, Optional.empty(), Optional.empty()).readTexts(lines, sink);
            case TSV -> new TableReader('\t', textColumn, Optional.empty(), Optional.empty()).readTexts(lines, sink);
            case JSONL -> new JsonReader(textColumn, Optional.empty(), Optional.empty()).readTexts(lines, sink);
            case CONLL -> new ConllReader(textColumn, Optional.empty(), Optional.empty()).read(lines, sink);
            case LABEL_FIRST -> LineReaders.labelFirst(lines, sink);
            case TREES -> LineReaders.trees(lines, sink);
            case TEXT -> LineReaders.runningText(lines, sink);
        }
    }

    private record WithoutLabels(ObjLongConsumer<Text> each) implements Sink {
        @Override
        public void labelled(long line, String label, String text) {
            each.accept(new Raw(text), line);
        }

        @Override
        public void tagged(long line, List<String> words, List<String> tags) {
            each.accept(new Tokens(words), line);
        }

        @Override
        public void running(long line, String text) {
            each.accept(new Raw(text), line);
        }
    }
}
