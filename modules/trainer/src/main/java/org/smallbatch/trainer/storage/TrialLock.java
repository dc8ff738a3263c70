package org.smallbatch.trainer.storage;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.smallbatch.base.AtomicFile;

/**
 * The right to run one trial. The operating system takes it back when the process ends, however it ends. Where the file
 * system has no locks, it is a {@link Lease}.
 */
public final class TrialLock implements AutoCloseable {
    /** POSIX drops a process's lock when any of its handles on the file closes, so a held file is never opened again. */
    private static final Set<Path> HELD = new HashSet<>();

    private final Path file;
    private final Closeable hold;

    private TrialLock(Path file, Closeable hold) {
        this.file = file;
        this.hold = hold;
        HELD.add(file);
    }

    static Optional<TrialLock> tryAcquire(Path folder) throws IOException {
        AtomicFile.createFolder(folder);
        Path file = folder.toRealPath().resolve("lock");
        synchronized (HELD) {
            if (HELD.contains(file)) {
                return Optional.empty();
            }
            FileChannel channel = FileChannel.open(file, CREATE, WRITE);
            boolean locked = false;
            try {
                locked = channel.tryLock() != null;
                return locked ? Optional.of(new TrialLock(file, channel)) : Optional.empty();
            } catch (IOException noLocksHere) {
                return Lease.tryTake(folder).map(lease -> new TrialLock(file, lease));
            } finally {
                if (!locked) {
                    channel.close();
                }
            }
        }
    }

    static boolean isHeld(Path folder) throws IOException {
        if (!Files.exists(folder.resolve("lock"))) {
            return false;
        }
        Path file = folder.toRealPath().resolve("lock");
        synchronized (HELD) {
            if (HELD.contains(file)) {
                return true;
            }
            try (FileChannel channel = FileChannel.open(file, READ)) {
                return channel.tryLock(0, Long.MAX_VALUE, true) == null;
            } catch (IOException noLocksHere) {
                return Lease.isHeld(folder);
            }
        }
    }

    @Override
    public void close() {
        synchronized (HELD) {
            HELD.remove(file);
            try {
                hold.close();
            } catch (IOException e) {
                throw AtomicFile.fault("unlock", file, e);
            }
        }
    }
}
