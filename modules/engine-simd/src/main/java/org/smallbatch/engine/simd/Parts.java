package org.smallbatch.engine.simd;

import java.util.concurrent.atomic.AtomicIntegerArray;

/**
 * The parts of a {@link Crew}'s job that nobody has begun. Each thread is dealt a run of them, the same at every step, so
 * that their data stays in its cache. One that runs out takes from the far end of another's.
 */
final class Parts {
    static final int NONE = -1;

    /** Two cache lines apart, since they are fetched in pairs. */
    private static final int SPACING = 2 * Arena.LINE;

    private static final int END_BITS = 16;
    private static final int END_MASK = (1 << END_BITS) - 1;

    /** For each thread, its next part and the end of its run. */
    private final AtomicIntegerArray runs = new AtomicIntegerArray((Crew.MOST_CORES + 1) * SPACING);

    /** Whatever was written before this is seen by the thread that takes one. */
    void deal(int thread, int first, int end) {
        runs.setRelease(slot(thread), first << END_BITS | end);
    }

    /** The next of a thread's own. */
    int takeOwn(int thread) {
        return claim(thread, true);
    }

    /** That or, failing it, the last of another's. */
    int take(int thread, int threads) {
        int part = takeOwn(thread);
        for (int other = 0; other < threads && part == NONE; other++) {
            part = claim(other, false);
        }
        return part;
    }

    private int claim(int thread, boolean first) {
        while (true) {
            int run = runs.get(slot(thread));
            if (run >>> END_BITS == (run & END_MASK)) {
                return NONE;
            }
            if (runs.compareAndSet(slot(thread), run, first ? run + (1 << END_BITS) : run - 1)) {
                return first ? run >>> END_BITS : (run & END_MASK) - 1;
            }
        }
    }

    private static int slot(int thread) {
        return (thread + 1) * SPACING;
    }
}
