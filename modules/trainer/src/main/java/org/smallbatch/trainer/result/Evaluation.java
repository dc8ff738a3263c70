package org.smallbatch.trainer.result;

import java.util.List;

/**
 * One point of a learning curve.
 *
 * @param examples trained on so far: sentences, or tokens for a language model
 * @param seconds in SGD steps so far
 * @param learningRate of the last step before it
 * @param trainLoss the mean loss of those steps, with dropout on
 * @param dev the trial's metric
 * @param devLoss the mean negative log probability of a label
 * @param distance from the initial weights
 */
public record Evaluation(
        long step,
        long examples,
        double epoch,
        double seconds,
        double learningRate,
        double trainLoss,
        double dev,
        double devLoss,
        double weightNorm,
        double distance) {
    /** As curve.csv names its values. */
    public static final List<String> COLUMNS = List.of(
            "step",
            "examples",
            "epoch",
            "seconds",
            "learning_rate",
            "train_loss",
            "dev",
            "dev_loss",
            "weight_norm",
            "distance_from_init");

    public static Evaluation of(double[] x) {
        return new Evaluation((long) x[0], (long) x[1], x[2], x[3], x[4], x[5], x[6], x[7], x[8], x[9]);
    }

    public double[] values() {
        return new double[] {
            (double) step,
            (double) examples,
            epoch,
            seconds,
            learningRate,
            trainLoss,
            dev,
            devLoss,
            weightNorm,
            distance
        };
    }
}
