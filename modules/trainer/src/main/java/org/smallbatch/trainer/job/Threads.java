package org.smallbatch.trainer.job;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Runs tasks side by side. */
public final class Threads {
    private Threads() {}

    /**
     * Waits for them all, then throws the first fault.
     *
     * @param stop asks the tasks to end, when one has thrown or the caller is interrupted
     */
    public static void runAll(List<Runnable> tasks, Runnable stop) {
        AtomicReference<@Nullable Throwable> fault = new AtomicReference<>();
        List<Thread> threads = new ArrayList<>();
        for (Runnable task : tasks) {
            Thread thread = new Thread(task, "smallbatch-worker-" + threads.size());
            thread.setUncaughtExceptionHandler((failed, thrown) -> {
                fault.compareAndSet(null, thrown);
                stop.run();
            });
            thread.start();
            threads.add(thread);
        }
        try {
            for (Thread thread : threads) {
                thread.join();
            }
        } catch (InterruptedException e) {
            stop.run();
            threads.forEach(Uninterruptibles::joinUninterruptibly);
            Thread.currentThread().interrupt();
        }
        Throwable first = fault.get();
        if (first != null) {
            Throwables.throwIfUnchecked(first);
            throw new IllegalStateException(first);
        }
    }
}
