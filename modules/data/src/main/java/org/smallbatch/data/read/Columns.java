package org.smallbatch.data.read;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.smallbatch.base.InputException;
import org.smallbatch.base.Phrases;
import org.smallbatch.data.table.Rows;
import org.smallbatch.data.text.Spaces;

/** Finds the text, the label or the group among named columns: the one that the user names, or else by the usual names. */
@SuppressWarnings("ImmutableEnumChecker") // the list and its sets are copies
enum Columns {
    TEXT(
            "text_column",
            "text sentence review tweet content document message comment body phrase utterance reviewtext commenttext"
                    + " tweettext",
            "question sms post input description headline title",
            Columns.WORD_NAMES),
    LABEL(
            "label_column",
            "label labels class target sentiment category polarity",
            "intent emotion topic tag y rating stars",
            "ner nertag nertags",
            "tags wordlabels entities spans ents",
            "upos",
            "pos postag postags"),
    GROUP("group_column");

    private static final String WORD_NAMES = "word words token tokens form";

    final String setting;
    /** Names count only where no column has one of a higher rank: a title beside a text is not the text. */
    private final List<Set<String>> ranks;

    Columns(String setting, String... ranks) {
        this.setting = setting;
        this.ranks =
                Stream.of(ranks).map(names -> Set.copyOf(Spaces.split(names))).toList();
    }

    /** The columns whose name fits. */
    List<Integer> candidates(List<String> names, Optional<String> given) {
        if (given.isPresent()) {
            return names.contains(given.get())
                    ? IntStream.range(0, names.size())
                            .filter(i -> names.get(i).equals(given.get()))
                            .boxed()
                            .toList()
                    : named(names, Set.of(Rows.plain(given.get())));
        }
        return ranks.stream()
                .map(rank -> named(names, rank))
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    static boolean isWord(String name) {
        return Spaces.split(WORD_NAMES).contains(Rows.plain(name));
    }

    /** Whether a column of this name may number the sentences of a table with a token a row. */
    static boolean isSentenceNumber(String name) {
        return Rows.plain(name).matches("sent(ence)?s?(#|id|idx|index|no|nr|num|number)?|sid");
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
        String message = where + ": " + problem + ". The columns are " + Phrases.list(names) + "; set `" + setting
                + "` to a name or a number";
        if (this == LABEL && found.isEmpty()) {
            throw given.isEmpty() ? unlabelled(message) : new InputException(message + ". " + Sink.UNLABELLED_ADVICE);
        }
        throw new InputException(message + (this == TEXT && given.isEmpty() ? ", or to several joined by +" : ""));
    }

    static OpenTask unlabelled(String finding) {
        return new OpenTask(finding + ". For running text, set task=language_modelling. " + Sink.UNLABELLED_ADVICE);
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
                .filter(i -> wanted.contains(Rows.plain(names.get(i))))
                .boxed()
                .toList();
    }
}
