package org.smallbatch.trainer.plan;

import static org.smallbatch.trainer.settings.KnownSettings.EPOCHS;
import static org.smallbatch.trainer.settings.KnownSettings.EVAL_EVERY;
import static org.smallbatch.trainer.settings.KnownSettings.STEPS;

import java.util.Optional;
import org.smallbatch.data.batch.Sampler;
import org.smallbatch.trainer.settings.Settings;

/** When a trial is evaluated, and where its budget ends. */
public final class EvaluationSteps {
    private static final int EVALUATIONS_IN_STEPS = 10;

    private final Sampler sampler;
    private final Optional<Long> interval;
    private final long lastStep;

    public EvaluationSteps(Settings settings, Sampler sampler) {
        this.sampler = sampler;
        this.interval = interval(settings);
        this.lastStep = settings.find(STEPS)
                .orElseGet(() ->
                        sampler.stepsFor(Math.max(1, Math.round(settings.get(EPOCHS) * sampler.examplesPerEpoch()))));
    }

    /** The steps between evaluations; empty for one each epoch. */
    static Optional<Long> interval(Settings settings) {
        return settings.find(EVAL_EVERY)
                .or(() -> settings.find(STEPS).map(steps -> (steps + EVALUATIONS_IN_STEPS - 1) / EVALUATIONS_IN_STEPS));
    }

    public long lastStep() {
        return lastStep;
    }

    /** The step of the next evaluation. It is the present step if that one is due and not yet made. */
    public long nextEvaluation(long step, long lastEvaluated) {
        long after = Math.max(lastEvaluated, step - 1);
        long epoch = sampler.examplesPerEpoch();
        long regular = interval.map(every -> (after / every + 1) * every)
                .orElseGet(() -> sampler.stepsFor((sampler.examplesIn(after) / epoch + 1) * epoch));
        return Math.min(regular, lastStep);
    }
}
