package org.smallbatch.trainer.sweep;

import java.util.List;
import org.smallbatch.trainer.job.Job;

/** Runs a sweep's jobs somewhere. */
public interface Scheduler {
    /** Refuses, before anything is written, jobs that it could never run. */
    void check(List<Job> jobs);

    /** Returns when every job is settled, or soon after the ledger says to stop. */
    void run(Ledger ledger);
}
