package org.smallbatch.trainer.sweep;

import com.google.common.collect.Iterables;
import java.util.LinkedHashSet;
import java.util.Set;

/** The cores of a run, which those workers share that have a trial. */
final class Cores {
    private final int count;
    private final Set<Worker> busy = new LinkedHashSet<>();

    Cores(int count) {
        this.count = count;
    }

    /** Counts the worker as busy. The longest at work get what is left over. */
    synchronized int shareOf(Worker worker) {
        busy.add(worker);
        int before = Iterables.indexOf(busy, worker::equals);
        return Math.max(1, count / busy.size() + (before < count % busy.size() ? 1 : 0));
    }

    synchronized void leave(Worker worker) {
        busy.remove(worker);
    }
}
