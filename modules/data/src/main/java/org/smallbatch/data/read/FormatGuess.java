package org.smallbatch.data.read;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.smallbatch.base.InputException;
import org.smallbatch.data.Format;
import org.smallbatch.data.Task;
import org.smallbatch.data.score.Tags;
import org.smallbatch.data.table.Rows;
import org.smallbatch.data.text.InputFiles;
import org.smallbatch.data.text.Spaces;
import org.smallbatch.data.text.TextLines;

/** The format of a file by its extension or, as {@code .txt} says nothing, by its first lines. */
final class FormatGuess {
    private static final int SAMPLE_LINES = 200;
    private static final int SAMPLE_CHARACTERS = 1 << 20;

    /** A few odd lines do not change the guess: the reader then names them. */
    static final double MOST = 0.75;

    private static final double ALMOST_ALL = 0.9;

    private static final Pattern JSON_START = Pattern.compile("\\[?\\s*\\{\\s*\"[^\"]*\"\\s*:");
    private static final Pattern SLASH_TAGGED = Pattern.compile("[^:]+/[^/]{1,12}");
    private static final Pattern TREE = Pattern.compile("\\([^\\s()]+ +(\\(.*|[^\\s()]+)\\)", Pattern.DOTALL);
    private static final Pattern NUMBER = Pattern.compile("[-+]?[0-9]{1,4}(\\.0)?");
    private static final Pattern SEPARATOR = Pattern.compile("[,;|\t]");
    private static final Pattern LAST_CELL = Pattern.compile("[,;|] ?\"?([-+\\p{L}\\p{N}_]{1,40})\"?$");
    private static final Pattern FIRST_CELL = Pattern.compile("^\"?([-+\\p{L}\\p{N}_]{1,40})\"?[,;|] ?[^\\s0-9]");
    private static final Set<String> USUAL_LABELS =
            Set.copyOf(Spaces.split("pos neg neu positive negative neutral spam ham true false subjective objective"));

    /** The first lines that are not blank, stripped. */
    private final List<String> sample = new ArrayList<>();

    private int blanks;

    private FormatGuess(Path file, Charset encoding) {
        try (TextLines lines = TextLines.open(file, encoding)) {
            long characters = 0;
            for (String line = lines.nextPiece(); line != null; line = lines.nextPiece()) {
                String stripped = Spaces.strip(line);
                if (!stripped.isEmpty()) {
                    sample.add(stripped);
                } else if (!sample.isEmpty()) {
                    blanks++;
                }
                characters += line.length();
                if (sample.size() == SAMPLE_LINES || characters > SAMPLE_CHARACTERS) {
                    break;
                }
            }
        }
    }

    /** Throws {@link OpenTask} where the lines could be labelled texts or running text, and the task does not say. */
    static Format of(Path file, Charset encoding, Optional<Task> task) {
        Optional<Format> named = Format.byExtension(file);
        if (isParquet(file)) {
            return Format.PARQUET;
        }
        if (named.filter(format -> format != Format.TSV).isPresent()) {
            return named.get();
        }
        FormatGuess guess = new FormatGuess(file, encoding);
        // Tagged tokens are often saved as .tsv.
        if (task.orElse(Task.TAGGING) == Task.TAGGING && guess.isConll(task.isPresent())) {
            return Format.CONLL;
        }
        if (named.isPresent()) {
            return Format.TSV;
        }
        if (task.equals(Optional.of(Task.LANGUAGE_MODELLING))) {
            return guess.isJson() ? Format.JSONL : Format.TEXT;
        }
        Format format = guess.byContent();
        if (format == Format.TEXT
                && guess.most(line -> Spaces.split(line).stream().allMatch(SLASH_TAGGED.asMatchPredicate()))) {
            throw new OpenTask(
                    file + " seems to hold words with their tags after a slash. To tag, save a word and its tag on each"
                            + " line, with a blank line after each sentence; for running text, set format=text");
        }
        return format == Format.TEXT ? byEdges(file, encoding, task) : format;
    }

