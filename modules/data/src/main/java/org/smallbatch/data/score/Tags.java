package org.smallbatch.data.score;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.smallbatch.base.Phrases;

/** The ways in which people write the tags of spans. */
public final class Tags {
    private static final Pattern PREFIXED = Pattern.compile("(?i)([BIESLUM])[-_](.+)");
    private static final Pattern SUFFIXED = Pattern.compile("(.{2,})[-_]([BIESLUM])");

    private Tags() {}

    /** As {@link Span} reads it: b-PER, B_PER and PER-B are all B-PER. */
    public static String tidy(String written) {
        Matcher prefixed = PREFIXED.matcher(written);
        if (prefixed.matches()) {
            return prefixed.group(1).toUpperCase(Locale.ROOT) + "-" + prefixed.group(2);
        }
        Matcher suffixed = SUFFIXED.matcher(written);
        if (suffixed.matches()) {
            return suffixed.group(2) + "-" + suffixed.group(1);
        }
        return written.length() == 1 ? written.toUpperCase(Locale.ROOT) : written;
    }

    /** Whether it is O, or has a prefix of IOB1, BIO, BIOES, BILOU or BMES. */
    public static boolean marksSpan(String written) {
        return Span.isTag(tidy(written));
    }

    public static String notOfSpans(String written) {
        return Phrases.quote(written) + " is not a tag of IOB1, BIO or BIOES, such as O, B-PER or I-PER";
    }
}
