package org.smallbatch.trainer.sweep;

import static org.smallbatch.trainer.settings.Declared.DIAGNOSTICS;
import static org.smallbatch.trainer.settings.Declared.KEEP_CHECKPOINTS;

import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.smallbatch.trainer.folder.Outcome;
import org.smallbatch.trainer.folder.RunFolder;
import org.smallbatch.trainer.folder.TrialFolder;
import org.smallbatch.trainer.folder.TrialRecord;
import org.smallbatch.trainer.plan.Materials;
import org.smallbatch.trainer.plan.Plan;
import org.smallbatch.trainer.plan.PlannedTrial;
import org.smallbatch.trainer.plan.TrialId;
import org.smallbatch.trainer.settings.Settings;

/**
 * A shard's trials, set against what the folder already holds.
 *
 * @param jobs those that are not complete
 * @param standing of the complete ones
 */
record Agenda(List<PlannedTrial> trials, List<Job> jobs, Standing standing) {
    static Agenda of(Plan plan, Shard shard, RunFolder folder, Materials materials) {
        List<PlannedTrial> trials =
                plan.trials().stream().filter(trial -> shard.holds(trial.id())).toList();
        Set<TrialId> begun = new HashSet<>(folder.storedTrials());
        Map<Settings, Demand> demands = new HashMap<>();
        List<Job> jobs = new ArrayList<>();
        Standing standing = Standing.untouched(trials.size());
        for (PlannedTrial trial : trials) {
            Optional<TrialRecord> complete =
                    begun.contains(trial.id()) ? complete(trial, folder.trial(trial.id())) : Optional.empty();
            if (complete.isPresent() && !leftCheckpointBehind(complete.get(), folder.trial(trial.id()))) {
                standing = standing.with(complete.get().outcome());
            } else {
                jobs.add(new Job(
                        trial,
                        demands.computeIfAbsent(
                                trial.settings(), settings -> Demand.of(settings, materials.shape(settings)))));
            }
        }
        return new Agenda(trials, List.copyOf(jobs), standing);
    }

    /** The record of a trial that has ended, with every output that is now asked of it. */
    static Optional<TrialRecord> complete(PlannedTrial trial, TrialFolder stored) {
        return stored.record().filter(record -> isComplete(trial, record, stored));
    }

    static boolean isComplete(PlannedTrial trial, TrialRecord record, TrialFolder stored) {
        if (record.outcome() instanceof Outcome.Done done) {
            return (done.diagnostics().isPresent() || !trial.settings().get(DIAGNOSTICS))
                    && (!trial.keepsModel() || Files.exists(stored.model()));
        }
        return record.outcome() instanceof Outcome.Diverged;
    }

    /** As a kill does between a trial's last two writes. Claiming the trial clears it away. */
    static boolean leftCheckpointBehind(TrialRecord record, TrialFolder stored) {
        return !record.settings().get(KEEP_CHECKPOINTS) && Files.exists(stored.checkpoint());
    }
}