    private static boolean isParquet(Path file) {
        try (BufferedInputStream in = new BufferedInputStream(InputFiles.open(file))) {
            return InputFiles.startsWith(in, 'P', 'A', 'R', '1', 0x15);
        } catch (IOException fault) {
            throw InputException.unreadable(file.toString(), fault);
        }
    }

    static List<Format> labelFormats(Path file, Charset encoding) {
        try (TextLines lines = TextLines.open(file, encoding)) {
            return EdgeWords.labelFormats(lines);
        }
    }

    private static Format byEdges(Path file, Charset encoding, Optional<Task> task) {
        List<Format> formats = labelFormats(file, encoding);
        if (formats.isEmpty()) {
            return Format.TEXT;
        }
        if (formats.size() == 1 && task.equals(Optional.of(Task.CLASSIFICATION))) {
            return formats.get(0);
        }
        throw new OpenTask(file + " could be labelled texts or running text: its lines "
                + (formats.contains(Format.LABEL_FIRST) ? "start" : "end")
                + " with few distinct words. If those are labels, set "
                + formats.stream().map(format -> "format=" + format.spelling()).collect(Collectors.joining(" or "))
                + "; if not, set format=text");
    }

    /** Whether its lines start with these labels, and not with numbers that belong to the texts. */
    static boolean startsWith(Set<String> labels, Path file, Charset encoding) {
        return new FormatGuess(file, encoding)
                .most(line -> line.contains(LineReaders.FASTTEXT_PREFIX)
                        || labels.contains(Spaces.split(line).get(0)));
    }

    static boolean isUsualLabel(String word) {
        return USUAL_LABELS.contains(word.toLowerCase(Locale.ROOT));
    }

    private boolean isJson() {
        return most(line -> line.startsWith("{") && line.endsWith("}") && line.contains("\""))
                || JSON_START
                        .matcher(sample.stream().limit(3).collect(Collectors.joining()))
                        .lookingAt();
    }

    private Format byContent() {
        if (isJson()) {
            return Format.JSONL;
        }
        if (most(line -> TREE.matcher(line).matches())) {
            return Format.TREES;
        }
        if (most(line -> line.contains(LineReaders.FASTTEXT_PREFIX))) {
            return Format.LABEL_FIRST;
        }

        if (most(line -> line.contains("\t"))) {
            return Format.TSV;
        }
        if (startsWithLabels()) {
            return Format.LABEL_FIRST;
        }
        return hasHeader() || hasLabelCell(LAST_CELL) || hasLabelCell(FIRST_CELL) ? Format.CSV : Format.TEXT;
    }

    /**
     * Most lines have one word first and a tag last. Tags of spans say so, though bare letters without an O are taken for
     * classes. Other tags must repeat, in sentences that blank lines part.
     */
    private boolean isConll(boolean asked) {
        List<List<String>> lines = sample.stream()
                .map(ConllLines::columns)
                .filter(columns -> !ConllLines.isComment(columns))
                .toList();
        if (lines.isEmpty()
                || (ConllLines.isHeader(lines.get(0)) && lines.get(0).stream().anyMatch(Columns::isSentenceNumber))) {
            return false;
        }
        int width = Rows.commonest(lines.stream().map(List::size));
        List<String> tags = lines.stream()
                .filter(columns -> !ConllLines.isHeader(columns))
                .map(columns ->
                        columns.size() > 1 && !columns.get(0).contains(" ") ? columns.get(columns.size() - 1) : "")
                .toList();
        if (tags.stream().filter(Tags::marksSpan).count() > MOST * tags.size()
                && tags.stream().anyMatch(tag -> Tags.tidy(tag).matches("O|[BIS]-.+"))) {
            return true;
        }
        boolean even = width > 1
                && lines.stream()
                                .filter(columns -> columns.size() == width
                                        && !columns.get(0).contains(" "))
                                .count()
                        > ALMOST_ALL * lines.size();
        boolean inSentences = blanks > 0 && 2 * blanks < lines.size() - 1;
        return even
                && inSentences
                && (asked || (blanks > 1 && 2 * Set.copyOf(tags).size() < tags.size()));
    }

    private boolean startsWithLabels() {
        List<String> first = firstWords();
        long usual = first.stream()
                .filter(word -> NUMBER.matcher(word).matches() || isUsualLabel(word))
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
