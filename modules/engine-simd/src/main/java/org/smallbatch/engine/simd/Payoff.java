package org.smallbatch.engine.simd;

/** Whether a {@link Crew}'s helpers pay. They do not where other programs keep them off their cores, and then they rest. */
final class Payoff {
    /** Of jobs. A helper that has slept needs some tens of milliseconds to find a core of its own. */
    private static final long REVIEW_NANOS = 100_000_000;

    /** Helpers that add less than this to their trial's thread may be taking as much from it. */
    private static final double LEAST_GAIN = 0.1;

    /** A helper stays awake through this, so one hitch costs little. */
    private static final long SHORTEST_REST_NANOS = 10_000_000;

    private static final long LONGEST_REST_NANOS = 10_000_000_000L;

    private long lentNanos;
    private long restUntil;
    private long restNanos = SHORTEST_REST_NANOS;

    // Since the last review.
    private long jobNanos;
    private long gainedNanos;

    Payoff(long now) {
        restUntil = now;
    }

    boolean isResting(long now) {
        return now - restUntil < 0;
    }

    /**
     * Counts a job that has just ended.
     *
     * @param own how long the trial's thread worked on it, before it waited
     * @param helped how long the helpers did, together
     */
    void add(long now, long own, long waited, long helped, int helpers) {
        lentNanos += helped - waited;
        jobNanos += own + waited;
        // A helper's clock runs on while it is kept off its core.
        gainedNanos += Math.min(helped, helpers * own) - waited;
        if (jobNanos > REVIEW_NANOS) {
            review(now);
        }
    }

    private void review(long now) {
        if (gainedNanos < LEAST_GAIN * jobNanos) {
            restUntil = now + restNanos;
            restNanos = Math.min(LONGEST_REST_NANOS, 4 * restNanos);
        } else {
            restNanos = Math.max(SHORTEST_REST_NANOS, restNanos / 2);
        }
        jobNanos = 0;
        gainedNanos = 0;
    }

    /** The time that helpers have worked since the last call, less the time spent waiting for them. */
    double takeLentSeconds() {
        double seconds = lentNanos / 1e9;
        lentNanos = 0;
        return seconds;
    }
}
