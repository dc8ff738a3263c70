package org.smallbatch.data.split;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.smallbatch.data.Examples;
import org.smallbatch.data.Task;
import org.smallbatch.data.Vocabulary;
import org.smallbatch.data.batch.StandIns;
import org.smallbatch.data.corpus.Corpus;
import org.smallbatch.data.corpus.Split;
import org.smallbatch.data.split.Partition.Selection;
import org.smallbatch.data.vectors.WordVectors;

/** Decides which of a corpus's words a repeat knows, and which of those stand in for unknown ones. */
final class VocabularyBuilder {
    private final List<String> words;
    private final Task task;
    private final UnknownWords rule;
    private final Optional<WordVectors> vectors;
    private final boolean ownTestFile;

    /** [corpus words] in train. */
    private final int[] counts;

    /** The words in more than one text of train. The copies of a text are one text. */
    private final BitSet widespread = new BitSet();

    VocabularyBuilder(Corpus corpus, Selection train, Optional<WordVectors> vectors, UnknownWords rule) {
        this.words = corpus.words();
        this.task = corpus.task();
        this.rule = rule;
        this.vectors = vectors;
        this.ownTestFile = corpus.ownFiles() && corpus.hasTest();
        this.counts = new int[words.size()];
        long[] firstText = new long[words.size()];
        Split split = train.split();
        for (int sentence : train.sentences()) {
            long text = split.texts()[sentence];
            for (int at = split.offsets()[sentence]; at < split.offsets()[sentence + 1]; at++) {
                int word = split.tokens()[at];
                if (counts[word]++ == 0) {
                    firstText[word] = text;
                } else if (firstText[word] != text) {
                    widespread.set(word);
                }
            }
        }
    }

    /**
     * The words of dev and test are there only for their vectors. A row's first weights follow from its place, so those
     * that only the user's test file brings come last, where they move no other.
     */
    Vocabulary vocabulary(Selection dev, Selection test) {
        BitSet inDev = wordsOf(dev);
        BitSet inTest = wordsOf(test);
        List<String> specials = Vocabulary.specials(task);
        List<String> entries = new ArrayList<>(specials);
        entries.addAll(shapes());
        List<String> last = new ArrayList<>();
        for (int word = 0; word < words.size(); word++) {
            if (specials.contains(words.get(word))) {
                continue;
            }
            if (isCommon(word) || ((counts[word] > 0 || inDev.get(word)) && hasVectorAnyway(word))) {
                entries.add(words.get(word));
            } else if (inTest.get(word) && hasVectorAnyway(word)) {
                (ownTestFile ? last : entries).add(words.get(word));
            }
        }
        entries.addAll(last);
        return Vocabulary.of(task, entries);
    }

    /** Only shapes that train will teach: another's row would stay as random as it started. */
    private List<String> shapes() {
        if (task != Task.TAGGING) {
            return List.of();
        }
        return IntStream.range(0, words.size())
                .filter(word -> counts[word] > 0 && (isCommon(word) ? standsIn(word) : !hasVectorAnyway(word)))
                .mapToObj(word -> Vocabulary.shapeEntry(words.get(word)))
                .filter(Predicate.not(Vocabulary.UNKNOWN::equals))
                .distinct()
                .sorted()
                .toList();
    }

    Optional<StandIns> standIns(Vocabulary vocabulary, Examples train) {
        int[] rare = IntStream.range(0, words.size())
                .filter(word -> isCommon(word) && standsIn(word))
                .toArray();
        if (rare.length == 0) {
            return Optional.empty();
        }
        int[] replacements = IntStream.range(0, vocabulary.size()).toArray();
        for (int word : rare) {
            replacements[vocabulary.id(words.get(word))] = vocabulary.unknownId(words.get(word));
        }
        return Optional.of(StandIns.of(train, replacements, rule.rate()));
    }

    private boolean isCommon(int word) {
        return counts[word] >= rule.minCount()
                || (task == Task.LANGUAGE_MODELLING && words.get(word).equals(Vocabulary.END_OF_SENTENCE));
    }

    /** A word with a vector is never unknown, so it is no likeness of those that are. */
    private boolean standsIn(int word) {
        return rule.rate() > 0 && !widespread.get(word) && !hasVectorAnyway(word);
    }

    /** A language model's vocabulary is also what it predicts, so it comes from train alone. */
    private boolean hasVectorAnyway(int word) {
        return task != Task.LANGUAGE_MODELLING
                && vectors.isPresent()
                && vectors.get().keeps(words.get(word));
    }

    private static BitSet wordsOf(Selection selection) {
        Split split = selection.split();
        BitSet words = new BitSet();
        for (int sentence : selection.sentences()) {
            for (int at = split.offsets()[sentence]; at < split.offsets()[sentence + 1]; at++) {
                words.set(split.tokens()[at]);
            }
        }
        return words;
    }
}
