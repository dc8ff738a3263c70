package org.smallbatch.trainer.sweep;

import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import org.smallbatch.trainer.forecast.Forecast;
import org.smallbatch.trainer.job.Job;
import org.smallbatch.trainer.plan.TrialId;
import org.smallbatch.trainer.result.Outcome;
import org.smallbatch.trainer.storage.Announcements;
import org.smallbatch.trainer.storage.RunFolder;

/** Counts what a running sweep has done, and tells the listener and {@code status}. Not thread-safe. */
final class SweepProgress {
    private static final Duration TELL_EVERY = Duration.ofSeconds(1);

    private final Announcements announcements;
    private final String shard;

    /** Jobs that another process is running, which take none of this one's time. */
    private final Set<TrialId> elsewhere = new HashSet<>();

    private final SweepListener listener;
    private final Forecast forecast;

    private TrialCounts counts;
    private int running;
    private int mostRunning;
    private int runningElsewhere;
    private long toldNanos = System.nanoTime();
    private long announcedNanos = toldNanos - Announcements.EVERY.toNanos();

    SweepProgress(Agenda agenda, RunFolder folder, SweepListener listener) {
        this.announcements = new Announcements(folder);
        this.shard = agenda.shard().toString();
        this.listener = listener;
        this.forecast = new Forecast(agenda.jobsAndLikely());
        this.counts = agenda.counts();
    }

    boolean isAnyRunning() {
        return running > 0;
    }

    void heldElsewhere(Job job) {
        if (elsewhere.add(job.trial().id())) {
            forecast.remove(job);
        }
    }

    private void takeBack(Job job) {
        if (elsewhere.remove(job.trial().id())) {
            forecast.add(job);
        }
    }

    void claimed(Job job) {
        takeBack(job);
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
        takeBack(job);
        counts = counts.with(outcome)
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

    TrialCounts counts() {
        // A worker between two trials still counts.
        int inFlight = Math.min(mostRunning + runningElsewhere, counts.trials() - counts.ended());
        return counts.with(running, forecast.timeLeft(inFlight));
    }

    void tell() {
        TrialCounts now = counts();
        toldNanos = System.nanoTime();
        listener.progress(now);
        if (running > 0 && toldNanos - announcedNanos >= Announcements.EVERY.toNanos()) {
            announcedNanos = toldNanos;
            announcements.announce(shard, mostRunning, now.timeLeft());
            runningElsewhere = announcements.others().stream()
                    .filter(other -> other.shard().equals(shard))
                    .mapToInt(Announcements.Announcement::running)
                    .sum();
        }
    }

    void end() {
        announcements.withdraw();
    }
}
