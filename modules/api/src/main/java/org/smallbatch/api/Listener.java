package org.smallbatch.api;

import java.time.Duration;
import java.util.Optional;

/** Hears what a run does, from several threads but one call at a time. Training waits for each call. */
public interface Listener {
    /** A warning, or a count of the data. */
    default void note(String line) {}

    /** A trial has ended, and is stored. Trials that are reused are not announced. */
    default void trialEnded(TrialResult trial) {}

    /** At the start, after each trial, and about once a second between. The trials include those that a rate search is expected to add. */
    default void progress(int ended, int trials, Optional<Duration> timeLeft) {}

    /** The same, with the number of trials that are in training. */
    default void progress(int ended, int running, int trials, Optional<Duration> timeLeft) {
        progress(ended, trials, timeLeft);
    }

    /** Before the report is written, which a full disk may prevent. */
    default void trainingEnded(Results results) {}
}
