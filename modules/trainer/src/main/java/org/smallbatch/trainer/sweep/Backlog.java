package org.smallbatch.trainer.sweep;

import com.google.common.collect.Lists;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.smallbatch.model.engine.Engine;
import org.smallbatch.model.engine.Workload;
import org.smallbatch.trainer.job.Job;
import org.smallbatch.trainer.job.MemoryBudget;
import org.smallbatch.trainer.job.Requirements;

/** The jobs that wait for one kind of device, in order. Those that another process holds go to the back. */
public final class Backlog {
    private final Ledger ledger;
    private final MemoryBudget memory;
    private final Deque<Job> waiting;
    private final Set<Engine> engines;
    private final Tries tries = new Tries();
    private int taken;
    private int workers;
    private boolean saidHeld;

    Backlog(List<Job> jobs, Ledger ledger, MemoryBudget memory) {
        this.ledger = ledger;
        this.memory = memory;
        this.waiting = new ArrayDeque<>(jobs);
        this.engines = jobs.stream().map(job -> job.requirements().engine()).collect(Collectors.toSet());
    }

    /** For trials that run elsewhere, and so take none of this machine's memory. */
    public static Backlog remote(Ledger ledger) {
        return new Backlog(ledger.jobs(), ledger, new MemoryBudget(Long.MAX_VALUE));
    }

    public synchronized boolean isEmpty() {
        receiveArrivals();
        return waiting.isEmpty();
    }

    /** A search's next rate goes first, so that early repeats end early and no search is left to run alone at the end. */
    private void receiveArrivals() {
        Lists.reverse(ledger.takeArrivals(engines)).forEach(waiting::addFirst);
    }

    /** Whether no job waits, and none is running that could lead to one. */
    synchronized boolean isSettled() {
        return taken == 0 && isEmpty();
    }

    synchronized void addWorker() {
        workers++;
    }

    /** False for the last worker, which must stay to settle what is left. */
    synchronized boolean tryToRemoveWorker() {
        if (workers == 1) {
            return false;
        }
        workers--;
        return true;
    }

    /** The next job, if both the host and the device have room for it now. */
    public synchronized Optional<Claim> take(Predicate<Job> deviceHasRoom) {
        receiveArrivals();
        for (int unasked = waiting.size(); unasked > 0 && !ledger.isStopping(); unasked--) {
            Job job = waiting.getFirst();
            if (!deviceHasRoom.test(job) || !memory.tryTake(job.requirements().bytes())) {
                break;
            }
            waiting.removeFirst();
            taken++;
            Admission answer = ledger.claim(job);
            if (answer instanceof Claim claim) {
                return Optional.of(claim);
            }
            release(job);
            if (answer == Admission.Refusal.NO_ROOM) {
                waiting.addFirst(job);
                break;
            }
            if (answer == Admission.Refusal.HELD_ELSEWHERE) {
                waiting.addLast(job);
                if (!saidHeld) {
                    ledger.note("another process is at work in this folder; the two share the trials");
                }
                saidHeld = true;
            }
        }
        return Optional.empty();
    }

    /** Returns a job that was taken, now that its exact size is known. */
    synchronized void putBack(Job job, Workload exact) {
        release(job);
        Requirements asked = job.requirements();
        waiting.addFirst(new Job(job.trial(), new Requirements(asked.engine(), exact, asked.cost(), asked.bytes())));
    }

    /** Takes back a job whose device failed, and gives up its claim. False, with the claim kept, if it has no try left. */
    synchronized boolean retry(Claim claim, long firstStep) {
        Job job = claim.job();
        if (!tries.remainAfterFault(job.trial().id(), firstStep)) {
            return false;
        }
        claim.close();
        ledger.setBack(job);
        release(job);
        waiting.addFirst(job);
        return true;
    }

    synchronized void release(Job job) {
        taken--;
        memory.giveBack(job.requirements().bytes());
    }
}
