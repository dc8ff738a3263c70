package org.smallbatch.trainer.sweep;

import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.smallbatch.base.AtomicFile;
import org.smallbatch.model.engine.Engine;
import org.smallbatch.trainer.job.Job;
import org.smallbatch.trainer.plan.DataCache;
import org.smallbatch.trainer.result.Outcome;
import org.smallbatch.trainer.result.TrialRecord;
import org.smallbatch.trainer.storage.RunFolder;
import org.smallbatch.trainer.storage.Tenancy;
import org.smallbatch.trainer.storage.TrialFolder;
import org.smallbatch.trainer.storage.TrialLock;

/**
 * A running sweep's books: which trials are still to run, who holds them, and how far all has come. A
 * {@link Scheduler} takes its work from here. Any thread may call it.
 */
public final class Ledger {
    /** One folder may be at fault, but this many in a row mean the disk is, and no more can be begun. */
    private static final int MAX_UNSTORED_IN_A_ROW = 3;

    private final RunFolder folder;
    private final DataCache cache;
    private final Agenda agenda;
    private final SweepListener listener;
    private final BooleanSupplier stopRequested;
    private final Ancestors ancestors;
    final Tenancy tenancy;
    final SpareCheckpoints spares;
    private final FollowUps followUps;
    private final SweepProgress progress;
    private final List<Job> arrivals = new ArrayList<>();

    private int unstoredInARow;
    private boolean abandoned;
    private boolean outputsMissing;

    Ledger(
            RunFolder folder,
            DataCache cache,
            Agenda agenda,
            Tenancy tenancy,
            SweepListener listener,
            BooleanSupplier stopRequested) {
        this.tenancy = tenancy;
        this.spares = new SpareCheckpoints(folder);
        this.folder = folder;
        this.cache = cache;
        this.agenda = agenda;
        this.listener = listener;
        this.stopRequested = stopRequested;
        this.ancestors = new Ancestors(folder, agenda.plan().trials());
        this.followUps = new FollowUps(agenda, folder, cache);
        this.progress = new SweepProgress(agenda, folder, listener);
    }

    /** Those known at the start, in the order to run them. A {@link Backlog} hears of the later ones. */
    public List<Job> jobs() {
        return agenda.jobs();
    }

    /** Hands over, once, the jobs for these engines that the end of a trial has led to. */
    synchronized List<Job> takeArrivals(Set<Engine> engines) {
        List<Job> taken = arrivals.stream()
                .filter(job -> engines.contains(job.requirements().engine()))
                .toList();
        arrivals.removeAll(taken);
        return taken;
    }

    public DataCache cache() {
        return cache;
    }

    /** Whether to begin no more trials, and to put the running ones aside. */
    public synchronized boolean isStopping() {
        return abandoned
                || unstoredInARow >= MAX_UNSTORED_IN_A_ROW
                || stopRequested.getAsBoolean()
                || tenancy.loss().isPresent();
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
                synchronized (this) {
                    progress.heldElsewhere(job);
                }
                return Admission.Refusal.HELD_ELSEWHERE;
            }
            Optional<TrialRecord> complete = Agenda.complete(job.trial(), stored);
            if (complete.isPresent()) {
                if (Agenda.leftCheckpointBehind(complete.get(), stored)) {
                    AtomicFile.delete(stored.checkpoint());
                }
                lock.get().close();
                settle(job, complete.get().outcome(), false);
                return Admission.Refusal.SETTLED;
            }
            stored.reserve(job.trial().settings(), job.requirements().cost().evaluations());
            ProvisionalModels.mark(job.trial(), stored);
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
            progress.claimed(job);
        }
        return new Claim(this, job, folder, lock.get(), ancestors.of(job.trial()));
    }

    private synchronized boolean isAnyRunning() {
        return progress.isAnyRunning();
    }

    public synchronized void note(String line) {
        listener.note(line);
    }

    /** Counts a job's operations, and the time that they took, towards the forecast. */
    public synchronized void advanced(Job job, double operations, double seconds) {
        progress.advanced(job, operations, seconds);
    }

    /** What a job had done no longer counts, until it resumes. */
    synchronized void setBack(Job job) {
        progress.setBack(job);
    }

    synchronized void released() {
        progress.released();
    }

    synchronized void stored(Job job, TrialRecord record) {
        unstoredInARow = 0;
        listener.ended(job.trial(), record);
        settle(job, record.outcome(), true);
    }

    synchronized void unstored(Job job, UncheckedIOException fault, String consequence) {
        unstoredInARow++;
        note("error: " + fault.getMessage() + "; " + job.trial().description() + " " + consequence);
        settle(job, new Outcome.Failed(String.valueOf(fault.getMessage())), true);
    }

    synchronized void outputMissing(String line) {
        outputsMissing = true;
        note("error: " + line);
    }

    synchronized boolean anyOutputMissing() {
        return outputsMissing;
    }

    private synchronized void settle(Job job, Outcome outcome, boolean triedHere) {
        FollowUps.Change change = followUps.after(job, triedHere);
        arrivals.addAll(change.asked());
        arrivals.addAll(change.reopened());
        progress.settled(job, outcome, change);
    }

    synchronized TrialCounts counts() {
        return progress.counts();
    }

    synchronized void tell() {
        progress.tell();
    }

    synchronized void end() {
        progress.end();
    }
}
