package org.smallbatch.api;

import java.io.PrintWriter;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.smallbatch.base.Phrases;
import org.smallbatch.base.Units;
import org.smallbatch.trainer.forecast.Estimate;
import org.smallbatch.trainer.plan.PlannedTrial;
import org.smallbatch.trainer.plan.TrialId;
import org.smallbatch.trainer.sweep.Sweep;

/** What {@code run --dry-run} prints. */
record DryRun(Sweep sweep, PrintWriter out, Listener listener) {
    void print() {
        Set<TrialId> toRun = sweep.jobs().stream().map(job -> job.trial().id()).collect(Collectors.toSet());
        StringBuilder list = new StringBuilder();
        for (PlannedTrial trial : sweep.trials()) {
            String status = toRun.contains(trial.id())
                    ? "to run"
                    : sweep.folder()
                            .trial(trial.id())
                            .record()
                            .map(record -> record.outcome().status())
                            .orElse("to run");
            list.append(trial.id() + "  " + status + " ".repeat(10 - status.length()) + trial.description() + "\n");
        }

        out.print(list);
        out.printf(
                Locale.ROOT,
                "%s: %,d done, %,d to run%s, in %s%n",
                Phrases.count(sweep.trials().size(), "trial"),
                sweep.trials().size() - toRun.size(),
                toRun.size(),
                sweep.counts().likelyMore(),
                sweep.folder().path());
        if (toRun.isEmpty()) {
            return;
        }
        listener.note("timing a few steps");
        Estimate estimate = sweep.estimate();
        out.printf(
                Locale.ROOT,
                "time:   about %s with %s at a time (%.2f hours of one core or card)%n",
                Units.time(estimate.time()),
                Phrases.count(estimate.trialsAtOnce(), "trial"),
                estimate.busyTime().toSeconds() / 3600.0);
        out.println("memory: up to " + Units.bytes(estimate.memoryBytes()));
        out.println("disk:   up to " + Units.bytes(estimate.diskBytes()));
        estimate.notes().forEach(note -> out.println("note:   " + note));
    }
}
