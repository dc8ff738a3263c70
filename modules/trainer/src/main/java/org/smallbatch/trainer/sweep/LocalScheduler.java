package org.smallbatch.trainer.sweep;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.smallbatch.trainer.card.Card;
import org.smallbatch.trainer.card.CardCheck;
import org.smallbatch.trainer.job.Job;
import org.smallbatch.trainer.job.Lane;
import org.smallbatch.trainer.job.MemoryBudget;
import org.smallbatch.trainer.job.Threads;

/** Runs jobs on this machine: a thread for each core and each card. */
final class LocalScheduler implements Scheduler {
    private final SweepOptions options;
    private final Consumer<String> notes;
    private final MemoryBudget memory = MemoryBudget.ofHeap();

    LocalScheduler(SweepOptions options, Consumer<String> notes) {
        this.options = options;
        this.notes = notes;
    }

    @Override
    public void check(List<Job> jobs) {
        List<Lane> lanes = Lane.of(jobs, options.workers(), options.devices());
        lanes.stream()
                .flatMap(lane -> lane.engines().stream())
                .flatMap(engine -> engine.hardware().warnings().stream())
                .forEach(warning -> notes.accept("warning: " + warning));
        jobs.forEach(memory::refuseIfTooLarge);
        CardCheck check = CardCheck.forThisUser();
        for (Lane lane : lanes) {
            if (lane.onCards()) {
                lane.devices()
                        .forEach(card -> check.require(new Card(lane.engines().get(0), card), notes));
            }
        }
    }

    long memoryBudget() {
        return memory.budget();
    }

    @Override
    public void run(Ledger ledger) {
        List<Runnable> workers = new ArrayList<>();
        for (Lane lane : Lane.of(ledger.jobs(), options.workers(), options.devices())) {
            Backlog backlog = new Backlog(lane.jobs(), ledger, memory);
            int machine = Runtime.getRuntime().availableProcessors();
            Cores cores = new Cores(Math.min(machine, options.workers().orElse(machine)));
            lane.devices()
                    .forEach(card -> workers.add(new Worker(ledger, backlog, cores, card, options.checkpointEvery())));
        }
        Threads.runAll(workers, ledger::abandon);
    }
}
