package org.smallbatch.data.split;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.smallbatch.base.Draws;
import org.smallbatch.base.InputException;
import org.smallbatch.base.Phrases;
import org.smallbatch.base.Randomness.Purpose;
import org.smallbatch.data.Examples;
import org.smallbatch.data.Task;
import org.smallbatch.data.Vocabulary;
import org.smallbatch.data.corpus.Corpus;
import org.smallbatch.data.corpus.Fingerprints;
import org.smallbatch.data.corpus.LabelOrder;
import org.smallbatch.data.corpus.Split;
import org.smallbatch.data.split.Partition.Selection;
import org.smallbatch.data.vectors.WordVectors;

/** The steps from a corpus to one repeat's {@link Dataset}. */
final class DatasetBuilder {
    private final Corpus corpus;
    private final Preparation preparation;
    private final Task task;
    private final LabelOrder labelOrder;

    DatasetBuilder(Corpus corpus, Preparation preparation) {
        this.corpus = corpus;
        this.preparation = preparation;
        this.task = corpus.task();
        this.labelOrder = corpus.labelOrder();
    }

    Dataset build(Optional<WordVectors> vectors) {
        requireTwoLabels();
        Partition partition = Partition.of(corpus, preparation);
        Selection train = subsample(partition.train());
        // Perplexities over different vocabularies cannot be compared, so train_fraction leaves a language model's be.
        Selection known = task == Task.LANGUAGE_MODELLING ? partition.train() : train;
        VocabularyBuilder words = new VocabularyBuilder(corpus, known, vectors, preparation.unknownWords());
        Vocabulary vocabulary = words.vocabulary(partition.dev(), partition.test());
        int[] ids = corpus.words().stream().mapToInt(vocabulary::id).toArray();

        Examples trainExamples = examples(Split.TRAIN, train, ids);
        if (task == Task.LANGUAGE_MODELLING && preparation.unknownWords().minCount() > 1) {
            supplyUnknowns(trainExamples, vocabulary);
        }
        int labelCount = task == Task.LANGUAGE_MODELLING ? vocabulary.size() : labelOrder.outputs();
        corrupt(trainExamples, train, labelCount);
        Examples dev = examples(Split.DEV, partition.dev(), ids);
        Examples test = examples(Split.TEST, partition.test(), ids);
        List<String> answers = task == Task.LANGUAGE_MODELLING ? vocabulary.words() : labelOrder.names();
        return new Dataset(
                vocabulary,
                labelOrder.names(),
                labelOrder.outputs(),
                trainExamples,
                words.standIns(vocabulary, trainExamples),
                dev,
                test,
                corpus.ownFiles() ? corpus.testSeenInTrain() : new BitSet(),
                Draws.mix(fingerprint(partition.dev(), dev, answers), fingerprint(partition.test(), test, answers)));
    }

    /** Labels count by name, since their numbers depend on train. */
    private static long fingerprint(Selection selection, Examples examples, List<String> answers) {
        long hash = 0;
        for (int sentence : selection.sentences()) {
            hash = Draws.mix(hash, selection.split().texts()[sentence]);
        }
        for (int label : examples.labels()) {
            hash = Draws.mix(hash, Fingerprints.exact(answers.get(label)));
        }
        return hash;
    }

    private void requireTwoLabels() {
        int[] labels = corpus.train().labels();
        if (labels.length > 0 && Arrays.stream(labels).allMatch(label -> label == labels[0])) {
            throw new InputException(
                    "train has a single class, " + Phrases.quote(corpus.labels().get(labels[0]))
                            + ", so there is nothing to learn; check the file and `label_column`");
        }
    }

    /** The start of one random order, so that a smaller share is part of a larger. */
    private Selection subsample(Selection train) {
        int kept = (int) Math.round(preparation.trainFraction() * train.size());
        if (kept == 0 && train.size() > 0) {
            throw new InputException("train_fraction=" + preparation.trainFraction() + " leaves train empty: it has "
                    + Phrases.count(train.size(), "sentence"));
        }
        int[] order = new int[train.size()];
        preparation.randomness().of(Purpose.SUBSAMPLE).permute(order);
        Selection sample = new Selection(
                train.split(),
                Arrays.stream(order, 0, kept)
                        .map(place -> train.sentences()[place])
                        .toArray());
        return task == Task.LANGUAGE_MODELLING ? sample.inFileOrder() : sample;
    }

