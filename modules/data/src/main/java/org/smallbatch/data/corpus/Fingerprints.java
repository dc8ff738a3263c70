package org.smallbatch.data.corpus;

import java.text.Normalizer;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.smallbatch.base.Draws;

/** 64-bit hashes that tell equal texts without holding them. Splits rest on these, so the rules here never change. */
public final class Fingerprints {
    /** Of a blank text, which equals no other: there is nothing in it to memorise. */
    static final long NONE = 0;

    /** What each ASCII character adds to a text's hash, or 0. */
    private static final int[] ASCII = IntStream.range(0, 128)
            .map(character -> isVisible(character) && !isPunctuation(character) ? Character.toUpperCase(character) : 0)
            .toArray();

    private Fingerprints() {}

    /** Ignores letter case, character width, spaces and punctuation, unless the text is all punctuation. */
    static long ofText(String text) {
        long plain = ofAscii(text);
        if (plain != NONE) {
            return plain;
        }
        String folded = fold(text);
        long words = hash(folded, character -> isVisible(character) && !isPunctuation(character));
        return words != NONE ? words : hash(folded, Fingerprints::isVisible);
    }

    /** The same hash, with no Unicode tables; {@link #NONE} for other text. */
    private static long ofAscii(String text) {
        long hash = NONE;
        for (int at = 0; at < text.length(); at++) {
            if (text.charAt(at) >= ASCII.length) {
                return NONE;
            }
            int character = ASCII[text.charAt(at)];
            hash = character == 0 ? hash : Draws.mix(hash, character);
        }
        return hash;
    }

    /** Of a group's name, in which punctuation counts: 1-12 is not 11-2. Spreadsheets write 7 as 7.0. */
    static long ofName(String name) {
        String folded = fold(name);
        return hash(folded.endsWith(".0") ? folded.substring(0, folded.length() - 2) : folded, Fingerprints::isVisible);
    }

    public static long exact(String text) {
        return hash(text, character -> true);
    }

    private static String fold(String text) {
        // Upper case, because it makes one letter of the two small sigmas, and SS of the sharp s.
        return Normalizer.normalize(text, Normalizer.Form.NFKC).toUpperCase(Locale.ROOT);
    }

    private static long hash(String text, IntPredicate counts) {
        long hash = NONE;
        for (int at = 0; at < text.length(); ) {
            int character = text.codePointAt(at);
            at += Character.charCount(character);
            if (counts.test(character)) {
                hash = Draws.mix(hash, character);
            }
        }
        return hash;
    }

    private static boolean isVisible(int character) {
        boolean variationSelector = character >= 0xFE00 && character <= 0xFE0F;
        int type = Character.getType(character);
        return !variationSelector
                && !Character.isSpaceChar(character)
                && type != Character.CONTROL
                && type != Character.FORMAT;
    }

    /** Emoji are not punctuation. The accent that some corpora use as a quote is. */
    private static boolean isPunctuation(int character) {
        return switch (Character.getType(character)) {
            case Character.CONNECTOR_PUNCTUATION,
                    Character.DASH_PUNCTUATION,
                    Character.START_PUNCTUATION,
                    Character.END_PUNCTUATION,
                    Character.INITIAL_QUOTE_PUNCTUATION,
                    Character.FINAL_QUOTE_PUNCTUATION,
                    Character.OTHER_PUNCTUATION -> true;
            default -> character == '`';
        };
    }
}
