package org.smallbatch.trainer.forecast;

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
        try (TimedTrials trials = new TimedTrials(drawn, device, copies)) {
            // The copies share one drawing of the weights, but a sweep's trials each make their own.
            double startSeconds = (loading - start) / 1e9 + (System.nanoTime() - loading) / 1e9 / trials.copies();
            trials.readBack();
            trials.score(warmUp.dividedBy(SCORING_SHARE));
            trials.train(warmUp);
            return new Pace(
                    trials.copies(),
                    trials.train(timed).steps() / trials.copies(),
                    trials.score(timed.dividedBy(SCORING_SHARE)),
                    startSeconds,
                    trials.readBack());
        }
    }
}
