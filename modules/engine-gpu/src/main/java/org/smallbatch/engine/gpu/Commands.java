package org.smallbatch.engine.gpu;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.smallbatch.engine.gpu.DriverException.Trouble;
import org.smallbatch.model.engine.EngineUnavailableException;

/**
 * What one thread asks of a card, in order, whichever the host. Sizes and addresses count 4-byte words. A driver's error
 * becomes an {@link EngineUnavailableException}, and the card's next user gets a new context.
 */
final class Commands implements AutoCloseable {
    /** As in clear.cl. */
    private static final long CLEARED_PER_GROUP = 16384;

    /** 256 MiB: the most that is kept free for the sake of the earlier banks. */
    private static final long SPARE_WORDS = 1 << 26;

    private final Card card;
    private final Context context;
    private final Queue queue;
    private final Queue uploads;

    /** A driver may report a reset only once, and then hand back garbage that would pass for a checkpoint. */
    private volatile @Nullable EngineUnavailableException failure;

    Commands(Card card) {
        this.card = card;
        context = card.acquire();
        try {
            queue = explained(context::newQueue);
            uploads = explained(context::newQueue);
        } catch (EngineUnavailableException e) {
            card.release(context);
            throw e;
        }
    }

    Buffer allocate(long words) {
        return explained(() -> context.allocate(Math.max(1, words)));
    }

    /**
     * Empty if the card has no room, as when another program holds its memory. Drivers put off an allocation, or that
     * of the kernel's own stack, until the first use, and may then evict buffers that are not in use. So this tries an
     * idle launch with all the banks, and with a quarter more that stands in for the examples and results.
     */
    Optional<Buffer> tryToAllocateBank(long words, List<Buffer> otherBanks) {
        List<Buffer> banks = new ArrayList<>(otherBanks);
        List<Buffer> unwanted = new ArrayList<>();
        try {
            Buffer bank = context.allocate(words);
            unwanted.add(bank);
            long all = words + otherBanks.stream().mapToLong(Buffer::words).sum();
            long spare = Math.max(words / 4, Math.min(all / 4, SPARE_WORDS));
            Buffer standIn = context.allocate(Launcher.ASSIGNMENT_WORDS + spare);
            unwanted.add(standIn);
            startClear(standIn, 0, Launcher.ASSIGNMENT_WORDS);
            banks.add(bank);
            banks.addAll(Collections.nCopies(Banks.COUNT - banks.size(), bank));
            startRun(1, standIn, standIn, standIn, banks);
            queue.finish();
            unwanted.remove(bank);
            return Optional.of(bank);
        } catch (DriverException e) {
            if (e.trouble() == Trouble.NO_MEMORY) {
                return Optional.empty();
            }
            throw failed(e);
        } finally {
            unwanted.forEach(Buffer::release);
        }
    }

    void zero(Buffer buffer, long at, long words) {
        unlessEmpty(words, () -> startClear(buffer, at, words));
    }

    void write(Buffer buffer, long at, float[] values) {
        unlessEmpty(values.length, () -> queue.write(buffer, at, values));
    }

    void write(Buffer buffer, long at, int[] values) {
        unlessEmpty(values.length, () -> queue.write(buffer, at, values, values.length));
    }

    /** Does not wait for the commands before it, so none of them may use this buffer. */
    void uploadAhead(Buffer buffer, WordBuffer words) {
        unlessEmpty(words.size(), () -> uploads.write(buffer, 0, words.array(), words.size()));
    }

    /** Unlike the other commands, several threads may call this at once. */
    float[] readFloats(Buffer buffer, long at, int words) {
        float[] values = new float[words];
        synchronized (this) {
            unlessEmpty(words, () -> queue.read(buffer, at, values));
        }
        return values;
    }

    int[] readInts(Buffer buffer, long at, int words) {
        int[] values = new int[words];
        unlessEmpty(words, () -> queue.read(buffer, at, values));
        return values;
    }

    /** Starts the kernel of run.cl and returns at once. */
    void launch(int groups, Buffer launch, Buffer examples, Buffer results, List<Buffer> banks) {
        attempt(() -> startRun(groups, launch, examples, results, banks));
    }

    void finish() {
        attempt(queue::finish);
    }

    @Override
    public void close() {
        queue.close();
        uploads.close();
        card.release(context);
    }

    private void startClear(Buffer buffer, long at, long words) {
        queue.startClear(Math.toIntExact((words + CLEARED_PER_GROUP - 1) / CLEARED_PER_GROUP), buffer, at, words);
    }

    private void startRun(int groups, Buffer launch, Buffer examples, Buffer results, List<Buffer> banks) {
        List<Buffer> arguments = new ArrayList<>(List.of(launch, examples, results));
        arguments.addAll(banks);
        queue.startRun(groups, arguments);
    }

    private void unlessEmpty(long words, Runnable command) {
        if (words > 0) {
            attempt(command);
        }
    }

    private void attempt(Runnable command) {
        EngineUnavailableException earlier = failure;
        if (earlier != null) {
            throw earlier;
        }
        try {
            command.run();
        } catch (DriverException e) {
            throw failed(e);
        }
    }

    private <T> T explained(Supplier<T> command) {
        try {
            return command.get();
        } catch (DriverException e) {
            throw failed(e);
        }
    }

    private EngineUnavailableException failed(DriverException e) {
        card.retire(context, e.trouble());
        var explained = new EngineUnavailableException(
                card.name() + " failed (" + e.reason() + "); " + e.trouble().advice(), e);
        failure = explained;
        return explained;
    }
}
