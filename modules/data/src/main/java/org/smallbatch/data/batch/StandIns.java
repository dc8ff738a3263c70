package org.smallbatch.data.batch;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.smallbatch.base.Draws;
import org.smallbatch.data.Examples;

/**
 * Rare training words standing in for unknown ones, so that a network learns what to make of those.
 *
 * @param twice train, then train again with its rare words unknown. Engines read a batch from one array, which a card
 *     is sent once
 * @param rate the probability that a drawn sentence comes from the second copy
 */
public record StandIns(Examples twice, double rate) {
    /** The replacements [vocabulary] hold each id, or for a rare word the id that it has when unknown. */
    public static StandIns of(Examples train, int[] replacements, double rate) {
        int[] tokens = train.tokens();
        int[] labels = train.labels();
        int[] twiceTokens = Arrays.copyOf(tokens, 2 * tokens.length);
        for (int at = 0; at < tokens.length; at++) {
            twiceTokens[tokens.length + at] = replacements[tokens[at]];
        }
        int[] twiceLabels = Arrays.copyOf(labels, 2 * labels.length);
        System.arraycopy(labels, 0, twiceLabels, labels.length, labels.length);
        int[] offsets = IntStream.concat(
                        Arrays.stream(train.offsets()),
                        Arrays.stream(train.offsets()).skip(1).map(offset -> tokens.length + offset))
                .toArray();
        return new StandIns(new Examples(train.task(), twiceTokens, offsets, twiceLabels), rate);
    }

    public Sampler sampler(Sampler plain, int batchSize, Draws draws) {
        return new StandInSampler(plain, this, batchSize, draws);
    }
}
