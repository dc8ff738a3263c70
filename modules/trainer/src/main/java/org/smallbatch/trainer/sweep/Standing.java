package org.smallbatch.trainer.sweep;

import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import org.smallbatch.trainer.folder.Outcome;

/**
 * How far a sweep has come.
 *
 * @param trials asked for so far
 * @param done whether in this run or an earlier one, as for diverged
 * @param searching rate searches under way, each of which is expected to ask for one more trial
 */
public record Standing(
        int trials, int done, int diverged, int failed, int running, int searching, Optional<Duration> timeLeft) {
    static Standing untouched(int trials, int searching) {
        return new Standing(trials, 0, 0, 0, 0, searching, Optional.empty());
    }

    Standing with(Outcome outcome) {
        return new Standing(
                trials,
                done + (outcome instanceof Outcome.Done ? 1 : 0),
                diverged + (outcome instanceof Outcome.Diverged ? 1 : 0),
                failed + (outcome instanceof Outcome.Failed ? 1 : 0),
                running,
                searching,
                timeLeft);
    }

    Standing with(int nowRunning, Optional<Duration> nowLeft) {
        return new Standing(trials, done, diverged, failed, nowRunning, searching, nowLeft);
    }

    /** @param reopened trials that were done, and must run again for their models */
    Standing plus(int asked, int reopened, int searches) {
        return new Standing(trials + asked, done - reopened, diverged, failed, running, searching + searches, timeLeft);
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
