package org.smallbatch.engine.gpu;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.smallbatch.base.Draws;
import org.smallbatch.data.Batches;
import org.smallbatch.data.Examples;
import org.smallbatch.data.Task;
import org.smallbatch.data.batch.Sampler;
import org.smallbatch.model.Dropout;
import org.smallbatch.model.Network;
import org.smallbatch.model.Networks;
import org.smallbatch.model.Parameters;
import org.smallbatch.model.Rule;
import org.smallbatch.model.Update;
import org.smallbatch.model.engine.Device;
import org.smallbatch.model.engine.Engine;
import org.smallbatch.model.engine.Outputs;
import org.smallbatch.model.engine.Progress;
import org.smallbatch.model.engine.Query;
import org.smallbatch.model.engine.Slot;
import org.smallbatch.model.engine.State;
import org.smallbatch.model.engine.Work;
import org.smallbatch.model.engine.Workload;

/** A trial with generated weights and examples. */
record Sample(Workload workload, Examples examples, double learningRate, Dropout dropout) {
    static final Update CLIPPED = Update.sgd(0, 0, 0.25, false);
    static final Update ADAMW = new Update(new Rule.Adam(0.9, 0.99, 1e-2, true), 0.1, 1, false);
    static final Dropout DROPOUT = new Dropout(0.3, -7);

    static Sample of(
            Network network, Update update, int batchSize, int longestRow, double learningRate, Dropout dropout) {
        var workload = new Workload(network, update, batchSize, longestRow);
        return new Sample(workload, examples(network, 3 * batchSize + 4, longestRow), learningRate, dropout);
    }

    /** Small trials that differ in everything, and between them take every path of the kernel. */
    static List<Sample> mixed() {
        var cnn = Networks.cnn(40, 9, List.of(2, 3), 6, 3);
        var tagger = Networks.bilstmTagger(25, 6, 5, 4);
        var languageModel = Networks.lstm(140, 7, 35, 2);
        Sample pure = of(cnn, Update.PLAIN, 1, 8, 0.1, DROPOUT);
        return List.of(
                pure,
                new Sample(new Workload(cnn, CLIPPED, 5, 8), pure.examples(), 0.3, Dropout.NONE),
                of(
                        Networks.cnn(17, 3, List.of(4), 2, 2),
                        Update.sgd(0, 0, Double.POSITIVE_INFINITY, true),
                        400,
                        7,
                        0.2,
                        DROPOUT),
                of(tagger, Update.PLAIN, 1, 5, 0.05, Dropout.NONE),
                of(tagger, Update.sgd(0.9, 0.01, 1, false), 6, 4, 0.02, new Dropout(0.5, 11)),
                of(languageModel, CLIPPED, 2, 3, 2, DROPOUT),
                of(Networks.lstm(9, 4, 3, 1), Update.PLAIN, 35, 2, 1, Dropout.NONE),
                of(Networks.lstm(9, 4, 3, 1), CLIPPED, 1, 70, 1, DROPOUT),
                of(
                        Networks.bilstmClassifier(25, 6, 5, 3),
                        new Update(new Rule.Adadelta(0.9, 1e-2), 0, 1, false),
                        5,
                        4,
                        1,
                        DROPOUT),
                of(
                        Networks.transformer(Task.LANGUAGE_MODELLING, 11, 12, 9, 2, 2, 11)
                                .tied(),
                        ADAMW,
                        2,
                        5,
                        0.05,
                        DROPOUT),
                of(
                        Networks.transformer(Task.CLASSIFICATION, 11, 6, 5, 1, 3, 2),
                        Update.PLAIN,
                        4,
                        5,
                        0.1,
                        Dropout.NONE));
    }

    /** Sentences of every length from none to the longest, with token 0 among the words. */
    static Examples examples(Network network, int sentences, int longest) {
        var random = new Random(sentences);
        int[][] tokens = new int[sentences][];
        int[][] labels = new int[sentences][];
        for (int i = 0; i < sentences; i++) {
            int length = i == 0 ? longest : random.nextInt(longest + 1);
            tokens[i] = random.ints(length, 0, network.vocabulary()).toArray();
            labels[i] = random.ints(network.task() == Task.CLASSIFICATION ? 1 : length, 0, network.outputs())
                    .toArray();
        }
        return Examples.of(network.task(), tokens, labels);
    }

    State start() {
        Network network = workload.network();
        Parameters parameters = Parameters.zeros(network);
        var draws = new Draws(1);
        for (int i = network.pads() ? network.embeddingSize() : 0; i < parameters.values().length; i++) {
            parameters.values()[i] = (float) (0.3 * (draws.uniform(i) - 0.5));
        }
        return State.atRest(parameters);
    }

    Slot loadOn(Device device) {
        return device.load(workload, start());
    }

    Work work(Slot slot, long firstStep, int steps) {
        Batches batches = workload.network().task() == Task.LANGUAGE_MODELLING
                ? Sampler.streams(examples, workload.batchSize(), workload.longestRow())
                : Sampler.shuffle(examples, workload.batchSize(), new Draws(2));
        return new Work(slot, batches, step -> learningRate, dropout, firstStep, steps);
    }

    Query query(Slot slot) {
        return new Query(slot, examples.slice(0, 4), new float[0], true);
    }

    /** All that a trial shows of itself after some steps. */
    record Outcome(double[] losses, Outputs outputs, State state) {

        /** Its numbers in one list. Doubles in a list are equal only if their bits are. */
        List<Double> numbers() {
            List<Double> all = new ArrayList<>();
            Arrays.stream(losses).forEach(all::add);
            Arrays.stream(outputs.predicted()).asDoubleStream().forEach(all::add);
            for (float[] values : List.of(
                    outputs.losses(),
                    outputs.probabilities(),
                    outputs.carried(),
                    state.parameters().values(),
                    state.moments().getOrDefault(Rule.Moment.VELOCITY, new float[0]),
                    state.carried())) {
                IntStream.range(0, values.length).forEach(i -> all.add((double) values[i]));
            }
            return all;
        }
    }

    /** Loads the samples, trains them in one call and evaluates them in another. Their slots are closed afterwards. */
    static List<Outcome> runTogether(Device device, List<Sample> samples, int steps) {
        List<Slot> slots = samples.stream().map(sample -> sample.loadOn(device)).toList();
        List<Integer> all = IntStream.range(0, samples.size()).boxed().toList();
        List<Progress> progress = device.train(all.stream()
                .map(i -> samples.get(i).work(slots.get(i), 0, steps))
                .toList());
        List<Outputs> outputs = device.evaluate(
                all.stream().map(i -> samples.get(i).query(slots.get(i))).toList());
        List<Outcome> outcomes = all.stream()
                .map(i -> new Outcome(
                        progress.get(i).losses(), outputs.get(i), slots.get(i).save()))
                .toList();
        slots.forEach(Slot::close);
        return outcomes;
    }

    Outcome runAlone(Engine engine, int steps) {
        try (Device device = engine.open(0)) {
            return runTogether(device, List.of(this), steps).get(0);
        }
    }
}
