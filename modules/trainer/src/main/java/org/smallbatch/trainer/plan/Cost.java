package org.smallbatch.trainer.plan;

import static org.smallbatch.trainer.settings.KnownSettings.ENGINE;
import static org.smallbatch.trainer.settings.KnownSettings.EPOCHS;
import static org.smallbatch.trainer.settings.KnownSettings.SELECT;
import static org.smallbatch.trainer.settings.KnownSettings.STEPS;

import org.smallbatch.model.Network;
import org.smallbatch.model.engine.Engines;
import org.smallbatch.model.engine.Workload;
import org.smallbatch.trainer.settings.Selection;
import org.smallbatch.trainer.settings.Settings;

/**
 * What a trial takes if it uses its whole budget, in floating-point operations. It paces rounds and forecasts.
 *
 * @param movedWeights that a step moves even without a gradient
 * @param evaluations on dev
 * @param scoredTokens over all evaluations and the final scores
 */
public record Cost(
        double steps,
        double networkPerStep,
        double movedWeights,
        double evaluations,
        double scoredTokens,
        double perScoredToken) {
    /** The score on train is taken on no more. */
    public static final int SCORED_TRAIN_SENTENCES = 10_000;

    /** Moving a weight that has no gradient is bound by memory, and takes as long as about this many operations. */
    private static final double PER_MOVED_WEIGHT = 30;

    public static Cost of(DataShape shape, Settings settings) {
        Workload workload = shape.workload(settings);
        Network network = workload.network();
        long examplesPerStep = examplesPerStep(workload);
        double evaluations = evaluations(shape, settings);
        double trainTokens = shape.tokens() * Math.min(1, (double) SCORED_TRAIN_SENTENCES / shape.sentences());
        int testPasses = settings.get(SELECT) == Selection.BEST && evaluations > 1 ? 2 : 1;
        return new Cost(
                steps(shape, settings),
                network.trainingFlops(
                        workload.batchSize(), (double) examplesPerStep * shape.tokens() / shape.examples()),
                Engines.named(settings.get(ENGINE)).movedWeights(workload),
                evaluations,
                evaluations * shape.devTokens() + (double) testPasses * shape.testTokens() + trainTokens,
                network.scoringFlops(0, 1));
    }

    /** Planning asks this, even where the engine is not installed. */
    static double evaluations(DataShape shape, Settings settings) {
        double steps = steps(shape, settings);
        return Math.ceil(EvaluationSteps.interval(settings)
                .map(every -> steps / every)
                .orElseGet(() -> Math.min(steps, settings.get(EPOCHS))));
    }

    /** To within an epoch's last short step. */
    private static double steps(DataShape shape, Settings settings) {
        return settings.find(STEPS)
                .map(Long::doubleValue)
                .orElseGet(() ->
                        Math.ceil(settings.get(EPOCHS) * shape.examples() / examplesPerStep(shape.workload(settings))));
    }

    private static long examplesPerStep(Workload workload) {
        return workload.network().lossDivisor(workload.batchSize(), workload.longestRow());
    }

    public double perStep() {
        return networkPerStep + PER_MOVED_WEIGHT * movedWeights;
    }

    public double total() {
        return steps * perStep() + scoredTokens * perScoredToken;
    }
}
