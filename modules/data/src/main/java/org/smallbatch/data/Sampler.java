package org.smallbatch.data;

import org.smallbatch.base.Draws;

/** A way to draw batches from train. An example is a sentence or, for language modelling, a predicted token. */
public sealed interface Sampler extends Batches permits RandomSampler, PassSampler, StandInSampler {

    /** Distinct sentences, drawn afresh each step. */
    static Sampler random(Examples train, int batchSize, Draws draws) {
        return new RandomSampler(train, batchSize, draws);
    }

    /** One pass in a new order each epoch; the last batch of a pass may be short. */
    static Sampler shuffle(Examples train, int batchSize, Draws draws) {
        return new ShuffleSampler(train, batchSize, draws);
    }

    /** Contiguous streams read in order, {@code window} tokens a step. Fewer than one token a stream is left over. */
    static Sampler streams(Examples train, int streams, int window) {
        return new StreamSampler(train, streams, window);
    }

    long examplesPerEpoch();

    /** The examples in the first {@code steps} steps. */
    long examplesIn(long steps);

    /** The fewest steps that hold this many examples. */
    long stepsFor(long examples);
}
