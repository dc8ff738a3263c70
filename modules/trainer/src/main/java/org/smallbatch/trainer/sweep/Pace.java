package org.smallbatch.trainer.sweep;

import java.time.Duration;
import org.smallbatch.model.engine.Device;
import org.smallbatch.trainer.trial.TimedTrials;
import org.smallbatch.trainer.trial.TrialSetup;

/**
 * How fast one of a device's trials goes.
 *
 * @param startSeconds to initialise and load it
 * @param readBackSeconds that each evaluation takes, apart from scoring
 */
record Pace(
        int inFlight,
        double stepsPerSecond,
        double scoredTokensPerSecond,
        double startSeconds,
        double readBackSeconds) {
    private static final int SCORING_SHARE = 4;

    static Pace measure(TrialSetup setup, Device device, int copies, Duration warmUp, Duration timed) {
        long start = System.nanoTime();
        TrialSetup drawn = setup.withWeightsDrawn();
        long loading = System.nanoTime();
        try (TimedTrials rehearsal = new TimedTrials(drawn, device, copies)) {
            // The copies share one drawing of the weights, but a sweep's trials each make their own.
            double startSeconds = (loading - start) / 1e9 + (System.nanoTime() - loading) / 1e9 / rehearsal.copies();
            rehearsal.readBack();
            rehearsal.score(warmUp.dividedBy(SCORING_SHARE));
            rehearsal.train(warmUp);
            return new Pace(
                    rehearsal.copies(),
                    rehearsal.train(timed).steps() / rehearsal.copies(),
                    rehearsal.score(timed.dividedBy(SCORING_SHARE)),
                    startSeconds,
                    rehearsal.readBack());
        }
    }
}
