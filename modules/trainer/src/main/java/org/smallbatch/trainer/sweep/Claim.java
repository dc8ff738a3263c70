package org.smallbatch.trainer.sweep;

import static org.smallbatch.trainer.settings.KnownSettings.KEEP_CHECKPOINTS;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.smallbatch.model.Network;
import org.smallbatch.trainer.job.Job;
import org.smallbatch.trainer.plan.TrialId;
import org.smallbatch.trainer.result.Outcome;
import org.smallbatch.trainer.result.Provenance;
import org.smallbatch.trainer.result.TrialRecord;
import org.smallbatch.trainer.storage.Checkpoint;
import org.smallbatch.trainer.storage.RunFolder;
import org.smallbatch.trainer.storage.TrialFolder;
import org.smallbatch.trainer.storage.TrialLock;
import org.smallbatch.trainer.trial.Ending;
import org.smallbatch.trainer.trial.History;
import org.smallbatch.trainer.trial.Snapshot;
import org.smallbatch.trainer.trial.TrialSetup;

/** The right to run one job, and the only way to write to its folder. One thread at a time. */
public final class Claim implements Admission, AutoCloseable {
    private static final Duration SHOW_EVERY = Duration.ofSeconds(1);

    private final boolean endedBefore;
    private final Ledger ledger;
    private final Job job;
    private final RunFolder folder;
    private final TrialFolder stored;
    private final TrialLock lock;
    private final List<TrialId> ancestors;
    private Optional<TrialId> continuedFrom = Optional.empty();
    private boolean warnedOfCheckpoint;
    private boolean released;
    private long shownNanos = System.nanoTime();
    private int shownPoints;

    Claim(Ledger ledger, Job job, RunFolder folder, TrialLock lock, List<TrialId> ancestors) {
        this.ledger = ledger;
        this.job = job;
        this.folder = folder;
        this.stored = folder.trial(job.trial().id());
        this.lock = lock;
        this.endedBefore = stored.record()
                .filter(record -> record.outcome() instanceof Outcome.Done)
                .isPresent();
        this.ancestors = ancestors;
    }

    public Job job() {
        return job;
    }

    public TrialSetup setup() {
        return TrialSetup.of(job.trial().settings(), job.trial().repeat(), ledger.cache());
    }

    /** Its own checkpoint, or else that of a smaller budget. A damaged one is passed over with a warning. */
    public Optional<Snapshot> resumePoint(Network network) {
        TrialId own = job.trial().id();
        for (TrialId id : Stream.concat(Stream.of(own), ancestors.stream()).toList()) {
            Path file = folder.lastCheckpoint(id);
            try {
                Checkpoint checkpoint = Checkpoint.read(file, own.lineage(), network);
                continuedFrom = id.equals(own) ? checkpoint.continuedFrom() : Optional.of(id);
                long step = checkpoint.snapshot().history().step();
                ledger.note(String.format(
                        Locale.ROOT, "%s goes on from step %,d", job.trial().description(), step));
                ledger.advanced(job, step * job.requirements().cost().perStep(), 0);
                return Optional.of(checkpoint.snapshot());
            } catch (NoSuchFileException none) {
                // Most trials have none.
            } catch (IOException damaged) {
                ledger.note("warning: passing over " + file + ", which is " + damaged.getMessage());
            }
        }
        return Optional.empty();
    }

    /** For those who watch, about once a second. One that runs again for an output already has its whole curve. */
    void show(History history) {
        if (System.nanoTime() - shownNanos < SHOW_EVERY.toNanos()) {
            return;
        }
        shownNanos = System.nanoTime();
        try {
            stored.show(history.step(), endedBefore ? List.of() : history.curve(), shownPoints);
            shownPoints = history.curve().size();
        } catch (IOException onlyWatchersMissIt) {
            shownPoints = 0;
        }
    }

    /** Training goes on whether or not it could be written. */
    public void checkpoint(Snapshot snapshot) {
        if (ledger.tenancy.isGone()) {
            return;
        }
        show(snapshot.history());
        try {
            files().checkpoint(snapshot);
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
        if (ledger.tenancy.isGone()) {
            close();
            return;
        }
        TrialRecord record;
        try {
            record = files().scores(ending, provenance);
        } catch (UncheckedIOException fault) {
            close();
            ledger.unstored(job, fault, "will run again (" + ending.outcome().summary() + ")");
            return;
        }
        try {
            storeOutputs(record, ending);
        } catch (UncheckedIOException fault) {
            ledger.outputMissing(fault.getMessage() + "; the scores are safe, and the next run makes up the rest");
        } catch (OutOfMemoryError noRoom) {
            ledger.outputMissing("no memory to store the model or checkpoint of "
                    + job.trial().description() + "; the scores are safe");
        }
        close();
        ledger.stored(job, record);
    }

    private void storeOutputs(TrialRecord record, Ending ending) {
        if (ending.outcome() instanceof Outcome.Failed) {
            return;
        }
        if (job.trial().keepsModel() && ending.model().isPresent()) {
            files().model(ending, setup());
        }
        if (job.trial().settings().get(KEEP_CHECKPOINTS) && ending.last().isPresent()) {
            checkpoint(ending.last().get());
        } else {
            files().retireCheckpoint(record, ending);
        }
    }

    private TrialFiles files() {
        return new TrialFiles(ledger, folder, job, continuedFrom);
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
