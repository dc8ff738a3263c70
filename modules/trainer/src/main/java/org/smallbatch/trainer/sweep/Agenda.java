package org.smallbatch.trainer.sweep;

import static org.smallbatch.trainer.settings.KnownSettings.DIAGNOSTICS;
import static org.smallbatch.trainer.settings.KnownSettings.KEEP_CHECKPOINTS;

import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.smallbatch.trainer.job.Job;
import org.smallbatch.trainer.plan.DataCache;
import org.smallbatch.trainer.plan.Plan;
import org.smallbatch.trainer.plan.PlannedTrial;
import org.smallbatch.trainer.plan.TrialId;
import org.smallbatch.trainer.result.Outcome;
import org.smallbatch.trainer.result.TrialRecord;
import org.smallbatch.trainer.storage.RunFolder;
import org.smallbatch.trainer.storage.StoredModel;
import org.smallbatch.trainer.storage.TrialFolder;

/**
 * A shard's trials, set against what the folder already holds.
 *
 * @param trials those asked for so far; a rate search adds to them as it goes
 * @param jobs those that are not complete
 * @param likely stand-ins for the jobs that the searches are expected to add
 * @param counts of the complete ones
 */
record Agenda(Plan plan, Shard shard, List<PlannedTrial> trials, List<Job> jobs, List<Job> likely, TrialCounts counts) {
    static Agenda of(Plan plan, Shard shard, RunFolder folder, DataCache cache) {
        Contests contests = new Contests(plan, shard, folder);
        List<PlannedTrial> trials = contests.asked();
        List<PlannedTrial> searches = contests.underWay(contests.all());
        Set<TrialId> begun = new HashSet<>(folder.storedTrials());
        Function<PlannedTrial, Job> asJob = Job.maker(cache);
        List<Job> jobs = new ArrayList<>();
        TrialCounts counts = TrialCounts.untouched(trials.size(), searches.size());
        for (PlannedTrial trial : trials) {
            Optional<TrialRecord> complete =
                    begun.contains(trial.id()) ? complete(trial, folder.trial(trial.id())) : Optional.empty();
            if (complete.isPresent() && !leftCheckpointBehind(complete.get(), folder.trial(trial.id()))) {
                counts = counts.with(complete.get().outcome());
            } else {
                jobs.add(asJob.apply(trial));
            }
        }
        return new Agenda(
                plan,
                shard,
                trials,
                List.copyOf(jobs),
                searches.stream().map(asJob).toList(),
                counts);
    }

    /** For an estimate. */
    List<Job> jobsAndLikely() {
        return Stream.concat(jobs.stream(), likely.stream()).toList();
    }

    /** The record of a trial that has ended, with every output that is now asked of it. It reads the model through. */
    static Optional<TrialRecord> complete(PlannedTrial trial, TrialFolder stored) {
        return stored.record()
                .filter(record -> isComplete(trial, record, stored))
                .filter(record -> !trial.owesModel()
                        || !(record.outcome() instanceof Outcome.Done)
                        || StoredModel.isSound(stored.model()));
    }

    static boolean isComplete(PlannedTrial trial, TrialRecord record, TrialFolder stored) {
        if (record.outcome() instanceof Outcome.Done done) {
            return (done.diagnostics().isPresent() || !trial.settings().get(DIAGNOSTICS))
                    && (!trial.owesModel() || Files.exists(stored.model()));
        }
        return record.outcome() instanceof Outcome.Diverged;
    }

    /** As a kill does between a trial's last two writes. Claiming the trial clears it away. */
    static boolean leftCheckpointBehind(TrialRecord record, TrialFolder stored) {
        return !record.settings().get(KEEP_CHECKPOINTS) && Files.exists(stored.checkpoint());
    }
}
