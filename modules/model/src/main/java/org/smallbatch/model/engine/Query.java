package org.smallbatch.model.engine;

import org.smallbatch.data.Examples;

/**
 * Examples to run through a slot's network. One that carries state reads them all as one stream. Any other reads each
 * sentence alone, so a language model is given its windows as sentences.
 *
 * @param carried where that stream starts: empty for zeros, or an earlier {@link Outputs#carried()}
 * @param withProbabilities whether to return every output's probability
 */
public record Query(Slot slot, Examples examples, float[] carried, boolean withProbabilities) {

    public static Query of(Slot slot, Examples examples) {
        return new Query(slot, examples, new float[0], false);
    }
}
