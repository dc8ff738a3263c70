package org.smallbatch.trainer.trial;

import java.util.Arrays;
import org.smallbatch.base.Draws;
import org.smallbatch.base.Randomness.Purpose;
import org.smallbatch.data.Batch;
import org.smallbatch.data.Examples;
import org.smallbatch.data.Task;
import org.smallbatch.model.Dropout;
import org.smallbatch.model.Network;
import org.smallbatch.model.Parameters;
import org.smallbatch.model.Update;
import org.smallbatch.model.engine.Device;
import org.smallbatch.model.engine.Slot;
import org.smallbatch.model.engine.State;
import org.smallbatch.model.engine.Workload;
import org.smallbatch.trainer.plan.Cost;
import org.smallbatch.trainer.result.Outcome;

/**
 * The training loss round given weights, with no dropout: its gradient noise and its sharpness. An example is a sentence
 * or, for a language model, one window read from a zero state. docs/experiments.md gives the definitions.
 */
final class NoiseAndSharpness {
    private static final int MAX_GROUPS = 256;
    private static final int SHARPNESS_SENTENCES = 512;
    private static final int SHARPNESS_WINDOWS = 32;
    private static final int MAX_ITERATIONS = 50;
    private static final double TOLERANCE = 1e-3;
    /** Long enough to rise above float32 rounding and single switches of a max, short enough to stay quadratic. */
    private static final double PROBE_LENGTH = 0.01;

    private final Device device;
    private final Workload workload;
    private final Examples train;
    private final Draws draws;
    private final int population;

    NoiseAndSharpness(TrialSetup setup, Device device) {
        this.device = device;
        this.workload = workload(setup.workload());
        this.train = setup.data().train();
        this.draws = setup.draws(Purpose.DIAGNOSTICS);
        this.population = train.task() == Task.LANGUAGE_MODELLING
                ? Math.min(MAX_GROUPS, train.tokens().length / workload.longestRow())
                : Math.min(Cost.SCORED_TRAIN_SENTENCES, train.sentences());
    }

    /** The same for every batch size, so that they are measured alike. */
    static Workload workload(Workload trained) {
        Update plain =
                Update.sgd(0, 0, Double.POSITIVE_INFINITY, trained.update().freezeEmbeddings());
        int rows = trained.network().task() == Task.LANGUAGE_MODELLING ? SHARPNESS_WINDOWS : SHARPNESS_SENTENCES;
        return new Workload(trained.network(), plain, rows, trained.longestRow());
    }

    Outcome.Diagnostics measure(Parameters weights) {
        return new Outcome.Diagnostics(noiseScale(weights), sharpness(weights));
    }

    /** The spread of the means of disjoint random groups estimates that of single examples, and is it for groups of one. */
    private double noiseScale(Parameters weights) {
        int size = (population + MAX_GROUPS - 1) / MAX_GROUPS;
        int groups = population / size;
        double[] mean = new double[weights.values().length];
        double spread = 0;
        try (Slot slot = device.load(workload, State.atRest(weights))) {
            for (int group = 0; group < groups; group++) {
                float[] gradient = gradient(slot, batch(group * size, size));
                double share = 1.0 / (group + 1);
                for (int i = 0; i < mean.length; i++) {
                    double gap = gradient[i] - mean[i];
                    mean[i] += gap * share;
                    spread += gap * (gradient[i] - mean[i]);
                }
            }
        }
        double examples = (double) groups * size;
        double trace = size * spread / (groups - 1) * (examples - 1) / examples;
        double squaredMean = dot(mean, mean);
        return squaredMean == 0 ? Double.NaN : trace / squaredMean;
    }

    private double sharpness(Parameters weights) {
        Batch sample = batch(0, Math.min(population, workload.batchSize()));
        double dominant = powerIteration(weights, sample, 0);
        return dominant >= 0 ? dominant : powerIteration(weights, sample, -dominant);
    }

    /** The Hessian's eigenvalue that is largest in size once {@code shift} is added to all. */
    private double powerIteration(Parameters weights, Batch sample, double shift) {
        double[] direction = new double[weights.values().length];
        Arrays.setAll(direction, i -> draws.uniform(i) - 0.5);
        double eigenvalue = Double.NaN;
        for (int iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
            double length = Math.sqrt(dot(direction, direction));
            if (length == 0) {
                return 0;
            }
            Arrays.setAll(direction, i -> direction[i] / length);
            float[] ahead = gradientAt(weights, direction, PROBE_LENGTH, sample);
            float[] behind = gradientAt(weights, direction, -PROBE_LENGTH, sample);
            double previous = eigenvalue;
            eigenvalue = 0;
            for (int i = 0; i < direction.length; i++) {
                double product = ((double) ahead[i] - behind[i]) / (2 * PROBE_LENGTH);
                eigenvalue += direction[i] * product;
                direction[i] = product + shift * direction[i];
            }
            if (Math.abs(eigenvalue - previous) <= TOLERANCE * Math.abs(eigenvalue)) {
                break;
            }
        }
        return eigenvalue;
    }

    private float[] gradientAt(Parameters weights, double[] direction, double distance, Batch sample) {
        float[] moved = weights.values().clone();
        Network network = weights.network();
        // The padding's vector is no weight: it stays zero.
        for (int i = network.pads() ? network.embeddingSize() : 0; i < moved.length; i++) {
            moved[i] = (float) (moved[i] + distance * direction[i]);
        }
        try (Slot slot = device.load(workload, State.atRest(new Parameters(network, moved)))) {
            return gradient(slot, sample);
        }
    }

    private static float[] gradient(Slot slot, Batch batch) {
        return slot.gradient(batch, Dropout.NONE, 0).values().values();
    }

    /** Sentences are in a random order already; windows are spread evenly over the text. */
    private Batch batch(int first, int size) {
        Batch batch = new Batch(train, size);
        for (int example = first; example < first + size; example++) {
            if (train.task() == Task.LANGUAGE_MODELLING) {
                batch.addWindow(example * (train.tokens().length / population), workload.longestRow());
            } else {
                batch.addSentence(example);
            }
        }
        return batch;
    }

    private static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }
}
