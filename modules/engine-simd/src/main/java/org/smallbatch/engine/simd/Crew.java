package org.smallbatch.engine.simd;

import java.util.ArrayList;
import java.util.List;

/**
 * A trial's own thread, and helpers on whatever cores stand idle. A job is cut so that each number is worked out by one
 * thread, in the order that it would be alone. So no result depends on the cores.
 */
final class Crew implements AutoCloseable {
    /** Past this, a step's jobs are too small to gain. */
    static final int MOST_CORES = 8;

    /** The multiply-adds, or their like, that repay handing a part over. */
    private static final long LEAST_WORK = 50_000;

    private static final long REVIEW_NANOS = 50_000_000;
    private static final long SHORTEST_REST_NANOS = 200_000_000;
    private static final long LONGEST_REST_NANOS = 10_000_000_000L;

    /** Kept in a field and given its operands there, so that a step allocates nothing. */
    @FunctionalInterface
    interface Job {
        void run(Hand hand, int part, int parts);
    }

    final Hand own;

    private final List<Helper> helpers = new ArrayList<>();
    private int cores = 1;
    private long lentNanos;

    // Whether the helpers pay. They do not where other programs keep them off their cores.
    private long gainedNanos;
    private long reviewAt = System.nanoTime();
    private long restUntil = reviewAt;
    private long restNanos = SHORTEST_REST_NANOS;

    Crew(Arena arena) {
        own = new Hand(0, arena);
    }

    /** Where a part starts, in whole steps. Part {@code parts} starts at the total. */
    static int start(int total, int step, int part, int parts) {
        int steps = (total + step - 1) / step;
        return (int) Math.min(total, (long) steps * part / parts * step);
    }

    void useCores(int count) {
        cores = Math.min(MOST_CORES, count);
    }

    /** The time that helpers have worked since the last call, less the time spent waiting for them. */
    double takeLentSeconds() {
        double seconds = lentNanos / 1e9;
        lentNanos = 0;
        return seconds;
    }

    void run(Job job, long work) {
        int parts = (int) Math.min(cores, work / LEAST_WORK);
        long start = parts > 1 ? System.nanoTime() : 0;
        if (parts <= 1 || start - restUntil < 0) {
            job.run(own, 0, 1);
            return;
        }
        hire(parts - 1);
        for (int part = 1; part < parts; part++) {
            helpers.get(part - 1).offer(job, parts);
        }
        job.run(own, 0, parts);
        long now = System.nanoTime();
        for (int part = 1; part < parts; part++) {
            Helper helper = helpers.get(part - 1);
            boolean unbegun = helper.withdraw();
            if (unbegun) {
                job.run(own, part, parts);
            }
            // A helper's own clock runs on while it is kept off its core.
            long worked = unbegun ? 0 : helper.await();
            long before = now;
            now = System.nanoTime();
            gainedNanos += Math.min(worked, before - start) - (now - before);
            lentNanos += unbegun ? 0 : worked - (now - before);
        }
        review(now);
    }

    private void hire(int count) {
        while (helpers.size() < count) {
            var helper = new Helper(new Hand(helpers.size() + 1, Arena.heap()));
            helper.start();
            helpers.add(helper);
            reviewAt = System.nanoTime() + REVIEW_NANOS;
        }
    }

    private void review(long now) {
        if (now - reviewAt > 0) {
            if (gainedNanos < 0) {
                restUntil = now + restNanos;
                restNanos = Math.min(LONGEST_REST_NANOS, 2 * restNanos);
            } else {
                restUntil = now;
                restNanos = Math.max(SHORTEST_REST_NANOS, restNanos - REVIEW_NANOS);
            }
            gainedNanos = 0;
            reviewAt = restUntil + REVIEW_NANOS;
        }
    }

    @Override
    public void close() {
        helpers.forEach(Helper::dismiss);
    }
}
