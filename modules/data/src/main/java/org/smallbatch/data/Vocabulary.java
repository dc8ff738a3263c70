package org.smallbatch.data;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.smallbatch.base.InputException;
import org.smallbatch.base.Phrases;

/**
 * The words that a network knows, by id. To classify or tag, 0 is padding and 1 is {@code <unk>}. Entries that stand
 * for many words have a space in their names, which keeps them apart from tokens.
 */
public final class Vocabulary {
    public static final String PADDING = "<pad>";
    public static final String UNKNOWN = "<unk>";
    public static final String END_OF_SENTENCE = "<eos>";

    private static final String DIGITS = "<unk digits>";
    private static final String UPPER_CASE = "<unk upper>";
    private static final String CAPITALISED = "<unk capitalised>";

    private final List<String> words;
    private final Map<String, Integer> ids = new HashMap<>();
    private final int unknown;
    private final BitSet unknowns = new BitSet();

    private Vocabulary(Task task, List<String> words) {
        this.words = List.copyOf(words);
        this.unknown = words.indexOf(UNKNOWN);
        if (task != Task.LANGUAGE_MODELLING) {
            ids.put(PADDING, unknown); // for a text that spells it out
        }
        for (int id = task == Task.LANGUAGE_MODELLING ? 0 : 1; id < words.size(); id++) {
            ids.putIfAbsent(words.get(id), id);
        }
        for (String name : List.of(UNKNOWN, DIGITS, UPPER_CASE, CAPITALISED)) {
            unknowns.set(ids.getOrDefault(name, unknown));
        }
    }

    /** The inverse of {@link #words()}: the list holds the special words too. */
    public static Vocabulary of(Task task, List<String> words) {
        int unknown = words.indexOf(UNKNOWN);
        if (task == Task.LANGUAGE_MODELLING ? unknown < 0 : unknown != 1) {
            throw new InputException("the vocabulary does not start with " + Phrases.list(specials(task)));
        }
        return new Vocabulary(task, words);
    }

    public static List<String> specials(Task task) {
        return task == Task.LANGUAGE_MODELLING ? List.of(UNKNOWN) : List.of(PADDING, UNKNOWN);
    }

    /** In an exported model, the entry that holds a pretrained vector for every spelling of a word in lower case. */
    public static String vectorEntry(String lowerCase) {
        return "<vector> " + lowerCase;
    }

    /** The entry for unknown words of this one's shape. */
    public static String shapeEntry(String word) {
        if (word.codePoints().anyMatch(Character::isDigit)) {
            return DIGITS;
        }
        if (word.codePoints().filter(Character::isUpperCase).count() > 1
                && word.codePoints().noneMatch(Character::isLowerCase)) {
            return UPPER_CASE;
        }
        return word.codePoints().limit(1).anyMatch(Character::isUpperCase) ? CAPITALISED : UNKNOWN;
    }

    public List<String> words() {
        return words;
    }

    public int size() {
        return words.size();
    }

    /** Whether the word has an entry as it is spelled. */
    public boolean contains(String word) {
        return ids.containsKey(word);
    }

    /** The word's own entry, or else its vector's, or else {@link #unknownId}. */
    public int id(String word) {
        return Optional.ofNullable(ids.get(word))
                .or(() -> Optional.ofNullable(ids.get(vectorEntry(word.toLowerCase(Locale.ROOT)))))
                .orElseGet(() -> unknownId(word));
    }

    /** What the word would be if it were not here: the entry of its shape, if there is one, or else {@code <unk>}. */
    public int unknownId(String word) {
        return ids.getOrDefault(shapeEntry(word), unknown);
    }

    /** Whether the id stands for words that are not here. */
    public boolean isUnknown(int id) {
        return unknowns.get(id);
    }
}
