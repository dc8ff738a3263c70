package org.smallbatch.trainer.storage;

import com.google.common.hash.Hashing;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * A lock for file systems that have none, as Lustre often does not. Each taker makes a file of its own, and then gives way
 * if it sees another that is alive. A holder renews its file, so one that was killed is outlived.
 */
final class Lease implements Closeable {
    static final Duration LIFE = Duration.ofMinutes(2);

    private static final Duration RENEW_EVERY = Duration.ofSeconds(10);
    private static final String PREFIX = "lease-";
    private static final ScheduledExecutorService RENEWER = Executors.newSingleThreadScheduledExecutor(
            new ThreadFactoryBuilder().setDaemon(true).build());

    /** The same for two processes only if each can see the other's number: one boot of one kernel, and one namespace. */
    private static final String PLACE = place();

    private final Path file;
    private final Future<?> renewal;

    private Lease(Path file) {
        this.file = file;
        this.renewal = RENEWER.scheduleWithFixedDelay(
                () -> file.toFile().setLastModified(System.currentTimeMillis()),
                RENEW_EVERY.toSeconds(),
                RENEW_EVERY.toSeconds(),
                TimeUnit.SECONDS);
    }

    static Optional<Lease> tryTake(Path folder) throws IOException {
        if (isHeld(folder)) {
            return Optional.empty();
        }
        Path own = folder.resolve(PREFIX + PLACE + "-" + ProcessHandle.current().pid());
        Files.writeString(own, "");
        List<File> others =
                leases(folder).filter(lease -> !lease.toPath().equals(own)).toList();
        if (others.stream().anyMatch(Lease::isAlive)) {
            Files.delete(own);
            return Optional.empty();
        }
        others.forEach(FileUtils::deleteQuietly);
        return Optional.of(new Lease(own));
    }

    static boolean isHeld(Path folder) {
        return leases(folder).anyMatch(Lease::isAlive);
    }

    private static Stream<File> leases(Path folder) {
        return Arrays.stream(Objects.requireNonNullElse(folder.toFile().listFiles(), new File[0]))
                .filter(file -> file.getName().matches(PREFIX + "\\w+-\\d{1,18}"));
    }

    /** On this machine a dead holder is known at once. */
    private static boolean isAlive(File lease) {
        String here = PREFIX + PLACE + "-";
        return System.currentTimeMillis() - lease.lastModified() < LIFE.toMillis()
                && (!lease.getName().startsWith(here)
                        || ProcessHandle.of(Long.parseLong(lease.getName().substring(here.length())))
                                .isPresent());
    }

    private static String place() {
        try {
            String place = Files.readString(Path.of("/proc/sys/kernel/random/boot_id"))
                    + Files.readSymbolicLink(Path.of("/proc/self/ns/pid"));
            return Hashing.sha256().hashUnencodedChars(place).toString().substring(0, 16);
        } catch (IOException notLinux) {
            return Long.toHexString(ThreadLocalRandom.current().nextLong());
        }
    }

    @Override
    public void close() throws IOException {
        renewal.cancel(false);
        Files.deleteIfExists(file);
    }
}
