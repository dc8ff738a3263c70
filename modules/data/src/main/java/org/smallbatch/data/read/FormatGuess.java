package org.smallbatch.data.read;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.smallbatch.data.Format;
import org.smallbatch.data.text.Spaces;
import org.smallbatch.data.text.TextLines;

/** The format of a file by its extension or, as {@code .txt} says nothing, by its first lines. */
final class FormatGuess {
    private static final int SAMPLE_LINES = 200;
    private static final int SAMPLE_CHARACTERS = 1 << 20;

    /** A few odd lines do not change the guess: the reader then names them. */
    private static final double MOST = 0.75;

    private static final Pattern TREE = Pattern.compile("\\([^\\s()]+ +(\\(.*|[^\\s()]+)\\)", Pattern.DOTALL);
    private static final Pattern NUMBER = Pattern.compile("[-+]?[0-9]{1,4}(\\.0)?");
    private static final Pattern SEPARATOR = Pattern.compile("[,;|\t]");
    private static final Pattern LAST_CELL = Pattern.compile("[,;|] ?\"?([-+\\p{L}\\p{N}_]{1,40})\"?$");
    private static final Pattern FIRST_CELL = Pattern.compile("^\"?([-+\\p{L}\\p{N}_]{1,40})\"?[,;|] ?[^\\s0-9]");
    private static final Set<String> USUAL_LABELS =
            Set.copyOf(Spaces.split("pos neg neu positive negative neutral spam ham true false subjective objective"));

    /** The first lines that are not blank, stripped. */
    private final List<String> sample = new ArrayList<>();

    private FormatGuess(Path file, Charset encoding) {
        try (TextLines lines = TextLines.open(file, encoding)) {
            long characters = 0;
            for (String line = lines.next(); line != null; line = lines.next()) {
                String stripped = Spaces.strip(line);
                if (!stripped.isEmpty()) {
                    sample.add(stripped);
                }
                characters += line.length();
                if (sample.size() == SAMPLE_LINES || characters > SAMPLE_CHARACTERS) {
                    break;
                }
            }
        }
    }

    static Format of(Path file, Charset encoding, Consumer<String> notes) {
        Optional<Format> named = byExtension(file);
        FormatGuess guess = new FormatGuess(file, encoding);
        // Tagged tokens are often saved as .tsv.
        if (named.isPresent() && !(named.get() == Format.TSV && guess.isConll())) {
            return named.get();
        }
        Format format = guess.byContent();
        if (format == Format.TEXT && guess.areLabels(guess.firstWords())) {
            notes.accept("warning: " + file + " is read as running text, but its lines start with few distinct words;"
                    + " if those are labels, set format=label-first");
        } else if (!guess.sample.isEmpty()) {
            notes.accept("reading with format=" + format.spelling() + ", judged by the first lines");
        }
        return format;
    }

    static Optional<Format> byExtension(Path file) {
        String name =
                String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
        return switch (name.substring(Math.max(0, name.lastIndexOf('.')))) {
            case ".csv" -> Optional.of(Format.CSV);
            case ".tsv", ".tab" -> Optional.of(Format.TSV);
            case ".jsonl", ".ndjson", ".json" -> Optional.of(Format.JSONL);
            case ".conll", ".iob", ".iob2", ".bio", ".bioes" -> Optional.of(Format.CONLL);
            case ".trees" -> Optional.of(Format.TREES);
            default -> Optional.empty();
        };
    }

    private Format byContent() {
        if (most(line -> line.startsWith("{") && line.endsWith("}") && line.contains("\""))) {
            return Format.JSONL;
        }
        if (most(line -> TREE.matcher(line).matches())) {
            return Format.TREES;
        }
        if (most(line -> line.contains(LineReaders.FASTTEXT_PREFIX))) {
            return Format.LABEL_FIRST;
        }
        if (isConll()) {
            return Format.CONLL;
        }
        if (most(line -> line.contains("\t"))) {
            return Format.TSV;
        }
        if (startsWithLabels()) {
            return Format.LABEL_FIRST;
        }
        return hasHeader() || hasLabelCell(LAST_CELL) || hasLabelCell(FIRST_CELL) ? Format.CSV : Format.TEXT;
    }

    /** Most lines have one word first and a tag last. Bare letters without an O are taken for classes. */
    private boolean isConll() {
        List<String> tags = sample.stream()
                .map(ConllLines::columns)
                .filter(columns -> !ConllLines.isComment(columns) && !ConllLines.isHeader(columns))
                .map(columns ->
                        columns.size() > 1 && !columns.get(0).contains(" ") ? columns.get(columns.size() - 1) : "")
                .toList();
        return tags.stream().filter(ConllLines::isTag).count() > MOST * tags.size()
                && tags.stream().anyMatch(tag -> tag.matches("(?i)O|[BIS]-.+"));
    }

    private boolean startsWithLabels() {
        List<String> first = firstWords();
        long usual = first.stream()
                .filter(word -> NUMBER.matcher(word).matches() || USUAL_LABELS.contains(word.toLowerCase(Locale.ROOT)))
                .count();
        // Numbered lines are running text.
        return usual > MOST * first.size()
                && (first.size() <= 2 || Set.copyOf(first).size() < first.size());
    }

    private List<String> firstWords() {
        return sample.stream().map(line -> Spaces.split(line).get(0)).toList();
    }

    private boolean hasHeader() {
        return sample.stream()
                .limit(Rows.HEADER_WITHIN)
                .map(line -> SEPARATOR.splitAsStream(line.replace("\"", "")).toList())
                .anyMatch(names -> !Columns.TEXT
                                .candidates(names, Optional.empty())
                                .isEmpty()
                        && !Columns.LABEL.candidates(names, Optional.empty()).isEmpty());
    }

    private boolean hasLabelCell(Pattern cell) {
        List<String> values = sample.stream()
                .map(cell::matcher)
                .filter(Matcher::find)
                .map(found -> found.group(1))
                .toList();
        return values.size() > MOST * sample.size() && areLabels(values);
    }

    /** Labels repeat. */
    private boolean areLabels(List<String> values) {
        int distinct = Set.copyOf(values).size();
        return distinct < values.size() && distinct <= Math.max(3, values.size() / 10);
    }

    private boolean most(Predicate<String> test) {
        return sample.stream().filter(test).count() > MOST * sample.size();
    }
}
