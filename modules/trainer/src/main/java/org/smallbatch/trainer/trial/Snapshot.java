package org.smallbatch.trainer.trial;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.smallbatch.base.Phrases;
import org.smallbatch.model.Network;
import org.smallbatch.model.Parameters;
import org.smallbatch.model.Rule.Moment;
import org.smallbatch.model.engine.Lag;
import org.smallbatch.model.engine.State;
import org.smallbatch.model.engine.Workload;

/**
 * All that a trial needs to go on, bit for bit.
 *
 * @param selected the weights of the evaluation selected so far; the initial ones before the first
 */
public record Snapshot(History history, State state, Parameters selected) {
    private static final String WEIGHTS = "weights";
    private static final String CARRIED = "carried";
    private static final String SELECTED = "selected";
    private static final String LAG_RATES = "lag_rates";
    private static final String LAG_TAKEN = "lag_taken";
    private static final String LAG_WEIGHTS = "lag_weights";
    private static final String LAG_VELOCITIES = "lag_velocities";

    /** Its numbers by name, as checkpoints and Spark hold them. */
    public Map<String, float[]> arrays() {
        Map<String, float[]> arrays = new LinkedHashMap<>();
        arrays.put(WEIGHTS, state.parameters().values());
        state.moments().forEach((moment, values) -> arrays.put(Phrases.name(moment), values));
        arrays.put(CARRIED, state.carried());
        arrays.put(SELECTED, selected.values());
        state.lag().ifPresent(lag -> {
            arrays.put(LAG_RATES, lag.rates());
            arrays.put(LAG_TAKEN, lag.taken());
            arrays.put(LAG_WEIGHTS, lag.weights());
            arrays.put(LAG_VELOCITIES, lag.velocities());
        });
        return arrays;
    }

    /** From {@link #arrays()}; empty if they are not this network's. */
    public static Optional<Snapshot> of(History history, Network network, Map<String, float[]> arrays) {
        Map<String, float[]> left = new HashMap<>(arrays);
        float[] weights = left.remove(WEIGHTS);
        float[] carried = left.remove(CARRIED);
        float[] selected = left.remove(SELECTED);
        Map<Moment, float[]> moments = new EnumMap<>(Moment.class);
        for (Moment moment : Moment.values()) {
            float[] values = left.remove(Phrases.name(moment));
            if (values != null && values.length > 0) {
                moments.put(moment, values);
            }
        }
        Optional<Lag> lag = removeLag(left);
        if (weights == null
                || carried == null
                || selected == null
                || !left.isEmpty()
                || weights.length != network.layout().length()) {
            return Optional.empty();
        }
        var state = new State(new Parameters(network, weights), moments, carried, lag);
        return Optional.of(new Snapshot(history, state, new Parameters(network, selected)));
    }

    private static Optional<Lag> removeLag(Map<String, float[]> arrays) {
        float[] rates = arrays.remove(LAG_RATES);
        float[] taken = arrays.remove(LAG_TAKEN);
        float[] weights = arrays.remove(LAG_WEIGHTS);
        float[] velocities = arrays.remove(LAG_VELOCITIES);
        return rates == null || taken == null || weights == null || velocities == null
                ? Optional.empty()
                : Optional.of(new Lag(rates, taken, weights, velocities));
    }

    public static long bytes(Workload workload) {
        long copies = 2L + workload.update().rule().moments().size();
        return Float.BYTES * (copies * workload.network().layout().length() + Lag.length(workload));
    }
}
