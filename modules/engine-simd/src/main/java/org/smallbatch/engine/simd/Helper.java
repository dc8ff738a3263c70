package org.smallbatch.engine.simd;

import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A thread that takes parts of a {@link Crew}'s jobs. They come microseconds apart, so it spins before it sleeps. */
final class Helper extends Thread {
    /** A system may wake it on its trial's own core, and moves it to an idle one only if it stays awake for some ticks. */
    private static final long SPIN_NANOS = 20_000_000;

    private static final int SPINS_PER_YIELD = 256;

    private final Hand hand;
    private final AtomicReference<Crew.@Nullable Job> offered = new AtomicReference<>();
    private int parts;
    private long workedNanos;
    private @Nullable Throwable fault;
    private volatile boolean done;
    private volatile boolean asleep;
    private volatile boolean dismissed;

    Helper(Hand hand) {
        super("smallbatch-helper");
        this.hand = hand;
        setDaemon(true);
    }

    void offer(Crew.Job job, int partCount) {
        parts = partCount;
        done = false;
        offered.set(job);
        if (asleep) {
            LockSupport.unpark(this);
        }
    }

    /** True if it has not begun the job, and now never will. */
    boolean withdraw() {
        return offered.getAndSet(null) != null;
    }

    /** Waits for a job that it has begun, and returns how long that took it. */
    long await() {
        for (int spins = 1; !done; spins++) {
            spin(spins);
        }
        if (fault != null) {
            throw new IllegalStateException("a helper thread failed", fault);
        }
        return workedNanos;
    }

    void dismiss() {
        dismissed = true;
        LockSupport.unpark(this);
    }

    @Override
    public void run() {
        long idleSince = System.nanoTime();
        for (int spins = 1; !dismissed; spins++) {
            Crew.Job job = offered.get() == null ? null : offered.getAndSet(null);
            long now = System.nanoTime();
            if (job != null) {
                try {
                    job.run(hand, hand.index, parts);
                } catch (RuntimeException | Error e) {
                    fault = e;
                }
                idleSince = System.nanoTime();
                workedNanos = idleSince - now;
                done = true;
            } else if (now - idleSince > SPIN_NANOS) {
                asleep = true;
                if (offered.get() == null) {
                    LockSupport.park(this);
                }
                asleep = false;
                idleSince = System.nanoTime();
            } else {
                spin(spins);
            }
        }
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
