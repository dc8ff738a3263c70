package org.smallbatch.trainer.sweep;

import org.smallbatch.trainer.plan.PlannedTrial;
import org.smallbatch.trainer.result.TrialRecord;

/** Hears what a sweep does, from several threads but one call at a time. */
public interface SweepListener {
    /** A warning, or a count of the data. */
    default void note(String line) {}

    /** A trial has ended, and is stored. */
    default void ended(PlannedTrial trial, TrialRecord record) {}

    /** At the start, after each trial, and about once a second between. */
    default void progress(TrialCounts counts) {}
}
