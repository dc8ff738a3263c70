package org.smallbatch.data.read;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.smallbatch.base.InputException;
import org.smallbatch.base.Phrases;
import org.smallbatch.data.text.Spaces;

/** Finds the text, the label or the group among named columns: the one that the user names, or else by the usual names. */
@SuppressWarnings("ImmutableEnumChecker") // the sets come from Set.copyOf
enum Columns {
    TEXT(
            "text_column",
            "text sentence review tweet content document message comment body phrase utterance reviewtext commenttext"
                    + " tweettext",
            "question sms post input description headline title"),
    LABEL(
            "label_column",
            "label labels class target sentiment category polarity",
            "intent emotion topic tag y rating stars"),
    GROUP("group_column", "", "");

    final String setting;
    private final Set<String> usual;

    /** Names that count only where no column has a usual one: a title beside a text is not the text. */
    private final Set<String> lastResort;

    Columns(String setting, String usual, String lastResort) {
        this.setting = setting;
        this.usual = Set.copyOf(Spaces.split(usual));
        this.lastResort = Set.copyOf(Spaces.split(lastResort));
    }

    /** The columns whose name fits. */
    List<Integer> candidates(List<String> names, Optional<String> given) {
        if (given.isPresent()) {
            return names.contains(given.get())
                    ? IntStream.range(0, names.size())
                            .filter(i -> names.get(i).equals(given.get()))
                            .boxed()
                            .toList()
                    : named(names, Set.of(plain(given.get())));
        }
        List<Integer> found = named(names, usual);
        return found.isEmpty() ? named(names, lastResort) : found;
    }

    /** The one column that fits; otherwise the refusal lists the columns. {@code where} names the file and line. */
    int choose(List<String> names, Optional<String> given, String where) {
        List<Integer> found = candidates(names, given);
        if (found.size() == 1) {
            return found.get(0);
        }
        Optional<Integer> byNumber = given.flatMap(number -> numbered(number, names.size()));
        if (byNumber.isPresent()) {
            return byNumber.get();
        }
        String what = Phrases.name(this);
        String problem = !found.isEmpty()
                ? "more than one column could be the " + what
                : given.map(name -> "no column is named " + Phrases.quote(name))
                        .orElse("no column has a usual name for the " + what);
        throw new InputException(where + ": " + problem + ". The columns are " + Phrases.list(names) + "; set `"
                + setting + "` to a name or a number"
                + (this == LABEL && found.isEmpty() ? ". " + Sink.UNLABELLED_ADVICE : ""));
    }

    /** As {@link #choose}, but in a file with no header, for which the list is empty, only a number will do. */
    int given(String given, List<String> header, int width, String where) {
        if (!header.isEmpty()) {
            return choose(header, Optional.of(given), where);
        }
        return numbered(given, width)
                .orElseThrow(() -> new InputException(where + ": the columns have no names, so `" + setting
                        + "` must be a number from 1 to " + width + ", not " + Phrases.quote(given)));
    }

    /** Classes that never share a split could not be learnt. */
    static InputException groupIsLabel(String where) {
        return new InputException(where + ": `group_column` is the label's column, so each class would be missing"
                + " from train when it is tested; name a column such as an author or a product");
    }

    /** The index of a column given by its number, counted from 1. */
    static Optional<Integer> numbered(String given, int width) {
        return Optional.of(given)
                .filter(number -> number.matches("[1-9][0-9]{0,5}"))
                .map(number -> Integer.parseInt(number) - 1)
                .filter(index -> index < width);
    }

    private static List<Integer> named(List<String> names, Set<String> wanted) {
        return IntStream.range(0, names.size())
                .filter(i -> wanted.contains(plain(names.get(i))))
                .boxed()
                .toList();
    }

    /** So that "Review Text", "review_text" and "reviewText" are one name. */
    static String plain(String name) {
        String folded = Normalizer.normalize(name, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
        return String.join("", Spaces.split(folded.replace('_', ' ')));
    }
}
