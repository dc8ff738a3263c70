package org.smallbatch.data.text;

import java.util.ArrayList;
import java.util.List;

/** White space as a reader sees it: unlike {@link String#strip}, it takes in no-break spaces and control characters. */
public final class Spaces {
    private Spaces() {}

    public static boolean isSpace(char character) {
        return character <= ' '
                || (character > '~' && (Character.isSpaceChar(character) || Character.isISOControl(character)));
    }

    public static String strip(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isSpace(text.charAt(start))) {
            start++;
        }
        while (end > start && isSpace(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    public static List<String> split(String text) {
        List<String> words = new ArrayList<>();
        tokens(text).forEach(token -> words.add(token.text()));
        return words;
    }

    /** The words between white space, with their places. */
    public static List<Token> tokens(String text) {
        List<Token> tokens = new ArrayList<>();
        int start = 0;
        for (int at = 0; at <= text.length(); at++) {
            if (at == text.length() || isSpace(text.charAt(at))) {
                if (at > start) {
                    tokens.add(new Token(text.substring(start, at), start, at));
                }
                start = at + 1;
            }
        }
        return tokens;
    }
}
