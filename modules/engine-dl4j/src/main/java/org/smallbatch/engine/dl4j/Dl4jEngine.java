package org.smallbatch.engine.dl4j;

import org.smallbatch.data.Task;
import org.smallbatch.model.Network;
import org.smallbatch.model.engine.Device;
import org.smallbatch.model.engine.Engine;
import org.smallbatch.model.engine.SoloDevice;
import org.smallbatch.model.engine.Workload;

/** Trains the networks in Deeplearning4j's layers. This class loads without ND4J. */
public final class Dl4jEngine implements Engine {
    /** ND4J's small buffers, which wait for the collector, and its caches of shapes. */
    private static final long FIXED_BYTES = 256L << 20;

    /** Weights, gradient, its sum over chunks, two moments, and the copies that a save makes. */
    private static final int COPIES_OF_WEIGHTS = 9;

    @Override
    public String name() {
        return "dl4j";
    }

    @Override
    public Hardware hardware() {
        return Backend.start();
    }

    @Override
    public Network readNetwork(String configuration, Task task, int vocabulary, int outputs) {
        Backend.start();
        return OwnLayers.network(configuration, task, vocabulary, outputs);
    }

    @Override
    public long hostBytes(Workload workload) {
        long weights = (long) COPIES_OF_WEIGHTS * workload.network().layout().length();
        long activations = Chunk.mostPlaces(workload) * Chunk.floatsPerPlace(workload);
        return FIXED_BYTES + Float.BYTES * (weights + activations);
    }

    @Override
    public Device open(int card) {
        Backend.start();
        return new SoloDevice((workload, state) -> {
            Backend.bindThisThread(card);
            return new Dl4jLearner(workload, state);
        });
    }
}
