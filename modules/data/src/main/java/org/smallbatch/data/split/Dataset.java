package org.smallbatch.data.split;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.smallbatch.data.Examples;
import org.smallbatch.data.Vocabulary;
import org.smallbatch.data.batch.StandIns;
import org.smallbatch.data.corpus.Corpus;
import org.smallbatch.data.vectors.WordVectors;

/**
 * One repeat's data, ready for a network.
 *
 * @param labels class or tag names by index; empty for a language model, whose labels are words
 * @param outputs how many of the first labels a network chooses from; the rest are only in test
 * @param train in a random order, so that its first sentences are a fair sample; for a language model, in text order
 * @param standIns empty if no training word stands in for unknown ones
 * @param testSeenInTrain the sentences of {@code test}, by index, whose text is also in the user's train file; empty for
 *     benchmarks and folds. Nobody writes to it
 * @param heldOut a hash of what dev and test ask, texts and right answers, which a classifier's tokens do not change
 */
public record Dataset(
        Vocabulary vocabulary,
        List<String> labels,
        int outputs,
        Examples train,
        Optional<StandIns> standIns,
        Examples dev,
        Examples test,
        BitSet testSeenInTrain,
        long heldOut) {

    /** Folds, subsamples, numbers the words and corrupts the labels. Refuses data that leaves a split empty. */
    public static Dataset prepare(Corpus corpus, Optional<WordVectors> vectors, Preparation preparation) {
        return new DatasetBuilder(corpus, preparation).build(vectors);
    }
}
