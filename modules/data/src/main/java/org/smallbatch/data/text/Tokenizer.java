package org.smallbatch.data.text;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.smallbatch.data.Vocabulary;

/** A way to cut a text into words. Accents are composed first, so that a word has one spelling on every system. */
public enum Tokenizer {
    /** Unicode's word boundaries: punctuation and emoji are tokens, and scripts with no spaces are segmented. */
    WORDS,
    /** The cleaning of Kim (2014) in lower case, keeping the letters and digits of every script. */
    KIM,
    /** Words as written, between white space. */
    WHITESPACE,
    /** Each character as written, spaces too. */
    CHARACTERS;

    private static final List<String> CLITICS = List.of("'s", "'ve", "n't", "'re", "'d", "'ll");
    private static final String PUNCTUATION = "(),!?";
    private static final int ZERO_WIDTH_NON_JOINER = 0x200C;

    List<String> split(String text) {
        String composed = Normalizer.normalize(text, Normalizer.Form.NFC);
        return switch (this) {
            case WORDS -> words(composed.replace('’', '\''));
            case KIM -> clean(composed.toLowerCase(Locale.ROOT).replace('’', '\''));
            case WHITESPACE -> Spaces.split(composed);
            case CHARACTERS ->
                composed.codePoints().mapToObj(Character::toString).toList();
        };
    }

    /** Text that marks its unknown words keeps the mark. */
    private static List<String> words(String text) {
        List<String> words = new ArrayList<>();
        for (String part : text.split(Vocabulary.UNKNOWN, -1)) {
            WordBoundaries.of(part).forEach(token -> words.add(token.text()));
            words.add(Vocabulary.UNKNOWN);
        }
        return words.subList(0, words.size() - 1);
    }

    private static List<String> clean(String text) {
        List<String> words = new ArrayList<>();
        int start = 0;
        int at = 0;
        while (at < text.length()) {
            int character = text.codePointAt(at);
            // Most characters are these, which neither end a word nor start a clitic.
            if (character >= 'a' && character <= 'z' && character != 'n') {
                at++;
                continue;
            }
            int next = at + Character.charCount(character);
            boolean inWord = isPartOfWord(character, at > start);
            if (!inWord || startsClitic(text, at)) {
                if (at > start) {
                    words.add(text.substring(start, at));
                }
                start = inWord ? at : next;
                if (PUNCTUATION.indexOf(character) >= 0) {
                    words.add(text.substring(at, next));
                }
            }
            at = next;
        }
        if (at > start) {
            words.add(text.substring(start));
        }
        return words;
    }

    private static boolean isPartOfWord(int character, boolean afterLetter) {
        if (Character.isLetterOrDigit(character) || character == '\'' || character == '`') {
            return true;
        }
        // Indic vowel signs are marks, not letters, and Persian spells words with the non-joiner.
        int type = Character.getType(character);
        return afterLetter
                && (type == Character.NON_SPACING_MARK
                        || type == Character.COMBINING_SPACING_MARK
                        || character == ZERO_WIDTH_NON_JOINER);
    }

    private static boolean startsClitic(String text, int at) {
        if (text.charAt(at) != '\'' && !text.startsWith("n'", at)) {
            return false;
        }
        for (String clitic : CLITICS) {
            if (text.startsWith(clitic, at)) {
                return true;
            }
        }
        return false;
    }
}
