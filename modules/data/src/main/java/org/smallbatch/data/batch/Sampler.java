package org.smallbatch.data.batch;

import org.smallbatch.base.Draws;
import org.smallbatch.data.Batch;
import org.smallbatch.data.Batches;
import org.smallbatch.data.Examples;

/** A way to draw batches from train. An example is a sentence or, for language modelling, a predicted token. */
public sealed interface Sampler extends Batches
        permits RandomSampler, RandomWindowSampler, PassSampler, StandInSampler {

    /** Distinct sentences, drawn afresh each step; all of them, if train has no more than a batch. */
    static Sampler random(Examples train, int batchSize, Draws draws) {
        return new RandomSampler(train, Math.min(batchSize, train.sentences()), draws);
    }

    /** One pass in a new order each epoch; the last batch of a pass may be short. */
    static Sampler shuffle(Examples train, int batchSize, Draws draws) {
        return new ShuffleSampler(train, train.sentences(), 1, batchSize, draws, Batch::addSentence);
    }

    /** Windows of running text at random offsets, for a network that carries no state. */
    static Sampler randomWindows(Examples train, int batchSize, int window, Draws draws) {
        return new RandomWindowSampler(train, batchSize, Math.min(window, train.tokens().length), draws);
    }

    /** As {@link #shuffle}, over disjoint windows of running text. Less than one window is left over. */
    static Sampler shuffledWindows(Examples train, int batchSize, int window, Draws draws) {
        int length = Math.min(window, train.tokens().length);
        return new ShuffleSampler(
                train,
                train.tokens().length / length,
                length,
                batchSize,
                draws,
                (batch, row) -> batch.addWindow(row * length, length));
    }

    /** Contiguous streams read in order, {@code window} tokens a step. Fewer than one token a stream is left over. */
    static Sampler streams(Examples train, int streams, int window) {
        return new StreamSampler(train, Math.min(streams, train.tokens().length), window);
    }

    long examplesPerEpoch();

    /** The examples in the first {@code steps} steps. */
    long examplesIn(long steps);

    /** The fewest steps that hold this many examples. */
    long stepsFor(long examples);
}
