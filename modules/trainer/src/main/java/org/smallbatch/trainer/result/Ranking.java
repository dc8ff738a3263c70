package org.smallbatch.trainer.result;

import static org.smallbatch.trainer.settings.KnownSettings.METRIC;

/** Which of two trials on one dev set is the better. Test scores play no part. */
final class Ranking {
    private Ranking() {}

    /**
     * Under {@code stop_at_dev}, the one that gets there in fewer steps. Then the better dev score, and on a plateau the
     * lower dev loss. One that diverged beats none.
     */
    static boolean beats(TrialRecord challenger, TrialRecord holder) {
        if (!(challenger.outcome() instanceof Outcome.Done done)) {
            return false;
        }
        if (!(holder.outcome() instanceof Outcome.Done held)) {
            return true;
        }
        long steps = stepsToDev(challenger, done);
        long stepsHeld = stepsToDev(holder, held);
        if (steps != stepsHeld) {
            return steps < stepsHeld;
        }
        return done.dev() == held.dev()
                ? done.selected().devLoss() < held.selected().devLoss()
                : challenger.settings().get(METRIC).beats(done.dev(), held.dev());
    }

    private static long stepsToDev(TrialRecord trial, Outcome.Done done) {
        return StoppedBy.reachedDev(trial.settings(), done) ? done.effort().steps() : Long.MAX_VALUE;
    }
}
