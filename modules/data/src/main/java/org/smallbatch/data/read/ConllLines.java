package org.smallbatch.data.read;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.smallbatch.base.InputException;
import org.smallbatch.base.Phrases;
import org.smallbatch.data.Limits;
import org.smallbatch.data.score.Tags;
import org.smallbatch.data.table.Rows;
import org.smallbatch.data.text.Origin;
import org.smallbatch.data.text.Spaces;
import org.smallbatch.data.text.TextLines;

/** The sentences of a file with a token on each line, without document markers and comments. */
final class ConllLines {
    /** Far past the limit on sentences, which applies after {@code max_length}. */
    static final int MOST_LINES = 20 * Limits.SENTENCE;

    static final String DOCUMENT_MARK = "-DOCSTART-";

    /** The columns of CoNLL-U. */
    static final List<String> UNIVERSAL = Spaces.split("ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC");

    private static final Pattern UNIVERSAL_LINE = Pattern.compile("\\d+([-.]\\d+)?(\\t[^\\t]+){9}");
    private static final Pattern NEW_DOCUMENT = Pattern.compile("# ?newdoc\\b");

    private final TextLines lines;
    private List<String> header = List.of();
    private int width;
    private boolean marksSpans;
    private int marks;
    private int document;

    /** A token's line and its columns. An {@code indented} line that is a column short has no word. */
    record Token(long line, List<String> columns, boolean indented) {
        /** A column counted from the end, where 1 is the last. */
        String fromEnd(int place) {
            return columns.get(columns.size() - place);
        }
    }

    ConllLines(TextLines lines) {
        this.lines = lines;
    }

    /** The next sentence; empty after the last. */
    List<Token> next() {
        List<Token> sentence = new ArrayList<>();
        for (String line = lines.next(); line != null; line = lines.next()) {
            List<String> columns = columns(line);
            boolean mark = isDocumentMark(columns, sentence.isEmpty());
            if (mark) {
                marks++;
            }
            if (columns.isEmpty() || mark || columns.get(0).equals("-X-")) {
                if (!sentence.isEmpty()) {
                    break;
                }
            } else if (width == 0 && isHeader(columns)) {
                header = columns;
            } else if (!(sentence.isEmpty() && isComment(columns) && !isTaggedHash(columns)) && !isRange(columns)) {
                if (width == 0
                        && header.isEmpty()
                        && UNIVERSAL_LINE.matcher(line).matches()) {
                    header = UNIVERSAL;
                }
                width = columns.size();
                marksSpans = marksSpans || Tags.marksSpan(columns.get(width - 1));
                document = marks;
                sentence.add(new Token(lines.number(), columns, Spaces.isSpace(line.charAt(0))));
            }
            if (sentence.size() > MOST_LINES) {
                throw endless(lines.origin(), sentence.get(0).line());
            }
        }
        return sentence;
    }

    static InputException endless(Origin origin, long line) {
        return origin.fault(
                line,
                "the sentence is past the limit of " + Phrases.count(Limits.SENTENCE, "token")
                        + "; a blank line must end each sentence");
    }

    /** The names of the columns, once a sentence is read; empty if the file has no header, as most have not. */
    List<String> header() {
        return header;
    }

    /** How many document marks stand above the sentence that was read last. */
    int document() {
        return document;
    }

    private static boolean isDocumentMark(List<String> columns, boolean betweenSentences) {
        return !columns.isEmpty()
                && (columns.get(0).equals(DOCUMENT_MARK)
                        || (betweenSentences
                                && isComment(columns)
                                && NEW_DOCUMENT
                                        .matcher(String.join(" ", columns))
                                        .lookingAt()));
    }

    /** CoNLL-U's 1-2 stands above the words of a contraction, and its 1.1 is a word left unsaid. Neither has a head. */
    private static boolean isRange(List<String> columns) {
        return columns.size() == UNIVERSAL.size()
                && columns.get(0).matches("\\d+[-.]\\d+")
                && columns.get(UNIVERSAL.indexOf("HEAD")).equals("_");
    }

    /** Where tags are not those of spans, only the number of columns tells a hashtag from a comment. */
    private boolean isTaggedHash(List<String> columns) {
        return !marksSpans && columns.size() == width && !columns.contains("=") && !header.equals(UNIVERSAL);
    }

    static boolean isHeader(List<String> columns) {
        return columns.size() > 1
                && !columns.get(0).equals("#")
                && wordColumn(columns).isPresent()
                // Among parts of speech, the first token may be "Text".
                && columns.stream().noneMatch(column -> Tags.marksSpan(column) || isPartOfSpeech(column));
    }

    private static boolean isPartOfSpeech(String column) {
        return column.matches("(?!ID|BIO|IOB|NE|XPOS|TEXT|LEMMA|CHUNK)[A-Z$]{1,5}")
                && !Columns.isWord(column)
                && Columns.LABEL.candidates(List.of(column), Optional.empty()).isEmpty();
    }

    static OptionalInt wordColumn(List<String> header) {
        return IntStream.range(0, header.size())
                .filter(column -> Columns.isWord(header.get(column))
                        || Rows.plain(header.get(column)).equals("text"))
                .findFirst();
    }

    /** Without the quotes that R puts round every column. */
    static List<String> columns(String line) {
        List<String> columns = written(line);
        boolean quoted = line.startsWith("\"")
                && columns.size() > 1
                && columns.stream()
                        .allMatch(column -> column.length() > 1 && column.startsWith("\"") && column.endsWith("\""));
        return quoted
                ? columns.stream()
                        .map(column -> column.substring(1, column.length() - 1).replace("\"\"", "\""))
                        .toList()
                : columns;
    }

    /** Where tabs part the columns, the word may hold spaces, or be one. */
    private static List<String> written(String line) {
        int tab = line.indexOf('\t');
        if (tab <= 0 || Spaces.strip(line.substring(tab)).isEmpty()) {
            return Spaces.split(line);
        }
        if (Character.isDigit(line.charAt(0)) && UNIVERSAL_LINE.matcher(line).matches()) {
            return List.of(line.split("\t"));
        }
        List<String> columns = Spaces.split(line.substring(tab));
        columns.add(0, Spaces.strip(line.substring(0, tab)));
        return columns;
    }

    /** A {@code #} that has a tag is a token, but {@code # id = 7} is a comment. */
    static boolean isComment(List<String> columns) {
        return columns.get(0).startsWith("#")
                && (columns.indexOf("=") > 1 || columns.stream().skip(1).noneMatch(Tags::marksSpan));
    }
}
