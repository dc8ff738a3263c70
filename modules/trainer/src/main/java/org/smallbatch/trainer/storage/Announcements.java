package org.smallbatch.trainer.storage;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** What each process that is at work in a run folder tells the others, and {@code status}. */
public final class Announcements {
    public static final Duration EVERY = Duration.ofSeconds(5);

    /** One that is older was left by a process that was killed. */
    private static final Duration FRESH = EVERY.multipliedBy(6);

    /** Its expected end is in seconds since the epoch. */
    public record Announcement(String shard, int running, Optional<Long> end) {}

    private final Path all;
    private final Path own;

    public Announcements(RunFolder folder) {
        this.all = folder.path().resolve(".running");
        this.own = all.resolve(Long.toHexString(ThreadLocalRandom.current().nextLong()));
    }

    /** A disk at fault is reported where it costs a result, and not here. */
    public void announce(String shard, int running, Optional<Duration> timeLeft) {
        try {
            if (!Files.isDirectory(all)) {
                Files.createDirectory(all);
            }
            Files.writeString(
                    own,
                    Json.text(new Announcement(
                            shard,
                            running,
                            timeLeft.map(left -> Instant.now().plus(left).getEpochSecond()))));
        } catch (IOException onlyForecastsMissIt) {
            // The next one may get through.
        }
    }

    /** Also clears away the stale ones. */
    public void withdraw() {
        files().filter(file -> file.toPath().equals(own) || !isFresh(file))
                .forEach(file -> FileUtils.deleteQuietly(file));
        var unused = all.toFile().delete();
    }

    public List<Announcement> others() {
        return files().filter(file -> !file.toPath().equals(own) && isFresh(file))
                .flatMap(file -> read(file).stream())
                .toList();
    }

    /** Until the last of them ends. */
    public Optional<Duration> timeLeft() {
        return others().stream()
                .flatMap(other -> other.end().stream())
                .max(Long::compare)
                .map(end -> Duration.ofSeconds(Math.max(0, end - Instant.now().getEpochSecond())));
    }

    private Stream<File> files() {
        return Arrays.stream(Objects.requireNonNullElse(all.toFile().listFiles(), new File[0]));
    }

    private static boolean isFresh(File file) {
        return System.currentTimeMillis() - file.lastModified() < FRESH.toMillis();
    }

    private static Optional<Announcement> read(File file) {
        try {
            return Optional.ofNullable(Json.MAPPER.readValue(file, Announcement.class));
        } catch (IOException halfWrittenOrGone) {
            return Optional.empty();
        }
    }
}
