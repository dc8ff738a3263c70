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
    private static final long LEAST_WORK = 200_000;

    /** Kept in a field and given its operands there, so that a step allocates nothing. */
    @FunctionalInterface
    interface Job {
        /** Does the part between two fractions of the whole. */
        void run(Hand hand, double from, double to);
    }

    final Hand own;

    private final List<Helper> helpers = new ArrayList<>();
    private final Payoff payoff = new Payoff(System.nanoTime());
    private final Shares shares = new Shares();
    private int cores = 1;

    /** By thread, in the last job. */
    private final long[] workedNanos = new long[MOST_CORES];

    Crew(Arena arena) {
        own = new Hand(0, arena);
    }

    /** The whole step that is nearest to a fraction of a total. A fraction of 1 gives the total. */
    static int at(int total, int step, double fraction) {
        int steps = (total + step - 1) / step;
        return Math.min(total, step * (int) (steps * fraction + 0.5));
    }

    void useCores(int count) {
        cores = Math.min(MOST_CORES, count);
    }

    double takeLentSeconds() {
        return payoff.takeLentSeconds();
    }

    /** @param work in multiply-adds, or their like */
    void run(Job job, long work) {
        int threads = (int) Math.min(cores, work / LEAST_WORK);
        long start = threads > 1 ? System.nanoTime() : 0;
        if (threads <= 1 || payoff.isResting(start)) {
            job.run(own, 0, 1);
            return;
        }
        hire(threads - 1);
        for (int thread = 1; thread < threads; thread++) {
            helpers.get(thread - 1).offer(job, shares.start(thread, threads), shares.start(thread + 1, threads));
        }
        boolean allHelped = true;
        try {
            job.run(own, 0, shares.start(1, threads));
            for (int thread = 1; thread < threads; thread++) {
                if (helpers.get(thread - 1).takeBack()) {
                    job.run(own, shares.start(thread, threads), shares.start(thread + 1, threads));
                    allHelped = false;
                }
            }
        } finally {
            // After a fault too, since the helpers still use the job's operands.
            await(threads, start);
        }
        for (int thread = 1; thread < threads; thread++) {
            helpers.get(thread - 1).check();
        }
        if (allHelped) {
            shares.learn(workedNanos, threads);
        }
    }

    private void await(int threads, long start) {
        long idleSince = System.nanoTime();
        workedNanos[0] = idleSince - start;
        long helped = 0;
        for (int thread = 1; thread < threads; thread++) {
            workedNanos[thread] = helpers.get(thread - 1).await();
            helped += workedNanos[thread];
        }
        long now = System.nanoTime();
        payoff.add(now, workedNanos[0], now - idleSince, helped, threads - 1);
    }

    private void hire(int count) {
        while (helpers.size() < count) {
            var helper = new Helper(new Hand(helpers.size() + 1, Arena.heap()));
            helper.start();
            helpers.add(helper);
        }
    }

    @Override
    public void close() {
        helpers.forEach(Helper::dismiss);
    }
}
