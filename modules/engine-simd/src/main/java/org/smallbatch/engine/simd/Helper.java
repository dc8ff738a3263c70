package org.smallbatch.engine.simd;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A thread that takes parts of a {@link Crew}'s jobs. They come microseconds apart, so it spins before it sleeps. */
final class Helper extends Thread {
    /** A system may wake it on its trial's own core, and moves it to an idle one only if it stays awake for some ticks. */
    private static final long SPIN_NANOS = 20_000_000;

    private static final int SPINS_PER_YIELD = 256;

    private final Crew crew;
    private final Hand hand;

    // Running totals, which only it writes.
    private volatile int finished;
    private long workedNanos;

    private @Nullable Throwable fault;
    private volatile boolean asleep;
    private volatile boolean dismissed;

    Helper(Crew crew, Hand hand) {
        super("smallbatch-helper");
        this.crew = crew;
        this.hand = hand;
        setDaemon(true);
    }

    /** One that is just falling asleep misses this job, whose parts the others then take. */
    void wake() {
        if (asleep) {
            LockSupport.unpark(this);
        }
    }

    /** How many parts, in all. It may wrap round. */
    int finished() {
        return finished;
    }

    /** For the parts that it has finished. Throws what one of them threw. */
    long workedNanos() {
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
            int part = crew.parts.takeOwn(hand.index);
            if (part != Parts.NONE) {
                work(part);
                idleSince = System.nanoTime();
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

    @SuppressWarnings("NonAtomicVolatileUpdate") // no other thread writes it
    private void work(int first) {
        long start = System.nanoTime();
        int count = 0;
        for (int part = first; part != Parts.NONE; part = crew.nextPart(hand)) {
            try {
                crew.runPart(hand, part);
            } catch (RuntimeException | Error e) {
                fault = e;
            }
            count++;
        }
        workedNanos += System.nanoTime() - start;
        finished += count;
    }

    @SuppressWarnings("ThreadPriorityCheck") // the thread that is waited for may need this very core
    static void spin(int spins) {
        if (spins % SPINS_PER_YIELD == 0) {
            Thread.yield();
        } else {
            Thread.onSpinWait();
        }
    }
}
