package org.smallbatch.model.engine;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.smallbatch.base.InputException;
import org.smallbatch.data.Task;
import org.smallbatch.model.Network;

/**
 * Does a network's arithmetic and nothing else. Found with {@link java.util.ServiceLoader}: an implementation must
 * construct without touching its native libraries or modules, so that their absence costs one engine only.
 */
public interface Engine {

    /** The value of the {@code engine} setting. */
    String name();

    /**
     * Starts the engine and says where it runs.
     *
     * @throws EngineUnavailableException if it cannot run on this machine
     */
    Hardware hardware();

    /** What the workload needs and this engine lacks, as a phrase such as "pooling over time". Starts nothing. */
    default Optional<String> lacks(Workload workload) {
        return Optional.empty();
    }

    /**
     * A user's own network, from a configuration in this engine's format.
     *
     * @throws InputException if it does not fit the task, saying what was expected
     */
    default Network readNetwork(String configuration, Task task, int vocabulary, int outputs) {
        throw new InputException("engine " + name() + " reads no network_file");
    }

    /** An upper estimate of the host memory, heap and native, that a loaded workload takes. Allocates nothing. */
    long hostBytes(Workload workload);

    /** How many weights a step spends time on even if they have no gradient. */
    default long movedWeights(Workload workload) {
        return workload.update().movesEveryWeight()
                ? workload.network().layout().length()
                : 0;
    }

    /** How many trials keep one device busy. With fewer, part of a card is idle. */
    default int parallelTrials() {
        return 1;
    }

    /** Opens a card by its index in {@link Hardware#cards()} or, with no cards, a core. One thread then uses it. */
    Device open(int card);

    /** Measures one core's peak rate of fused multiply-adds, each counted as two operations. Takes a second or two. */
    default OptionalDouble peakGflops() {
        return OptionalDouble.empty();
    }

    /**
     * Where an engine runs.
     *
     * @param description for the record of a trial, such as the vector width or the backend's version
     * @param cards their names; empty when each device is one core of the processor
     * @param warnings sentences that the user should read before a run
     */
    record Hardware(String description, List<String> cards, List<String> warnings) {}
}