    /** Copies the sentences, with each corpus word replaced by its entry in {@code ids}. */
    private Examples examples(String name, Selection selection, int[] ids) {
        Split split = selection.split();
        int[] sentences = selection.sentences();
        int[] offsets = new int[sentences.length + 1];
        for (int i = 0; i < sentences.length; i++) {
            offsets[i + 1] = offsets[i] + split.offsets()[sentences[i] + 1] - split.offsets()[sentences[i]];
        }
        int length = offsets[sentences.length];
        if (length <= (task == Task.LANGUAGE_MODELLING ? 1 : 0)) {
            throw new InputException(
                    "the " + name + " split is empty: it has " + Phrases.count(sentences.length, "sentence")
                            + " and no words; give more data, or check `tokenizer`");
        }
        int[] tokens = gather(split.tokens(), selection, offsets);
        Arrays.setAll(tokens, at -> ids[tokens[at]]);
        return switch (task) {
            case CLASSIFICATION ->
                new Examples(
                        task,
                        tokens,
                        offsets,
                        Arrays.stream(sentences)
                                .map(sentence -> labelOrder.ids()[split.labels()[sentence]])
                                .toArray());
            case TAGGING ->
                new Examples(
                        task,
                        tokens,
                        offsets,
                        Arrays.stream(gather(split.labels(), selection, offsets))
                                .map(label -> labelOrder.ids()[label])
                                .toArray());
            case LANGUAGE_MODELLING -> {
                offsets[sentences.length]--; // the very last token is only a label
                yield new Examples(
                        task, Arrays.copyOf(tokens, length - 1), offsets, Arrays.copyOfRange(tokens, 1, length));
            }
        };
    }

    private static int[] gather(int[] perToken, Selection selection, int[] offsets) {
        int[] gathered = new int[offsets[selection.size()]];
        for (int i = 0; i < selection.size(); i++) {
            int from = selection.split().offsets()[selection.sentences()[i]];
            System.arraycopy(perToken, from, gathered, offsets[i], offsets[i + 1] - offsets[i]);
        }
        return gathered;
    }

    /**
     * Running text with no rare word would teach that nothing new ever comes. Each of its words was new once, so one use
     * of each becomes unknown, which is Witten and Bell's estimate.
     */
    private void supplyUnknowns(Examples train, Vocabulary vocabulary) {
        int[] tokens = train.tokens();
        int unknown = vocabulary.id(Vocabulary.UNKNOWN);
        int[] counts = Split.counts(tokens, vocabulary.size());
        if (counts[unknown] > 0) {
            return;
        }
        Draws draws = preparation.randomness().of(Purpose.STAND_INS);
        int[] usesToPass = new int[counts.length];
        Arrays.setAll(usesToPass, id -> draws.below(id, counts[id]));
        usesToPass[vocabulary.id(Vocabulary.END_OF_SENTENCE)] = -1;
        for (int at = 0; at < tokens.length; at++) {
            if (usesToPass[tokens[at]]-- == 0) {
                tokens[at] = unknown;
            }
        }
        System.arraycopy(tokens, 1, train.labels(), 0, tokens.length - 1);
    }

    /** Draws are keyed by the sentence's place in its file, so a label's fate does not depend on train_fraction. */
    private void corrupt(Examples train, Selection selection, int labelCount) {
        if (preparation.labelCorruption() == 0) {
            return;
        }
        Draws corruption = preparation.randomness().of(Purpose.CORRUPTION);
        int[] labels = train.labels();
        for (int i = 0; i < selection.size(); i++) {
            Draws draws = corruption.at(selection.sentences()[i]);
            int start = train.labelStart(i);
            for (int at = start; at < train.labelStart(i + 1); at++) {
                long index = 2L * (at - start);
                if (draws.uniform(index) < preparation.labelCorruption()) {
                    labels[at] = (labels[at] + 1 + draws.below(index + 1, labelCount - 1)) % labelCount;
                }
            }
        }
    }
}
