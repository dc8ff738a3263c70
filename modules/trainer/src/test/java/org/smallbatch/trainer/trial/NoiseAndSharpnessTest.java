package org.smallbatch.trainer.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.hipparchus.linear.EigenDecompositionSymmetric;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.RealVector;
import org.hipparchus.stat.StatUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.smallbatch.data.Batch;
import org.smallbatch.data.Examples;
import org.smallbatch.data.Task;
import org.smallbatch.model.Dropout;
import org.smallbatch.model.Parameters;
import org.smallbatch.model.engine.Device;
import org.smallbatch.model.engine.Engines;
import org.smallbatch.model.engine.State;
import org.smallbatch.trainer.Samples;
import org.smallbatch.trainer.result.Outcome;

/** Holds the diagnostics against every example's gradient and the whole Hessian, on models of under 200 weights. */
class NoiseAndSharpnessTest {
    private static TrialSetup tiny(String model) {
        return Samples.setup(
                model,
                "embedding_size=2 epochs=3 "
                        + switch (model) {
                            case "cnn" -> "filters=3 filter_widths=[1,2]";
                            case "lstm" -> "hidden_size=2 layers=1 train_fraction=0.3";
                            default -> "hidden_size=2";
                        });
    }

    private static float[] gradient(TrialSetup setup, Parameters weights, List<Integer> examples) {
        Examples train = setup.data().train();
        Batch batch = new Batch(train, examples.size());
        for (int example : examples) {
            if (train.task() == Task.LANGUAGE_MODELLING) {
                batch.addWindow(
                        example * (train.tokens().length / examples(setup).size()), 7);
            } else {
                batch.addSentence(example);
            }
        }
        try (Device device = Engines.named("simd").open(0)) {
            return device.load(NoiseAndSharpness.workload(setup.workload()), State.atRest(weights))
                    .gradient(batch, Dropout.NONE, 0)
                    .values()
                    .values();
        }
    }

    private static List<Integer> examples(TrialSetup setup) {
        Examples train = setup.data().train();
        return IntStream.range(
                        0, train.task() == Task.LANGUAGE_MODELLING ? train.tokens().length / 7 : train.sentences())
                .boxed()
                .toList();
    }

    private static double directNoiseScale(TrialSetup setup, Parameters weights) {
        List<float[]> gradients = examples(setup).stream()
                .map(example -> gradient(setup, weights, List.of(example)))
                .toList();
        double trace = 0;
        double squaredMean = 0;
        for (int weight = 0; weight < weights.values().length; weight++) {
            int i = weight;
            double[] values =
                    gradients.stream().mapToDouble(gradient -> gradient[i]).toArray();
            trace += StatUtils.populationVariance(values);
            squaredMean += Math.pow(StatUtils.mean(values), 2);
        }
        return trace / squaredMean;
    }

    private static RealVector slope(TrialSetup setup, Parameters weights, int weight, float step) {
        float[] moved = weights.values().clone();
        moved[weight] += step;
        float[] here = gradient(setup, weights, examples(setup));
        float[] there = gradient(setup, new Parameters(weights.network(), moved), examples(setup));
        return MatrixUtils.createRealVector(IntStream.range(0, here.length)
                .mapToDouble(i -> (there[i] - here[i]) / step)
                .toArray());
    }

    private static double directSharpness(TrialSetup setup, Parameters weights) {
        int size = weights.values().length;
        RealMatrix hessian = MatrixUtils.createRealMatrix(size, size);
        for (int column = weights.network().pads() ? 2 : 0; column < size; column++) {
            RealVector ahead = slope(setup, weights, column, 3e-4f);
            RealVector behind = slope(setup, weights, column, -3e-4f);
            // A step across a kink of the CNN adds the gradient's jump, which is no part of the Hessian.
            hessian.setColumnVector(column, ahead.getNorm() < behind.getNorm() ? ahead : behind);
        }
        return StatUtils.max(
                new EigenDecompositionSymmetric(hessian.add(hessian.transpose()).scalarMultiply(0.5)).getEigenvalues());
    }

    @ParameterizedTest
    @ValueSource(strings = {"cnn", "lstm", "bilstm"})
    void agreesWithDirectComputation(String model) {
        TrialSetup setup = tiny(model);
        Parameters weights;
        Outcome.Diagnostics measured;
        try (Device device = Engines.named("simd").open(0)) {
            weights = Cohort.runAlone(setup, device, Optional.empty()).model().orElseThrow();
            measured = new NoiseAndSharpness(setup, device).measure(weights);
        }

        assertThat(measured.noiseScale()).isCloseTo(directNoiseScale(setup, weights), withinPercentage(0.01));
        // The iteration stops at a change of 0.1%, and the CNN's probes cross some kinks.
        assertThat(measured.sharpness())
                .isCloseTo(directSharpness(setup, weights), withinPercentage(model.equals("cnn") ? 10 : 2));
    }

    @Test
    void groupsEstimateTheNoiseOfSingleExamples(@TempDir Path folder) throws IOException {
        List<String> rows = Files.readAllLines(Samples.FOLDER.resolve("reviews-train.tsv"));
        Path file = Files.writeString(
                folder.resolve("more.tsv"),
                rows.get(0) + "\n" + (String.join("\n", rows.subList(1, 114)) + "\n").repeat(10));
        TrialSetup setup = Samples.setup("cnn", "train_file=" + file);
        Parameters weights = setup.initialWeights();

        try (Device device = Engines.named("simd").open(0)) {
            // A variance from 254 groups is good to about a tenth.
            assertThat(new NoiseAndSharpness(setup, device).measure(weights).noiseScale())
                    .isCloseTo(directNoiseScale(setup, weights), withinPercentage(20));
        }
    }
}
