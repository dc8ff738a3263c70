package org.smallbatch.trainer.sweep;

import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.smallbatch.base.AtomicFile;
import org.smallbatch.trainer.job.Job;
import org.smallbatch.trainer.plan.PlannedTrial;
import org.smallbatch.trainer.plan.TrialId;
import org.smallbatch.trainer.result.Evaluation;
import org.smallbatch.trainer.result.Outcome;
import org.smallbatch.trainer.result.Provenance;
import org.smallbatch.trainer.result.TrialRecord;
import org.smallbatch.trainer.storage.Checkpoint;
import org.smallbatch.trainer.storage.RunFolder;
import org.smallbatch.trainer.storage.StoredModel;
import org.smallbatch.trainer.storage.TrialFolder;
import org.smallbatch.trainer.trial.Ending;
import org.smallbatch.trainer.trial.Snapshot;
import org.smallbatch.trainer.trial.TrialSetup;

/** Writes what one trial leaves in the run folder, for the holder of its {@link Claim}. */
record TrialFiles(Ledger ledger, RunFolder folder, Job job, Optional<TrialId> continuedFrom) {
    private TrialFolder stored() {
        return folder.trial(job.trial().id());
    }

    void checkpoint(Snapshot snapshot) {
        checkpoint(snapshot, stored().checkpoint());
    }

    private void checkpoint(Snapshot snapshot, Path file) {
        new Checkpoint(job.trial().id().lineage(), snapshot, continuedFrom).write(file);
    }

    TrialRecord scores(Ending ending, Provenance provenance) {
        PlannedTrial trial = job.trial();
        TrialRecord fresh = new TrialRecord(
                trial.id(),
                trial.repeat(),
                ending.outcome(),
                trial.settings(),
                ledger.cache().checksums(trial.settings()),
                provenance,
                continuedFrom);
        Optional<TrialRecord> earlier = stored().record();
        if (earlier.isPresent() && earlier.get().outcome() instanceof Outcome.Done before) {
            // It ran again only for an output that it lacked.
            if (!(ending.outcome() instanceof Outcome.Done again)) {
                ledger.outputMissing(
                        trial.description() + " keeps its scores, but running it again for its model or diagnostics "
                                + ending.outcome().summary());
                return earlier.get();
            }
            if (again.scoresAs(before)) {
                return write(fresh.with(before.completedBy(again)), List.of());
            }
            // On another kind of processor, say. The old weights do not give the new scores.
            AtomicFile.delete(stored().model());
        }
        return write(fresh, ending.curve());
    }

    private TrialRecord write(TrialRecord record, List<Evaluation> curve) {
        try {
            stored().write(record, curve);
        } catch (UncheckedIOException fault) {
            if (record.outcome() instanceof Outcome.Failed) {
                throw fault;
            }
            // On a full disk the result is worth more than the checkpoint.
            AtomicFile.delete(stored().checkpoint());
            stored().write(record, curve);
        }
        return record;
    }

    void model(Ending ending, TrialSetup setup) {
        StoredModel.of(setup, ending).write(stored().model());
    }

    /** For a trial that has ended and was not asked to keep its checkpoint. Its own makes a smaller budget's needless. */
    void retireCheckpoint(TrialRecord record, Ending ending) {
        AtomicFile.delete(stored().checkpoint());
        try {
            if (ending.last().isPresent()
                    && SpareCheckpoints.isWanted(record, ending.curve())
                    && ledger.spares.admits(Snapshot.bytes(job.requirements().workload()))) {
                checkpoint(ending.last().get(), folder.spareCheckpoint(record.id()));
            }
            continuedFrom.map(folder::spareCheckpoint).ifPresent(AtomicFile::delete);
        } catch (UncheckedIOException nobodyAskedForIt) {
            // A larger budget then starts afresh.
        }
    }
}
