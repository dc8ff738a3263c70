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

    /** Its numbers by name, as checkpoints and Spark hold them. */
    public Map<String, float[]> arrays() {
        Map<String, float[]> arrays = new LinkedHashMap<>();
        arrays.put(WEIGHTS, state.parameters().values());
        state.moments().forEach((moment, values) -> arrays.put(Phrases.name(moment), values));
        arrays.put(CARRIED, state.carried());
        arrays.put(SELECTED, selected.values());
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
        if (weights == null
                || carried == null
                || selected == null
                || !left.isEmpty()
                || weights.length != network.layout().length()) {
            return Optional.empty();
        }
        var state = new State(new Parameters(network, weights), moments, carried);
        return Optional.of(new Snapshot(history, state, new Parameters(network, selected)));
    }

    public static long bytes(Workload workload) {
        return (2L + workload.update().rule().moments().size())
                * Float.BYTES
                * workload.network().layout().length();
    }
}
