package org.smallbatch.engine.simd;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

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
        void run(Hand hand, int part, int parts);
    }

    final Hand own;
    final Parts parts = new Parts();

    private final List<Helper> helpers = new ArrayList<>();
    private final Payoff payoff = new Payoff(System.nanoTime());
    private int cores = 1;

    // The helpers' running totals, as the last job left them.
    private int handedOver;
    private long helpedNanos;

    // The job in hand.
    private @Nullable Job job;
    private int partCount;
    private int threads;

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

    double takeLentSeconds() {
        return payoff.takeLentSeconds();
    }

    /** Cuts a job into one part for each thread. */
    void run(Job job, long work) {
        run(job, work, 1);
    }

    /** @param naturalParts how many it cuts at no cost. If they go round they are used, and a slow core takes fewer. */
    void run(Job job, long work, int naturalParts) {
        int threads = (int) Math.min(cores, work / LEAST_WORK);
        long start = threads > 1 ? System.nanoTime() : 0;
        if (threads <= 1 || payoff.isResting(start)) {
            job.run(own, 0, 1);
            return;
        }
        hire(threads - 1);
        this.job = job;
        this.threads = threads;
        partCount = naturalParts == threads || naturalParts >= 2 * threads ? naturalParts : threads;
        for (int thread = 0; thread < threads; thread++) {
            parts.deal(thread, partCount * thread / threads, partCount * (thread + 1) / threads);
        }
        for (int i = 0; i < threads - 1; i++) {
            helpers.get(i).wake();
        }
        int left = partCount;
        for (int part = parts.take(0, threads); part != Parts.NONE; part = parts.take(0, threads)) {
            job.run(own, part, partCount);
            left--;
        }
        await(left, start);
    }

    /** For a helper that has run a part. With one each, looking at the others' would only slow them. */
    int nextPart(Hand hand) {
        return partCount == threads ? Parts.NONE : parts.take(hand.index, threads);
    }

    void runPart(Hand hand, int part) {
        Objects.requireNonNull(job).run(hand, part, partCount);
    }

    private void await(int count, long start) {
        long idleSince = System.nanoTime();
        handedOver += count;
        for (int spins = 1; finished() != handedOver; spins++) {
            Helper.spin(spins);
        }
        long before = helpedNanos;
        helpedNanos = 0;
        for (int i = 0; i < helpers.size(); i++) {
            helpedNanos += helpers.get(i).workedNanos();
        }
        long now = System.nanoTime();
        payoff.add(now, idleSince - start, now - idleSince, helpedNanos - before, threads - 1);
    }

    /** Indexed, since an iterator might be allocated. */
    private int finished() {
        int finished = 0;
        for (int i = 0; i < helpers.size(); i++) {
            finished += helpers.get(i).finished();
        }
        return finished;
    }

    private void hire(int count) {
        while (helpers.size() < count) {
            var helper = new Helper(this, new Hand(helpers.size() + 1, Arena.heap()));
            helper.start();
            helpers.add(helper);
        }
    }

    @Override
    public void close() {
        helpers.forEach(Helper::dismiss);
    }
}
