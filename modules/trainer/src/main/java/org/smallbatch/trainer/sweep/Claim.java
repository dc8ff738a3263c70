package org.smallbatch.trainer.sweep;

import static org.smallbatch.trainer.settings.Declared.KEEP_CHECKPOINTS;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.smallbatch.base.AtomicFile;
import org.smallbatch.model.Network;
import org.smallbatch.trainer.folder.Evaluation;
import org.smallbatch.trainer.folder.Outcome;
import org.smallbatch.trainer.folder.Provenance;
import org.smallbatch.trainer.folder.RunFolder;
import org.smallbatch.trainer.folder.TrialFolder;
import org.smallbatch.trainer.folder.TrialLock;
import org.smallbatch.trainer.folder.TrialRecord;
import org.smallbatch.trainer.plan.PlannedTrial;
import org.smallbatch.trainer.plan.TrialId;
import org.smallbatch.trainer.stored.Checkpoint;
import org.smallbatch.trainer.stored.StoredModel;
import org.smallbatch.trainer.trial.Ending;
import org.smallbatch.trainer.trial.Snapshot;
import org.smallbatch.trainer.trial.TrialSetup;

/** The right to run one job, and the only way to write to its folder. One thread at a time. */
public final class Claim implements Admission, AutoCloseable {
    private final Ledger ledger;
    private final Job job;
    private final RunFolder folder;
    private final TrialFolder stored;
    private final TrialLock lock;
    private final List<TrialId> ancestors;
    private Optional<TrialId> continuedFrom = Optional.empty();
    private boolean warnedOfCheckpoint;
    private boolean released;

    Claim(Ledger ledger, Job job, RunFolder folder, TrialLock lock, List<TrialId> ancestors) {
        this.ledger = ledger;
        this.job = job;
        this.folder = folder;
        this.stored = folder.trial(job.trial().id());
        this.lock = lock;
        this.ancestors = ancestors;
    }

    public Job job() {
        return job;
    }

    public TrialSetup setup() {
        return TrialSetup.of(job.trial().settings(), job.trial().repeat(), ledger.materials());
    }

    /** Its own checkpoint, or else that of a smaller budget. A damaged one is passed over with a warning. */
    public Optional<Snapshot> resumePoint(Network network) {
        TrialId own = job.trial().id();
        for (TrialId id : Stream.concat(Stream.of(own), ancestors.stream()).toList()) {
            Path file = folder.trial(id).checkpoint();
            try {
                Checkpoint checkpoint = Checkpoint.read(file, own.lineage(), network);
                continuedFrom = id.equals(own) ? checkpoint.continuedFrom() : Optional.of(id);
                long step = checkpoint.snapshot().history().step();
                ledger.note(String.format(
                        Locale.ROOT, "%s goes on from step %,d", job.trial().description(), step));
                ledger.advanced(job, step * job.demand().cost().perStep(), 0);
                return Optional.of(checkpoint.snapshot());
            } catch (NoSuchFileException none) {
                // Most trials have none.
            } catch (IOException damaged) {
                ledger.note("warning: passing over " + file + ", which is " + damaged.getMessage());
            }
        }
        return Optional.empty();
    }

    /** Training goes on whether or not it could be written. */
    public void checkpoint(Snapshot snapshot) {
        try {
            new Checkpoint(job.trial().id().lineage(), snapshot, continuedFrom).write(stored.checkpoint());
        } catch (UncheckedIOException fault) {
            if (!warnedOfCheckpoint) {
                ledger.note("warning: " + fault.getMessage() + "; going on without this checkpoint");
            }
            warnedOfCheckpoint = true;
        }
    }

    /**
     * Stores the scores, then the model, and gives up the claim.
     *
     * @param hardware where it ran, as its engine describes it
     */
    public void finish(Ending ending, String hardware) {
        finish(ending, Provenance.here(hardware));
    }

    /** For a trial that ran in another process. */
    public void finish(Ending ending, Provenance provenance) {
        TrialRecord record;
        try {
            record = storeScores(ending, provenance);
        } catch (UncheckedIOException fault) {
            close();
            ledger.unstored(job, fault, "will run again (" + ending.outcome().summary() + ")");
            return;
        }
        try {
            storeOutputs(ending);
        } catch (UncheckedIOException fault) {
            ledger.outputMissing(fault.getMessage() + "; the scores are safe, and the next run makes up the rest");
        } catch (OutOfMemoryError noRoom) {
            ledger.outputMissing("no memory to store the model or checkpoint of "
                    + job.trial().description() + "; the scores are safe");
        }
        close();
        ledger.stored(job, record);
    }

    private TrialRecord storeScores(Ending ending, Provenance provenance) {
        PlannedTrial trial = job.trial();
        TrialRecord fresh = new TrialRecord(
                trial.id(),
                trial.repeat(),
                ending.outcome(),
                trial.settings(),
                ledger.materials().checksums(trial.settings()),
                provenance,
                continuedFrom);
        Optional<TrialRecord> earlier = stored.record();
        if (earlier.isPresent() && earlier.get().outcome() instanceof Outcome.Done before) {
            // It ran again only for an output that it lacked.
            if (!(ending.outcome() instanceof Outcome.Done again)) {
                ledger.outputMissing(trial.description()
                        + " keeps its scores, but running it again for its model or diagnostics "
                        + ending.outcome().summary());
                return earlier.get();
            }
            if (again.scoresAs(before)) {
                return write(fresh.with(before.completedBy(again)), List.of());
            }
            // On another kind of processor, say. The old weights do not give the new scores.
            AtomicFile.delete(stored.model());
        }
        return write(fresh, ending.curve());
    }

    private TrialRecord write(TrialRecord record, List<Evaluation> curve) {
        try {
            stored.write(record, curve);
        } catch (UncheckedIOException fault) {
            if (record.outcome() instanceof Outcome.Failed) {
                throw fault;
            }
            // On a full disk the result is worth more than the checkpoint.
            AtomicFile.delete(stored.checkpoint());
            stored.write(record, curve);
        }
        return record;
    }

    private void storeOutputs(Ending ending) {
        if (ending.outcome() instanceof Outcome.Failed) {
            return;
        }
        PlannedTrial trial = job.trial();
        if (trial.keepsModel() && ending.model().isPresent()) {
            StoredModel.of(setup(), ending).write(stored.model());
        }
        if (trial.settings().get(KEEP_CHECKPOINTS) && ending.last().isPresent()) {
            checkpoint(ending.last().get());
        } else {
            AtomicFile.delete(stored.checkpoint());
        }
    }

    /** Gives up the claim. A job that was not finished stays for the next run. */
    @Override
    public void close() {
        if (!released) {
            released = true;
            stored.clearPartials();
            lock.close();
            ledger.released();
        }
    }
}
