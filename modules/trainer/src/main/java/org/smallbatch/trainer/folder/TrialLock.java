package org.smallbatch.trainer.folder;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.smallbatch.base.AtomicFile;

/** The right to run one trial. The operating system takes it back when the process ends, however it ends. */
public final class TrialLock implements AutoCloseable {
    /** POSIX drops a process's lock when any of its handles on the file closes, so a held file is never opened again. */
    private static final Set<Path> HELD = new HashSet<>();

    private final Path file;
    private final FileChannel channel;

    private TrialLock(Path file, FileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    static Optional<TrialLock> tryAcquire(Path folder) throws IOException {
        AtomicFile.createFolder(folder);
        Path file = folder.toRealPath().resolve("lock");
        synchronized (HELD) {
            if (HELD.contains(file)) {
                return Optional.empty();
            }
            FileChannel channel = FileChannel.open(file, CREATE, WRITE);
            try {
                if (channel.tryLock() != null) {
                    HELD.add(file);
                    return Optional.of(new TrialLock(file, channel));
                }
                return Optional.empty();
            } finally {
                if (!HELD.contains(file)) {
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
            }
        }
    }

    @Override
    public void close() {
        synchronized (HELD) {
            HELD.remove(file);
            try {
                channel.close();
            } catch (IOException e) {
                throw AtomicFile.fault("unlock", file, e);
            }
        }
    }
}
