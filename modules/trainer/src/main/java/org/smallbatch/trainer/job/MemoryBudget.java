package org.smallbatch.trainer.job;

import java.util.Locale;
import org.smallbatch.base.InputException;
import org.smallbatch.base.Units;

/** Admits trials by their estimated memory. */
public final class MemoryBudget {
    /** The rest is the collector's room to work. */
    private static final double USABLE = 0.85;

    private final long budget;
    private long taken;

    public MemoryBudget(long budget) {
        this.budget = budget;
    }

    /** The heap that the data and the plan leave. */
    public static MemoryBudget ofHeap() {
        Runtime runtime = Runtime.getRuntime();
        if (runtime.totalMemory() - runtime.freeMemory() > runtime.maxMemory() / 8) {
            // Much of it may be garbage from reading.
            System.gc();
        }
        return new MemoryBudget(
                (long) (USABLE * (runtime.maxMemory() - (runtime.totalMemory() - runtime.freeMemory()))));
    }

    public long budget() {
        return budget;
    }

    public void refuseIfTooLarge(Job job) {
        if (job.requirements().bytes() > budget) {
            throw new InputException(String.format(
                    Locale.ROOT,
                    "%s has %,d parameters and needs about %s of memory, but %s is free; make the model smaller, or give Java more with SMALLBATCH_JAVA_OPTS=-Xmx...",
                    job.trial().label().isEmpty()
                            ? "the model"
                            : "the model of " + job.trial().label(),
                    job.requirements().parameters(),
                    Units.bytes(job.requirements().bytes()),
                    Units.bytes(budget)));
        }
    }

    public synchronized boolean tryTake(long bytes) {
        if (taken + bytes > budget) {
            return false;
        }
        taken += bytes;
        return true;
    }

    public synchronized void giveBack(long bytes) {
        taken -= bytes;
    }
}
