package org.smallbatch.trainer.result;

import static org.smallbatch.trainer.settings.KnownSettings.EPOCHS;
import static org.smallbatch.trainer.settings.KnownSettings.METRIC;
import static org.smallbatch.trainer.settings.KnownSettings.PATIENCE;
import static org.smallbatch.trainer.settings.KnownSettings.STEPS;
import static org.smallbatch.trainer.settings.KnownSettings.STOP_AT_DEV;
import static org.smallbatch.trainer.settings.KnownSettings.STOP_AT_TRAIN_LOSS;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.smallbatch.trainer.settings.KnownSettings;
import org.smallbatch.trainer.settings.Settings;

/** What ended a trial's training. It follows from the record and the curve, so trials of every release have it. */
public enum StoppedBy {
    BUDGET,
    TRAIN_LOSS,
    DEV,
    PATIENCE,
    DIVERGED;

    /** Empty for a trial that failed. A target that the budget's last evaluation meets counts as met. */
    static Optional<StoppedBy> of(TrialRecord trial, Supplier<List<Evaluation>> curve) {
        if (!(trial.outcome() instanceof Outcome.Done done)) {
            return trial.outcome() instanceof Outcome.Diverged ? Optional.of(DIVERGED) : Optional.empty();
        }
        Settings settings = trial.settings();
        if (reachedDev(settings, done)) {
            return Optional.of(DEV);
        }
        if (settings.find(STOP_AT_TRAIN_LOSS)
                .filter(target -> Lists.reverse(curve.get()).stream()
                                .findFirst()
                                .orElse(done.selected())
                                .trainLoss()
                        <= target)
                .isPresent()) {
            return Optional.of(TRAIN_LOSS);
        }
        if (spentBudget(settings, done)) {
            return Optional.of(BUDGET);
        }
        return Optional.of(settings.find(KnownSettings.PATIENCE).isPresent() ? PATIENCE : TRAIN_LOSS);
    }

    public static boolean spentItsBudget(TrialRecord trial, List<Evaluation> curve) {
        return of(trial, () -> curve).equals(Optional.of(BUDGET));
    }

    /** The evaluation that meets the target is both the last and the best, so it is the selected one. */
    static boolean reachedDev(Settings settings, Outcome.Done done) {
        return settings.find(STOP_AT_DEV)
                .filter(target -> settings.get(METRIC).reaches(done.dev(), target))
                .isPresent();
    }

    private static boolean spentBudget(Settings settings, Outcome.Done done) {
        return settings.find(STEPS)
                .map(steps -> done.effort().steps() >= steps)
                .orElseGet(() -> done.examples() >= Math.round(settings.get(EPOCHS) * done.examplesPerEpoch()));
    }
}
