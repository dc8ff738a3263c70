package org.smallbatch.trainer.sweep;

import java.util.Locale;
import org.smallbatch.base.InputException;

/** Admits trials by their estimated memory. */
final class Memory {
    /** The rest is the collector's room to work. */
    private static final double USABLE = 0.85;

    private final long budget;
    private long taken;

    Memory(long budget) {
        this.budget = budget;
    }

    /** The heap that the data and the plan leave. */
    static Memory ofHeap() {
        Runtime runtime = Runtime.getRuntime();
        if (runtime.totalMemory() - runtime.freeMemory() > runtime.maxMemory() / 8) {
            // Much of it may be garbage from reading.
            System.gc();
        }
        return new Memory((long) (USABLE * (runtime.maxMemory() - (runtime.totalMemory() - runtime.freeMemory()))));
    }

    long budget() {
        return budget;
    }

    void refuseIfTooLarge(Job job) {
        if (job.demand().bytes() > budget) {
            throw new InputException(String.format(
                    Locale.ROOT,
                    "%s has %,d parameters and needs about %s of memory, but %s is free; make the model smaller, or give Java more with SMALLBATCH_JAVA_OPTS=-Xmx...",
                    job.trial().label().isEmpty()
                            ? "the model"
                            : "the model of " + job.trial().label(),
                    job.demand().parameters(),
                    Units.bytes(job.demand().bytes()),
                    Units.bytes(budget)));
        }
    }

    synchronized boolean tryTake(long bytes) {
        if (taken + bytes > budget) {
            return false;
        }
        taken += bytes;
        return true;
    }

    synchronized void giveBack(long bytes) {
        taken -= bytes;
    }
}
