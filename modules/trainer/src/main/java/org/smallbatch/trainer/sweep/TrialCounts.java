package org.smallbatch.trainer.sweep;

import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import org.smallbatch.trainer.result.Outcome;

/**
 * How far a sweep has come.
 *
 * @param trials asked for so far
 * @param done whether in this run or an earlier one, as for diverged
 * @param searching rate searches under way, each of which is expected to ask for one more trial
 */
public record TrialCounts(
        int trials, int done, int diverged, int failed, int running, int searching, Optional<Duration> timeLeft) {
    static TrialCounts untouched(int trials, int searching) {
        return new TrialCounts(trials, 0, 0, 0, 0, searching, Optional.empty());
    }

    TrialCounts with(Outcome outcome) {
        return new TrialCounts(
                trials,
                done + (outcome instanceof Outcome.Done ? 1 : 0),
                diverged + (outcome instanceof Outcome.Diverged ? 1 : 0),
                failed + (outcome instanceof Outcome.Failed ? 1 : 0),
                running,
                searching,
                timeLeft);
    }

    TrialCounts with(int nowRunning, Optional<Duration> nowLeft) {
        return new TrialCounts(trials, done, diverged, failed, nowRunning, searching, nowLeft);
    }

    /** @param reopened trials that were done, and must run again for their models */
    TrialCounts plus(int asked, int reopened, int searches) {
        return new TrialCounts(
                trials + asked, done - reopened, diverged, failed, running, searching + searches, timeLeft);
    }

    public int ended() {
        return done + diverged + failed;
    }

    /** Neither ended nor running. */
    public int left() {
        return trials - ended() - running;
    }

    /** To follow a count of trials; empty if no search is under way. */
    public String likelyMore() {
        return searching == 0
                ? ""
                : String.format(Locale.ROOT, ", and about %,d more as the rate search goes on", searching);
    }
}
