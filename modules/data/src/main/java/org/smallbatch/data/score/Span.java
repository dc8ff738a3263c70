package org.smallbatch.data.score;

import java.util.ArrayList;
import java.util.List;

/** Tokens {@code start} (inclusive) to {@code end} (exclusive) of a sentence, which name one thing of a type. */
public record Span(int start, int end, String type) {
    private static final String OPENERS = "BSU";
    private static final String CLOSERS = "ESLU";
    private static final String PREFIXES = "BIESLUM";

    /**
     * The spans of one sentence as conlleval finds them, under IOB1, BIO, BIOES, BILOU or BMES. A tag that cannot go on
     * from the one before opens a span, so no sequence of tags is ill-formed. With no prefix, a run of one type is a span.
     */
    public static List<Span> of(List<String> tags) {
        List<Span> spans = new ArrayList<>();
        int start = -1;
        String type = "";
        for (int at = 0; at < tags.size(); at++) {
            String tag = tags.get(at);
            boolean inside = !tag.equals("O");
            char prefix = hasPrefix(tag) ? tag.charAt(0) : 'I';
            if (start >= 0 && (!inside || OPENERS.indexOf(prefix) >= 0 || !type.equals(typeOf(tag)))) {
                spans.add(new Span(start, at, type));
                start = -1;
            }
            if (inside && start < 0) {
                start = at;
                type = typeOf(tag);
            }
            if (inside && CLOSERS.indexOf(prefix) >= 0) {
                spans.add(new Span(start, at + 1, type));
                start = -1;
            }
        }
        if (start >= 0) {
            spans.add(new Span(start, tags.size(), type));
        }
        return spans;
    }

    /** Whether this is {@code O}, or a prefix such as {@code B} with or without a type. */
    public static boolean isTag(String tag) {
        return tag.equals("O") || hasPrefix(tag);
    }

    /** What follows the prefix, if there is one; empty for O. */
    public static String typeOf(String tag) {
        return isTag(tag) ? tag.substring(Math.min(2, tag.length())) : tag;
    }

    private static boolean hasPrefix(String tag) {
        return !tag.isEmpty() && PREFIXES.indexOf(tag.charAt(0)) >= 0 && (tag.length() == 1 || tag.charAt(1) == '-');
    }
}
