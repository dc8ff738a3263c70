package org.smallbatch.data.text;

import java.io.Serializable;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import org.smallbatch.data.Task;
import org.smallbatch.data.Vocabulary;

/** How raw text becomes tokens, in training and in prediction alike. */
public record TextRules(Task task, Tokenizer tokenizer, OptionalInt maxLength) implements Serializable {

    /** What the network reads. */
    public List<String> tokens(String raw) {
        return tokensOf(split(raw));
    }

    /** Every word of a text, however many. */
    public List<String> split(String raw) {
        return tokenizer.split(raw);
    }

    /** The tokens of a text that is already split: cut, with a tagger's digits as 0, and a language model's end. */
    public List<String> tokensOf(List<String> words) {
        List<String> tokens = cutAndClose(words);
        if (task == Task.TAGGING) {
            tokens.replaceAll(TextRules::zeroDigits);
        } else if (tokenizer == Tokenizer.KIM || (tokenizer == Tokenizer.WORDS && task == Task.CLASSIFICATION)) {
            tokens.replaceAll(word -> word.toLowerCase(Locale.ROOT));
        }
        return tokens;
    }

    private List<String> cutAndClose(List<String> words) {
        List<String> kept = new ArrayList<>(words.subList(0, Math.min(words.size(), maxLength.orElse(words.size()))));
        if (task == Task.LANGUAGE_MODELLING) {
            kept.add(Vocabulary.END_OF_SENTENCE);
        }
        return kept;
    }

    static String zeroDigits(String word) {
        char[] characters = Normalizer.normalize(word, Normalizer.Form.NFC).toCharArray();
        for (int i = 0; i < characters.length; i++) {
            if (Character.isDigit(characters[i])) {
                characters[i] = '0';
            }
        }
        return new String(characters);
    }

    private Object writeReplace() {
        return new Serialized(task, tokenizer, maxLength.stream().toArray());
    }

    /** Stands in on the way to a cluster, since OptionalInt cannot be serialized. */
    private record Serialized(Task task, Tokenizer tokenizer, int[] maxLength) implements Serializable {
        private Object readResolve() {
            return new TextRules(task, tokenizer, Arrays.stream(maxLength).findAny());
        }
    }
}
