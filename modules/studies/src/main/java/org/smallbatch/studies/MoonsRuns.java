package org.smallbatch.studies;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.smallbatch.base.Draws;
import org.smallbatch.theory.MoonsNetwork;
import org.smallbatch.theory.Stop;
import org.smallbatch.theory.TwoMoons;

/**
 * Trains the two-moons network many times at each batch size. The runs with one number share their data and initial
 * weights, so batch sizes can be compared in pairs.
 *
 * @param batchSizes smallest first
 * @param stops the decision boundaries are drawn at the first
 * @param runs how many for each batch size, on each {@link Data}
 */
public record MoonsRuns(
        int points,
        double noise,
        int width,
        double learningRate,
        List<Integer> batchSizes,
        List<Stop> stops,
        int runs,
        long seed) {
    /** The settings at which the fixed data set is the stored one. */
    private static final int STORED_POINTS = 200;

    private static final double STORED_NOISE = 0.35;

    /** Whether a run draws its own data. */
    enum Data {
        FRESH("new data each run"),
        FIXED("one data set");

        private final String label;

        Data(String label) {
            this.label = label;
        }

        String label() {
            return label;
        }
    }

    /** One network at one stop. */
    record Outcome(
            Data data,
            int run,
            int batchSize,
            Stop stop,
            MoonsNetwork network,
            double norm,
            double lipschitz,
            double loss,
            double accuracy) {}

    TwoMoons fixedData() {
        return points == STORED_POINTS && noise == STORED_NOISE
                ? Samples.storedMoons()
                : TwoMoons.generate(points, noise, new SplittableRandom(seed));
    }

    /** Uses every core. The outcomes and their order do not depend on how many there are. */
    List<Outcome> train() {
        TwoMoons fixed = fixedData();
        return IntStream.range(0, runs)
                .parallel()
                .mapToObj(run -> Arrays.stream(Data.values())
                        .flatMap(data -> train(data, run, fixed).stream())
                        .toList())
                .flatMap(List::stream)
                .toList();
    }

    private List<Outcome> train(Data data, int run, TwoMoons fixed) {
        Draws draws = new Draws(seed).at(run).at(data == Data.FRESH ? 0 : 1);
        var random = new SplittableRandom(draws.key());
        TwoMoons moons = data == Data.FRESH ? TwoMoons.generate(points, noise, random) : fixed;
        MoonsNetwork start = MoonsNetwork.random(width, random);
        List<Outcome> outcomes = new ArrayList<>();
        for (int batchSize : batchSizes) {
            var batches = new SplittableRandom(draws.at(batchSize).key());
            start.train(moons.train(), batchSize, learningRate, stops, batches)
                    .forEach((stop, network) -> outcomes.add(new Outcome(
                            data,
                            run,
                            batchSize,
                            stop,
                            network,
                            network.weightNorm(),
                            network.lipschitz(),
                            network.loss(moons.train()),
                            network.accuracy(moons.test()))));
        }
        return outcomes;
    }
}
