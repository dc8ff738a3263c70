package org.smallbatch.engine.dl4j;

import java.util.List;
import java.util.Random;
import org.smallbatch.base.Draws;
import org.smallbatch.data.Batches;
import org.smallbatch.data.Examples;
import org.smallbatch.data.Task;
import org.smallbatch.data.batch.Sampler;
import org.smallbatch.model.Dropout;
import org.smallbatch.model.Network;
import org.smallbatch.model.Parameters;
import org.smallbatch.model.Update;
import org.smallbatch.model.engine.Device;
import org.smallbatch.model.engine.Engines;
import org.smallbatch.model.engine.Query;
import org.smallbatch.model.engine.Slot;
import org.smallbatch.model.engine.State;
import org.smallbatch.model.engine.Work;
import org.smallbatch.model.engine.Workload;

/** A network with random weights, and examples to train it on. */
record Sample(Network network, Examples examples) {
    static final int WINDOW = 5;

    /** Random sentences of unequal lengths. */
    static Sample of(Network network) {
        var random = new Random(1);
        int[] lengths = {4, 1, 7, 2, 3};
        int[][] tokens = new int[lengths.length][];
        int[][] labels = new int[lengths.length][];
        for (int i = 0; i < lengths.length; i++) {
            int labelCount = network.task() == Task.CLASSIFICATION ? 1 : lengths[i];
            tokens[i] = random.ints(lengths[i], 1, network.vocabulary()).toArray();
            labels[i] = random.ints(labelCount, 0, network.outputs()).toArray();
        }
        return new Sample(network, Examples.of(network.task(), tokens, labels));
    }

    Parameters parameters() {
        var random = new Random(2);
        Parameters parameters = Parameters.zeros(network);
        for (int i = isStream() ? 0 : network.embeddingSize(); i < parameters.values().length; i++) {
            parameters.values()[i] = random.nextFloat(-0.3f, 0.3f);
        }
        return parameters;
    }

    Workload workload(Update update, int batchSize) {
        return new Workload(network, update, batchSize, isStream() ? WINDOW : examples.longest());
    }

    /** Each step's loss. */
    double[] train(String engine, Update update, int batchSize, double learningRate, Dropout dropout, int steps) {
        Batches batches = isStream()
                ? Sampler.streams(examples, batchSize, WINDOW)
                : Sampler.random(examples, batchSize, new Draws(3));
        try (Device device = Engines.named(engine).open(0)) {
            Slot slot = device.load(workload(update, batchSize), State.atRest(parameters()));
            return device.train(List.of(new Work(slot, batches, step -> learningRate, dropout, 0, steps)))
                    .get(0)
                    .losses();
        }
    }

    /** [labels, outputs] before any training. */
    float[] probabilities(String engine) {
        try (Device device = Engines.named(engine).open(0)) {
            Slot slot = device.load(workload(Update.PLAIN, 1), State.atRest(parameters()));
            return device.evaluate(List.of(new Query(slot, examples, new float[0], true)))
                    .get(0)
                    .probabilities();
        }
    }

    private boolean isStream() {
        return network.task() == Task.LANGUAGE_MODELLING;
    }
}
