package org.smallbatch.data.read;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.smallbatch.base.Phrases;
import org.smallbatch.data.Limits;
import org.smallbatch.data.score.Span;
import org.smallbatch.data.text.Spaces;
import org.smallbatch.data.text.TextLines;

/** The sentences of a file with a token on each line, without document markers and comments. */
final class ConllLines {
    /** Far past the limit on sentences, which applies after {@code max_length}. */
    private static final int MOST_LINES = 20 * Limits.SENTENCE;

    private static final Set<String> WORD_NAMES = Set.of("word", "words", "token", "tokens", "form", "text");

    private static final Pattern NEW_DOCUMENT = Pattern.compile("# ?newdoc\\b");

    private final TextLines lines;
    private List<String> header = List.of();
    private boolean started;
    private int marks;
    private int document;

    /** A token's line and its columns. */
    record Token(long line, List<String> columns) {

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
            } else if (!started && isHeader(columns)) {
                header = columns;
            } else if (!(sentence.isEmpty() && isComment(columns))) {
                started = true;
                document = marks;
                sentence.add(new Token(lines.number(), columns));
            }
            if (sentence.size() > MOST_LINES) {
                throw lines.fault(
                        sentence.get(0).line(),
                        "the sentence is past the limit of " + Phrases.count(Limits.SENTENCE, "token")
                                + "; a blank line must end each sentence");
            }
        }
        return sentence;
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
                && (columns.get(0).equals("-DOCSTART-")
                        || (betweenSentences
                                && isComment(columns)
                                && NEW_DOCUMENT
                                        .matcher(String.join(" ", columns))
                                        .lookingAt()));
    }

    static boolean isHeader(List<String> columns) {
        return columns.size() > 1
                && !columns.get(0).equals("#")
                && wordColumn(columns).isPresent()
                && columns.stream().noneMatch(ConllLines::isTag);
    }

    static OptionalInt wordColumn(List<String> header) {
        return IntStream.range(0, header.size())
                .filter(column -> WORD_NAMES.contains(Columns.plain(header.get(column))))
                .findFirst();
    }

    /** Where tabs part the columns, the word may hold spaces, or be one. */
    static List<String> columns(String line) {
        int tab = line.indexOf('\t');
        if (tab <= 0 || Spaces.strip(line.substring(tab)).isEmpty()) {
            return Spaces.split(line);
        }
        List<String> columns = Spaces.split(line.substring(tab));
        columns.add(0, Spaces.strip(line.substring(0, tab)));
        return columns;
    }

    /** A {@code #} that has a tag is a token, but {@code # id = 7} is a comment. */
    static boolean isComment(List<String> columns) {
        return columns.get(0).startsWith("#")
                && (columns.indexOf("=") > 1 || columns.stream().skip(1).noneMatch(ConllLines::isTag));
    }

    /** The tag with its prefix in upper case; refuses anything that marks no spans. */
    String tag(Token token, String written) {
        String tag = tidy(written);
        if (!Span.isTag(tag)) {
            throw lines.fault(
                    token.line(),
                    Phrases.quote(written) + " is not a tag of IOB1, BIO or BIOES, such as O, B-PER or I-PER");
        }
        return tag;
    }

    static boolean isTag(String written) {
        return Span.isTag(tidy(written));
    }

    private static String tidy(String tag) {
        return !tag.isEmpty() && Character.isLowerCase(tag.charAt(0))
                ? Character.toUpperCase(tag.charAt(0)) + tag.substring(1)
                : tag;
    }
}
