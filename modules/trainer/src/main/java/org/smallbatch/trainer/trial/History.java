package org.smallbatch.trainer.trial;

import static org.smallbatch.trainer.settings.KnownSettings.LR_DECAY;
import static org.smallbatch.trainer.settings.KnownSettings.METRIC;
import static org.smallbatch.trainer.settings.KnownSettings.MIN_STEPS;
import static org.smallbatch.trainer.settings.KnownSettings.PATIENCE;
import static org.smallbatch.trainer.settings.KnownSettings.SELECT;
import static org.smallbatch.trainer.settings.KnownSettings.STOP_AT_DEV;
import static org.smallbatch.trainer.settings.KnownSettings.STOP_AT_TRAIN_LOSS;

import java.util.List;
import org.smallbatch.trainer.result.Evaluation;
import org.smallbatch.trainer.settings.Selection;
import org.smallbatch.trainer.settings.Settings;

/**
 * What a trial has been through, apart from its weights.
 *
 * @param seconds in SGD steps
 * @param lossSum of the steps since the last evaluation
 * @param best the index in the curve of the best evaluation, the first among equals
 * @param stale evaluations in a row with no gain, from {@code min_steps} on
 */
public record History(
        long step, double seconds, double learningRate, double lossSum, List<Evaluation> curve, int best, int stale) {
    static History start(double learningRate) {
        return new History(0, 0, learningRate, 0, List.of(), 0, 0);
    }

    /** Adds the losses one by one, so that their sum does not depend on how the steps were grouped. */
    History after(double[] losses, int steps, double elapsedSeconds) {
        double sum = lossSum;
        for (int i = 0; i < steps; i++) {
            sum += losses[i];
        }
        return new History(step + steps, seconds + elapsedSeconds, learningRate, sum, curve, best, stale);
    }

    History after(Evaluation evaluation, Settings settings) {
        List<Evaluation> longer = Curve.extended(curve, evaluation);
        if (curve.isEmpty()
                || settings.get(METRIC).beats(evaluation.dev(), curve.get(best).dev())) {
            return new History(step, seconds, learningRate, 0, longer, curve.size(), 0);
        }
        return step < settings.get(MIN_STEPS)
                ? new History(step, seconds, learningRate, 0, longer, best, stale)
                : new History(step, seconds, learningRate * settings.get(LR_DECAY), 0, longer, best, stale + 1);
    }

    public History withCurve(List<Evaluation> points) {
        return new History(step, seconds, learningRate, lossSum, points, best, stale);
    }

    long lastEvaluated() {
        return curve.isEmpty() ? 0 : latest().step();
    }

    double meanLoss() {
        return lossSum / (step - lastEvaluated());
    }

    Evaluation latest() {
        return curve.get(curve.size() - 1);
    }

    Evaluation selected(Settings settings) {
        return settings.get(SELECT) == Selection.BEST ? curve.get(best) : latest();
    }

    boolean stopsEarly(Settings settings) {
        return settings.find(PATIENCE).filter(patience -> stale >= patience).isPresent()
                || settings.find(STOP_AT_DEV)
                        .filter(target -> settings.get(METRIC).reaches(latest().dev(), target))
                        .isPresent()
                || settings.find(STOP_AT_TRAIN_LOSS)
                        .filter(loss -> latest().trainLoss() <= loss)
                        .isPresent();
    }
}
