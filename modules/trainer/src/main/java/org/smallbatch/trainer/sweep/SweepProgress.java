package org.smallbatch.trainer.sweep;

import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Optional;
import org.smallbatch.trainer.folder.Outcome;
import org.smallbatch.trainer.folder.RunFolder;

/** Counts what a running sweep has done, and tells the listener and {@code status}. Not thread-safe. */
final class SweepProgress {
    private static final Duration TELL_EVERY = Duration.ofSeconds(1);
    private static final Duration ANNOUNCE_EVERY = Duration.ofSeconds(5);

    private final RunFolder folder;
    private final SweepListener listener;
    private final Forecast forecast;

    private Standing standing;
    private int running;
    private int mostRunning;
    private long toldNanos = System.nanoTime();
    private long announcedNanos = toldNanos - ANNOUNCE_EVERY.toNanos();

    SweepProgress(Agenda agenda, RunFolder folder, SweepListener listener) {
        this.folder = folder;
        this.listener = listener;
        this.forecast = new Forecast(agenda.jobsAndLikely());
        this.standing = agenda.standing();
    }

    boolean isAnyRunning() {
        return running > 0;
    }

    void claimed() {
        running++;
        mostRunning = Math.max(mostRunning, running);
    }

    void released() {
        running--;
    }

    void advanced(Job job, double operations, double seconds) {
        forecast.advanced(job, operations, seconds);
        if (System.nanoTime() - toldNanos >= TELL_EVERY.toNanos()) {
            tell();
        }
    }

    void setBack(Job job) {
        forecast.setBack(job);
    }

    void settled(Job job, Outcome outcome, FollowUps.Change change) {
        standing = standing.with(outcome)
                .plus(
                        change.asked().size(),
                        change.reopened().size(),
                        -change.foregone().size());
        forecast.ended(job, outcome instanceof Outcome.Failed);
        change.asked().forEach(forecast::add);
        change.reopened().forEach(forecast::add);
        change.foregone().forEach(forecast::remove);
        tell();
    }

    Standing standing() {
        // A worker between two trials still counts.
        int inFlight = Math.min(mostRunning, standing.trials() - standing.ended());
        return standing.with(running, forecast.timeLeft(inFlight));
    }

    void tell() {
        Standing now = standing();
        toldNanos = System.nanoTime();
        listener.progress(now);
        if (now.timeLeft().isPresent() && toldNanos - announcedNanos >= ANNOUNCE_EVERY.toNanos()) {
            announcedNanos = toldNanos;
            announce(now.timeLeft());
        }
    }

    void announce(Optional<Duration> timeLeft) {
        try {
            folder.announceEnd(timeLeft);
        } catch (UncheckedIOException onlyStatusMissesIt) {
            // A disk at fault is reported where it costs a result.
        }
    }
}
