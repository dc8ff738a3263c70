package org.smallbatch.trainer.sweep;

import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.smallbatch.base.AtomicFile;
import org.smallbatch.trainer.folder.Outcome;
import org.smallbatch.trainer.folder.RunFolder;
import org.smallbatch.trainer.folder.TrialFolder;
import org.smallbatch.trainer.folder.TrialLock;
import org.smallbatch.trainer.folder.TrialRecord;
import org.smallbatch.trainer.plan.Materials;

/**
 * A running sweep's books: which trials are still to run, who holds them, and how far all has come. A
 * {@link Scheduler} takes its work from here. Any thread may call it.
 */
public final class Ledger {
    private static final Duration TELL_EVERY = Duration.ofSeconds(1);
    private static final Duration ANNOUNCE_EVERY = Duration.ofSeconds(5);
    /** One folder may be at fault, but this many in a row mean the disk is, and no more can be begun. */
    private static final int MAX_UNSTORED_IN_A_ROW = 3;

    private final RunFolder folder;
    private final Materials materials;
    private final Agenda agenda;
    private final SweepListener listener;
    private final BooleanSupplier stopRequested;
    private final Ancestors ancestors;
    private final Forecast forecast;

    private Standing standing;
    private int running;
    private int mostRunning;
    private int unstoredInARow;
    private boolean abandoned;
    private boolean outputsMissing;
    private long toldNanos = System.nanoTime();
    private long announcedNanos = toldNanos - ANNOUNCE_EVERY.toNanos();

    Ledger(
            RunFolder folder,
            Materials materials,
            Agenda agenda,
            SweepListener listener,
            BooleanSupplier stopRequested) {
        this.folder = folder;
        this.materials = materials;
        this.agenda = agenda;
        this.listener = listener;
        this.stopRequested = stopRequested;
        this.ancestors = new Ancestors(folder, agenda.trials());
        this.forecast = new Forecast(agenda.jobs());
        this.standing = agenda.standing();
    }

    /** In the order to run them. */
    public List<Job> jobs() {
        return agenda.jobs();
    }

    public Materials materials() {
        return materials;
    }

    /** Whether to begin no more trials, and to put the running ones aside. */
    public synchronized boolean isStopping() {
        return abandoned || unstoredInARow >= MAX_UNSTORED_IN_A_ROW || stopRequested.getAsBoolean();
    }

    synchronized void abandon() {
        abandoned = true;
    }

    /** Asks for the right to run a job. */
    public Admission claim(Job job) {
        TrialFolder stored = folder.trial(job.trial().id());
        Optional<TrialLock> lock = Optional.empty();
        boolean othersRunning = isAnyRunning();
        try {
            lock = stored.tryLock();
            if (lock.isEmpty()) {
                return Admission.Refusal.HELD_ELSEWHERE;
            }
            Optional<TrialRecord> complete = Agenda.complete(job.trial(), stored);
            if (complete.isPresent()) {
                if (Agenda.leftCheckpointBehind(complete.get(), stored)) {
                    AtomicFile.delete(stored.checkpoint());
                }
                lock.get().close();
                settle(job, complete.get().outcome());
                return Admission.Refusal.SETTLED;
            }
            stored.reserve(job.demand().cost().evaluations());
        } catch (UncheckedIOException fault) {
            if (lock.isPresent()) {
                stored.clearPartials();
                lock.get().close();
            }
            if (othersRunning) {
                return Admission.Refusal.NO_ROOM;
            }
            unstored(job, fault, "was not begun");
            return Admission.Refusal.SETTLED;
        }
        synchronized (this) {
            running++;
            mostRunning = Math.max(mostRunning, running);
        }
        return new Claim(this, job, folder, lock.get(), ancestors.of(job.trial()));
    }

    private synchronized boolean isAnyRunning() {
        return running > 0;
    }

    public synchronized void note(String line) {
        listener.note(line);
    }

    /** Counts a job's operations, and the time that they took, towards the forecast. */
    public synchronized void advanced(Job job, double operations, double seconds) {
        forecast.advanced(job, operations, seconds);
        if (System.nanoTime() - toldNanos >= TELL_EVERY.toNanos()) {
            tell();
        }
    }

    /** What a job had done no longer counts, until it resumes. */
    synchronized void setBack(Job job) {
        forecast.setBack(job);
    }

    synchronized void released() {
        running--;
    }

    synchronized void stored(Job job, TrialRecord record) {
        unstoredInARow = 0;
        listener.ended(job.trial(), record);
        settle(job, record.outcome());
    }

    synchronized void unstored(Job job, UncheckedIOException fault, String consequence) {
        unstoredInARow++;
        note("error: " + fault.getMessage() + "; " + job.trial().description() + " " + consequence);
        settle(job, new Outcome.Failed(String.valueOf(fault.getMessage())));
    }

    synchronized void outputMissing(String line) {
        outputsMissing = true;
        note("error: " + line);
    }

    synchronized boolean anyOutputMissing() {
        return outputsMissing;
    }

    private synchronized void settle(Job job, Outcome outcome) {
        standing = standing.with(outcome);
        forecast.ended(job, outcome instanceof Outcome.Failed);
        tell();
    }

    synchronized Standing standing() {
        // A worker between two trials still counts.
        int inFlight = Math.min(mostRunning, standing.trials() - standing.ended());
        return standing.with(running, forecast.timeLeft(inFlight));
    }

    synchronized void tell() {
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
