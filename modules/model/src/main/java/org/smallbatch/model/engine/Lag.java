package org.smallbatch.model.engine;

import org.smallbatch.model.Network;
import org.smallbatch.model.Rule;
import org.smallbatch.model.Update;

/**
 * An embedding under SGD as an engine held it, with rows that had yet to take their latest steps of momentum and weight
 * decay. Its {@link State} holds what those steps give, so an engine may ignore this. One that takes them in closed form
 * needs it to go on bit for bit, since two short jumps round otherwise than one long one.
 *
 * @param rates of the latest steps
 * @param taken for each row, how many of those it has taken
 * @param weights [vocabulary, size]
 * @param velocities the same, or empty without momentum
 */
public record Lag(float[] rates, float[] taken, float[] weights, float[] velocities) {

    /** About how many floats it may take. */
    public static long length(Workload workload) {
        Network network = workload.network();
        Update update = workload.update();
        boolean lags = update.rule() instanceof Rule.Sgd
                && update.movesEveryWeight()
                && !update.freezeEmbeddings()
                && !network.softmax().tied();
        return lags ? (1L + update.rule().moments().size()) * network.vocabulary() * network.embeddingSize() : 0;
    }
}
