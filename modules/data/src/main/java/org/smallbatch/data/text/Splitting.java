package org.smallbatch.data.text;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.smallbatch.data.Examples;
import org.smallbatch.data.Vocabulary;

/**
 * Splits raw text as a tagger's training data was split: at Unicode's word boundaries, but for that data's habits.
 *
 * @param whole the training words that hold a boundary or an apostrophe, such as {@code U.S.} and {@code n't}
 * @param joints the marks that the data keeps within words, between a letter {@code a}, a digit {@code 0} or the start
 *     {@code ^}, as in {@code a-a} and {@code ^#a}
 * @param links whether a link is one token
 * @param initials whether letters such as {@code A.G.} keep their last full stop
 * @param characters whether each Chinese or Japanese character is a token
 */
public record Splitting(Set<String> whole, Set<String> joints, boolean links, boolean initials, boolean characters) {
    static final char START = '^';
    static final Pattern INITIALS = Pattern.compile("(\\p{L}\\.){2,9}");

    /** Bounds the search for a known word, which would otherwise be quadratic in text with no spaces. */
    private static final int MOST_PIECES = 12;

    private static final int LONGEST_CLITIC = 8;
    private static final String AFTER_LINK = ".,;:!?)]}>\"'”’";

    /** Sorts, so that a model's file is the same every time. */
    public Splitting {
        whole = new TreeSet<>(whole);
        joints = new TreeSet<>(joints);
    }

    public static Splitting learn(Examples train, Vocabulary vocabulary) {
        return new SplittingHabits(train, vocabulary).splitting();
    }

    public List<Token> split(String text) {
        List<Token> pieces = WordBoundaries.of(text);
        List<Token> tokens = new ArrayList<>();
        for (int first = 0; first < pieces.size(); ) {
            int last = Math.max(endOfLink(text, pieces, first), endOfJoints(pieces, first));
            last = Math.max(last, endOfKnownWord(text, pieces, first));
            add(text, pieces.get(first).start(), pieces.get(last).end(), tokens);
            first = last + 1;
        }
        return tokens;
    }

    private int endOfLink(String text, List<Token> pieces, int first) {
        int last = first;
        if (links && text.startsWith("://", pieces.get(first).end())) {
            while (touchesNext(pieces, last)) {
                last++;
            }
            while (last > first && AFTER_LINK.contains(pieces.get(last).text())) {
                last--;
            }
        }
        return last;
    }

    private int endOfJoints(List<Token> pieces, int first) {
        int last = first;
        if (!touchesNext(pieces, first - 1) && joins(START, pieces, first)) {
            last++;
        }
        while (touchesNext(pieces, last) && joins(kind(pieces.get(last).text()), pieces, last + 1)) {
            last += 2;
        }
        return last;
    }

    private boolean joins(char before, List<Token> pieces, int mark) {
        return touchesNext(pieces, mark)
                && joints.contains(joint(
                        before, pieces.get(mark).text(), pieces.get(mark + 1).text()));
    }

    private int endOfKnownWord(String text, List<Token> pieces, int first) {
        int longest = first;
        for (int last = first + 1; last < first + MOST_PIECES && touchesNext(pieces, last - 1); last++) {
            // "1." numbers a list, but not at the end of the text.
            boolean closesText = last == pieces.size() - 1
                    && kind(pieces.get(last - 1).text()) == '0'
                    && pieces.get(last).text().equals(".");
            String word =
                    text.substring(pieces.get(first).start(), pieces.get(last).end());
            if (!closesText
                    && (isWhole(word) || (initials && INITIALS.matcher(word).matches()))) {
                longest = last;
            }
        }
        return longest;
    }

    private static boolean touchesNext(List<Token> pieces, int at) {
        return at >= 0
                && at + 1 < pieces.size()
                && pieces.get(at).end() == pieces.get(at + 1).start();
    }

    /** Adds a word, in parts where the data cuts finer than Unicode does. */
    private void add(String text, int start, int end, List<Token> tokens) {
        String word = text.substring(start, end);
        if (characters && isUnspaced(word)) {
            for (int at = start; at < end; at = text.offsetByCodePoints(at, 1)) {
                tokens.add(token(text, at, text.offsetByCodePoints(at, 1)));
            }
            return;
        }
        int cut = start + cliticCut(word);
        if (cut > start) {
            tokens.add(token(text, start, cut));
        }
        tokens.add(token(text, cut, end));
    }

    /** Where a known ending such as {@code n't} starts, or a known opening such as {@code l'} ends; else 0. */
    private int cliticCut(String word) {
        String straight = straighten(word);
        int apostrophe = straight.lastIndexOf('\'');
        if (apostrophe < 1 || apostrophe == word.length() - 1 || isWhole(word)) {
            return 0;
        }
        for (int cut = Math.max(1, word.length() - LONGEST_CLITIC); cut <= apostrophe; cut++) {
            if (isWhole(word.substring(cut))) {
                return cut;
            }
        }
        int opening = straight.indexOf('\'') + 1;
        return isWhole(word.substring(0, opening)) ? opening : 0;
    }

    /** An apostrophe is spelled as the data spells it. */
    private Token token(String text, int start, int end) {
        String word = Normalizer.normalize(text.substring(start, end), Normalizer.Form.NFC);
        return new Token(
                isWhole(word) && !whole.contains(TextRules.zeroDigits(word)) ? straighten(word) : word, start, end);
    }

    private boolean isWhole(String word) {
        String token = TextRules.zeroDigits(word);
        return whole.contains(token) || whole.contains(straighten(token));
    }

    static String straighten(String word) {
        return word.replace('’', '\'');
    }

    static String joint(char before, String mark, String after) {
        return before + mark + kind(after);
    }

    /** {@code a} for a word, {@code 0} for a number, and a space for a mark. */
    static char kind(String piece) {
        int first = piece.codePointAt(0);
        return Character.isLetter(first) ? 'a' : Character.isDigit(first) ? '0' : ' ';
    }

    static boolean isUnspaced(String word) {
        return switch (Character.UnicodeScript.of(word.codePointAt(0))) {
            case HAN, HIRAGANA, KATAKANA -> true;
            default -> false;
        };
    }
}
