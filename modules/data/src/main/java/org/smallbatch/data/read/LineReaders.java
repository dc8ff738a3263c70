package org.smallbatch.data.read;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.smallbatch.base.Phrases;
import org.smallbatch.data.Format;
import org.smallbatch.data.text.Spaces;
import org.smallbatch.data.text.TextLines;

/** The formats with one example on each line. */
final class LineReaders {
    static final String FASTTEXT_PREFIX = "__label__";

    private LineReaders() {}

    /** Passes on each line that is not blank, stripped. */
    static void eachLine(TextLines lines, Consumer<String> action) {
        for (String line = lines.next(); line != null; line = lines.next()) {
            String stripped = Spaces.strip(line);
            if (!stripped.isEmpty()) {
                action.accept(stripped);
            }
        }
    }

    static void runningText(TextLines lines, Sink sink) {
        runningText(lines, sink, 0, Long.MAX_VALUE);
    }

    /** The lines after the first {@code from}, up to and with line {@code to}. */
    static void runningText(TextLines lines, Sink sink, long from, long to) {
        for (String line = lines.nextPiece(); line != null && lines.number() <= to; line = lines.nextPiece()) {
            if (lines.number() > from) {
                sink.running(lines.number(), line, !lines.goesOn());
            }
        }
    }

    /** The lines of a file that holds one class. */
    static BiConsumer<TextLines, Sink> allOf(String label) {
        return (lines, sink) -> eachLine(lines, line -> sink.labelled(lines.number(), label, line));
    }

    /** The words of a line whose last may be joined on by an @, as in the Financial PhraseBank. */
    static List<String> withLabelApart(String line) {
        return Spaces.split(line.contains("@") ? line.replaceFirst("(?<=\\S)@(?=\\w+\\s*$)", " ") : line);
    }

    static void labelLast(TextLines lines, Sink sink) {
        eachLine(lines, line -> {
            List<String> words = withLabelApart(line);
            String label = words.remove(words.size() - 1);
            sink.labelled(lines.number(), label, String.join(" ", words));
        });
    }

    /** The reader of a format that has no columns. */
    static BiConsumer<TextLines, Sink> of(Format format) {
        return switch (format) {
            case LABEL_FIRST -> LineReaders::labelFirst;
            case LABEL_LAST -> LineReaders::labelLast;
            case TREES -> LineReaders::trees;
            case TEXT -> LineReaders::runningText;
            case CSV, TSV, JSONL, PARQUET, CONLL -> throw new IllegalArgumentException(format + " has columns");
        };
    }

    /** A label and then the text or, as fastText has it, one word anywhere that starts with {@code __label__}. */
    static void labelFirst(TextLines lines, Sink sink) {
        boolean fastText = false;
        for (String line = lines.next(); line != null; line = lines.next()) {
            List<String> words = Spaces.split(line);
            if (words.isEmpty()) {
                continue;
            }
            fastText |= line.contains(FASTTEXT_PREFIX);
            String label = fastText ? removeFastTextLabel(words, lines) : words.remove(0);
            sink.labelled(lines.number(), label, String.join(" ", words));
        }
    }

    private static String removeFastTextLabel(List<String> words, TextLines lines) {
        List<String> labels = words.stream()
                .filter(word -> word.startsWith(FASTTEXT_PREFIX))
                .flatMap(word -> Stream.of(word.split("[,;|]?(?=" + FASTTEXT_PREFIX + ")")))
                .filter(label -> !label.isEmpty())
                .toList();
        if (labels.size() != 1) {
            throw lines.fault(
                    labels.isEmpty()
                            ? "no word starts with " + FASTTEXT_PREFIX
                            : "an example has one label, but this has " + Phrases.list(labels));
        }
        words.remove(labels.get(0));
        return labels.get(0).substring(FASTTEXT_PREFIX.length());
    }

    /** Stanford sentiment trees, as in {@code (3 (2 It) (4 works))}: the root's label, and the leaves as the text. */
    static void trees(TextLines lines, Sink sink) {
        eachLine(lines, line -> {
            List<String> pieces = Spaces.split(line.replace("(", " ( ").replace(")", " ) "));
            List<String> leaves = new ArrayList<>();
            int depth = 0;
            for (int at = 0; at < pieces.size(); at++) {
                String piece = pieces.get(at);
                if (depth == 0 && (at > 0 || !piece.equals("("))) {
                    throw lines.fault("expected one tree on the line, such as (3 (2 It) (4 works))");
                }
                if (piece.equals("(")) {
                    depth++;
                } else if (piece.equals(")")) {
                    depth--;
                } else if (!pieces.get(at - 1).equals("(")) {
                    leaves.add(piece);
                }
            }
            if (depth > 0) {
                throw lines.fault("the tree lacks " + Phrases.count(depth, "closing bracket"));
            }
            String label = pieces.get(1);
            sink.labelled(
                    lines.number(), label.equals("(") || label.equals(")") ? "" : label, String.join(" ", leaves));
        });
    }
}
