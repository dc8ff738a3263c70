package org.smallbatch.trainer.sweep;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Does a chore now and then in a thread of its own, until closed. */
final class Periodic implements AutoCloseable {
    /** The chore takes under 2% of one core. */
    private static final int REST_PER_CHORE = 50;

    private final CountDownLatch closed = new CountDownLatch(1);
    private final Thread thread;

    Periodic(Duration atLeast, Runnable chore) {
        thread = new Thread(
                () -> {
                    long rest = atLeast.toNanos();
                    for (boolean first = true;
                            !Uninterruptibles.awaitUninterruptibly(closed, rest, TimeUnit.NANOSECONDS);
                            first = false) {
                        long start = System.nanoTime();
                        try {
                            chore.run();
                        } catch (UncheckedIOException | OutOfMemoryError metAgainAtTheEnd) {
                            // Training matters more.
                        }
                        // The first time also loads its classes and fonts, which the end of the run would otherwise do.
                        rest = Math.max(atLeast.toNanos(), first ? 0 : REST_PER_CHORE * (System.nanoTime() - start));
                    }
                },
                "smallbatch-chore");
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() {
        closed.countDown();
        Uninterruptibles.joinUninterruptibly(thread);
    }
}
