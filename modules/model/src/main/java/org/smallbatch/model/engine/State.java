package org.smallbatch.model.engine;

import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import org.smallbatch.model.Network;
import org.smallbatch.model.Parameters;
import org.smallbatch.model.Rule;
import org.smallbatch.model.Rule.Moment;

/**
 * All that training changes.
 *
 * @param moments those of the update's rule, each laid out as the parameters; one that is absent is zeros
 * @param carried as {@link Network#carriedLength} lays it out for the batch size; empty for zeros
 */
public record State(Parameters parameters, Map<Moment, float[]> moments, float[] carried, Optional<Lag> lag) {

    public State(Parameters parameters, Map<Moment, float[]> moments, float[] carried) {
        this(parameters, moments, carried, Optional.empty());
    }

    public static State atRest(Parameters parameters) {
        return new State(parameters, Map.of(), new float[0]);
    }

    public State with(Optional<Lag> other) {
        return new State(parameters, moments, carried, other);
    }

    /** For an engine to fill in. */
    public static State zeros(Network network, Rule rule, float[] carried) {
        Map<Moment, float[]> moments = new EnumMap<>(Moment.class);
        rule.moments()
                .forEach(name -> moments.put(name, Parameters.zeros(network).values()));
        return new State(Parameters.zeros(network), moments, carried);
    }
}
