package org.smallbatch.model.engine;

import org.smallbatch.data.Batch;
import org.smallbatch.model.Dropout;

/** A slot that takes its own steps, one at a time. An engine that has these gets its device from {@link SoloDevice}. */
public interface Learner extends Slot {

    /** Updates the weights, and returns the batch's loss before the update. */
    double step(Batch batch, double learningRate, Dropout dropout, long step);

    Outputs evaluate(Query query);

    /** As {@link Device#useCores}. */
    default void useCores(int cores) {}

    /** As {@link Progress#lentSeconds}, since the last call. */
    default double takeLentSeconds() {
        return 0;
    }
}
