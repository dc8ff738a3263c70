package org.smallbatch.model.engine;

import java.util.List;

/**
 * A core, which holds one trial, or a card, which holds many. A slot's results depend on nothing but its own state and
 * work: not on its neighbours, on how its steps are divided among calls, or on saves and evaluations in between.
 *
 * <p>A device that fails throws {@link EngineUnavailableException}. It is then closed, which must not throw, and a sweep
 * opens another in its place.
 */
public interface Device extends AutoCloseable {

    /** Whether {@link #load} would succeed now. An empty device that says no will never hold this workload. */
    boolean hasRoomFor(Workload workload);

    /** Starts or resumes a trial. The state is copied. */
    Slot load(Workload workload, State state);

    /** How many cores the trial that is loaded may use from now on. It changes no result. */
    default void useCores(int cores) {}

    /** Runs each slot's steps. Losses that are not finite are reported, never thrown. */
    List<Progress> train(List<Work> work);

    /** Runs each slot's network with no dropout, and leaves its state alone. */
    List<Outputs> evaluate(List<Query> queries);

    @Override
    void close();
}
