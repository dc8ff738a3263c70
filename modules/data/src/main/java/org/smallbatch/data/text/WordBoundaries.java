package org.smallbatch.data.text;

import com.ibm.icu.text.BreakIterator;
import com.ibm.icu.util.ULocale;
import java.util.ArrayList;
import java.util.List;

/** Unicode's word boundaries. Only this class loads ICU, so data that is split otherwise never waits for it. */
public final class WordBoundaries {
    private static final ThreadLocal<BreakIterator> BREAKS =
            ThreadLocal.withInitial(() -> BreakIterator.getWordInstance(ULocale.ROOT));

    private WordBoundaries() {}

    /** Words, punctuation marks and emoji. */
    public static List<Token> of(String text) {
        BreakIterator breaks = BREAKS.get();
        breaks.setText(text);
        List<Token> tokens = new ArrayList<>();
        for (int from = breaks.first(), to = breaks.next(); to != BreakIterator.DONE; from = to, to = breaks.next()) {
            int start = from;
            int end = to;
            while (start < end && isInvisible(text.charAt(start))) {
                start++;
            }
            while (end > start && isInvisible(text.charAt(end - 1))) {
                end--;
            }
            if (start < end) {
                tokens.add(new Token(text.substring(start, end), start, end));
            }
        }
        return tokens;
    }

    /** Marks of direction and the like cling to a word, and would give it a second spelling. */
    private static boolean isInvisible(char character) {
        return Spaces.isSpace(character) || Character.getType(character) == Character.FORMAT;
    }
}
