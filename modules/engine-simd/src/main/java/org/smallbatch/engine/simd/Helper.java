package org.smallbatch.engine.simd;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A thread that is handed parts of a {@link Crew}'s jobs. They come microseconds apart, so it spins before it sleeps. All
 * that passes either way lies in its own fields, since each cache line can take 400 ns to change cores.
 */
final class Helper extends Thread {
    /** A system may wake it on its trial's own core, and moves it to an idle one only if it stays awake for some ticks. */
    private static final long SPIN_NANOS = 20_000_000;

    private static final int SPINS_PER_YIELD = 256;

    private static final int FREE = 0;
    private static final int OFFERED = 1;
    private static final int WORKING = 2;
    private static final AtomicIntegerFieldUpdater<Helper> STATE =
            AtomicIntegerFieldUpdater.newUpdater(Helper.class, "state");

    private final Hand hand;
    private volatile int state = FREE;

    // The part in hand, and how it went.
    private Crew.@Nullable Job job;
    private double from;
    private double to;
    private long workedNanos;
    private @Nullable Throwable fault;

    private volatile boolean asleep;
    private volatile boolean dismissed;

    Helper(Hand hand) {
        super("smallbatch-helper");
        this.hand = hand;
        setDaemon(true);
    }

    /** One that is just falling asleep misses this part, which is then taken back. */
    void offer(Crew.Job job, double from, double to) {
        boolean sleeps = asleep;
        this.job = job;
        this.from = from;
        this.to = to;
        workedNanos = 0;
        STATE.lazySet(this, OFFERED);
        if (sleeps) {
            LockSupport.unpark(this);
        }
    }

    /** Whether it had not begun its part, and now never will. */
    boolean takeBack() {
        return state == OFFERED && STATE.compareAndSet(this, OFFERED, FREE);
    }

    /** Waits for its part if it has begun it, and returns how long it worked on it. */
    long await() {
        for (int spins = 1; state != FREE && !takeBack(); spins++) {
            spin(spins);
        }
        return workedNanos;
    }

    /** Throws what a part threw. */
    void check() {
        if (fault != null) {
            throw new IllegalStateException("a helper thread failed", fault);
        }
    }

    void dismiss() {
        dismissed = true;
        LockSupport.unpark(this);
    }

    @Override
    public void run() {
        long idleSince = System.nanoTime();
        for (int spins = 1; !dismissed; spins++) {
            if (state == OFFERED && STATE.compareAndSet(this, OFFERED, WORKING)) {
                idleSince = work();
            } else if (spins % SPINS_PER_YIELD == 0 && System.nanoTime() - idleSince > SPIN_NANOS) {
                asleep = true;
                LockSupport.park(this);
                asleep = false;
                idleSince = System.nanoTime();
            } else {
                spin(spins);
            }
        }
    }

    /** Returns when it ended. */
    private long work() {
        long start = System.nanoTime();
        try {
            Objects.requireNonNull(job).run(hand, from, to);
        } catch (RuntimeException | Error e) {
            fault = e;
        }
        long end = System.nanoTime();
        workedNanos = end - start;
        STATE.lazySet(this, FREE);
        return end;
    }

    @SuppressWarnings("ThreadPriorityCheck") // the thread that is waited for may need this very core
    private static void spin(int spins) {
        if (spins % SPINS_PER_YIELD == 0) {
            Thread.yield();
        } else {
            Thread.onSpinWait();
        }
    }
}
