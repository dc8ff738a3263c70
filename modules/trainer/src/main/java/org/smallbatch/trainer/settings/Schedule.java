package org.smallbatch.trainer.settings;

import static org.smallbatch.trainer.settings.KnownSettings.FINAL_LR_FRACTION;
import static org.smallbatch.trainer.settings.KnownSettings.LR_SCHEDULE;
import static org.smallbatch.trainer.settings.KnownSettings.WARMUP;

/** What multiplies the rate at each step: a warm-up, and then a fall over the rest of the budget. */
public record Schedule(ScheduleShape shape, long rising, double finalFraction, long steps) {
    /** Whether the budget does. Then a longer trial cannot go on from a shorter one. */
    public static boolean shapesEveryStep(Settings settings) {
        return settings.get(WARMUP) > 0 || Scope.FALLING.covers(settings);
    }

    public static Schedule of(Settings settings, long steps) {
        return new Schedule(
                settings.get(LR_SCHEDULE),
                (long) Math.rint(settings.get(WARMUP) * steps),
                settings.find(FINAL_LR_FRACTION).orElse(1.0),
                steps);
    }

    /** Above zero at every step of the budget, counted from 0. */
    public double factor(long step) {
        if (step < rising) {
            return (step + 1.0) / rising;
        }
        double progress = (double) (step - rising) / Math.max(1, steps - rising);
        double left = switch (shape) {
            case CONSTANT -> 1;
            case LINEAR -> 1 - progress;
            case COSINE -> (1 + StrictMath.cos(Math.PI * progress)) / 2;
        };
        return finalFraction + (1 - finalFraction) * left;
    }
}
