package org.smallbatch.trainer.result;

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
        double distance) {}
