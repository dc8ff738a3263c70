package org.smallbatch.base;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The parts of messages: short whatever the input, and the same in every locale. */
public final class Phrases {
    private static final int LONGEST_QUOTE = 60;
    private static final int LONGEST_LIST = 20;

    private Phrases() {}

    public static String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    /** "1 line" or "2,000 lines". */
    public static String count(long number, String noun) {
        return number(number) + " " + noun + (number == 1 ? "" : "s");
    }

    /** A constant as users spell it. */
    public static String name(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** "a, b and c". */
    public static String listed(List<String> items) {
        int last = items.size() - 1;
        return last == 0 ? items.get(0) : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
    }

    /** A user's value in quotes, cut short and with no control characters. */
    public static String quote(String value) {
        String shown = value.length() > LONGEST_QUOTE ? value.substring(0, LONGEST_QUOTE) + "..." : value;
        return "'" + shown.replaceAll("\\p{Cc}", " ") + "'";
    }

    public static String list(Collection<String> values) {
        String first = values.stream().limit(LONGEST_LIST).map(Phrases::quote).collect(Collectors.joining(", "));
        return values.size() > LONGEST_LIST ? first + " and " + number(values.size() - LONGEST_LIST) + " more" : first;
    }

    /** In quotes, unless a shell would read it as it is. */
    public static String shellWord(String word) {
        return word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
