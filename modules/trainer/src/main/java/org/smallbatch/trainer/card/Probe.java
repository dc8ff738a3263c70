package org.smallbatch.trainer.card;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.smallbatch.base.Draws;
import org.smallbatch.data.Examples;
import org.smallbatch.data.Task;
import org.smallbatch.data.batch.Sampler;
import org.smallbatch.model.Dropout;
import org.smallbatch.model.Network;
import org.smallbatch.model.Parameters;
import org.smallbatch.model.Rule;
import org.smallbatch.model.Update;
import org.smallbatch.model.engine.Query;
import org.smallbatch.model.engine.Slot;
import org.smallbatch.model.engine.State;
import org.smallbatch.model.engine.Work;
import org.smallbatch.model.engine.Workload;

/** A trial of a few steps, on generated weights and examples. */
record Probe(String name, Workload workload, double learningRate, Dropout dropout) {
    /** Momentum and carried state act from the second, and the third's loss shows what they did. */
    private static final int STEPS = 3;

    private static final int SCORED_SENTENCES = 3;
    private static final double WEIGHT_BOUND = 0.15;

    private static final Draws WEIGHTS = new Draws(1);
    private static final Draws WORDS = new Draws(2);
    private static final Draws ORDER = new Draws(3);

    State start() {
        Network network = workload.network();
        Parameters parameters = Parameters.zeros(network);
        int padding = network.pads() ? network.embeddingSize() : 0;
        for (int i = padding; i < parameters.values().length; i++) {
            parameters.values()[i] = (float) (WEIGHT_BOUND * (2 * WEIGHTS.uniform(i) - 1));
        }
        return State.atRest(parameters);
    }

    Work work(Slot slot) {
        // At half the longest row on average, these fill a language model's windows too.
        Examples train = examples(3 * STEPS * workload.batchSize());
        Sampler batches = isStream()
                ? Sampler.streams(train, workload.batchSize(), workload.longestRow())
                : Sampler.shuffle(train, workload.batchSize(), ORDER);
        return new Work(slot, batches, step -> learningRate, dropout, 0, STEPS);
    }

    Query query(Slot slot, float[] carried, boolean withProbabilities) {
        return new Query(slot, examples(SCORED_SENTENCES), carried, withProbabilities);
    }

    /** The first sentence has the longest length. Padding is among the words. */
    private Examples examples(int sentences) {
        Network network = workload.network();
        int[][] tokens = new int[sentences][];
        int[][] labels = new int[sentences][];
        for (int i = 0; i < sentences; i++) {
            Draws draws = WORDS.at(i);
            int length = i == 0 ? workload.longestRow() : 1 + draws.below(0, workload.longestRow());
            tokens[i] = below(network.vocabulary(), length, draws.at(1));
            labels[i] = below(network.outputs(), network.task() == Task.CLASSIFICATION ? 1 : length, draws.at(2));
        }
        return Examples.of(network.task(), tokens, labels);
    }

    private static int[] below(int bound, int count, Draws draws) {
        return IntStream.range(0, count).map(i -> draws.below(i, bound)).toArray();
    }

    private boolean isStream() {
        return workload.network().task() == Task.LANGUAGE_MODELLING;
    }

    /** Such as "cnn at batch size 4 with clipping, dropout". */
    String description() {
        Update update = workload.update();
        List<String> features = new ArrayList<>();
        if (update.clips()) {
            features.add("clipping");
        }
        if (update.movesEveryWeight()) {
            features.add(
                    update.rule() instanceof Rule.Sgd
                            ? "momentum and decay"
                            : update.rule() instanceof Rule.Adam ? "adam" : "adadelta");
        }
        if (update.freezeEmbeddings()) {
            features.add("frozen embeddings");
        }
        if (dropout.active()) {
            features.add("dropout");
        }
        return name + " at batch size " + workload.batchSize()
                + (features.isEmpty() ? "" : " with " + String.join(", ", features));
    }
}
