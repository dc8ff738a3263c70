package org.smallbatch.api;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import org.smallbatch.trainer.plan.PlannedTrial;
import org.smallbatch.trainer.plan.TrialId;
import org.smallbatch.trainer.result.Outcome;
import org.smallbatch.trainer.result.TrialRecord;
import org.smallbatch.trainer.settings.KnownSettings;
import org.smallbatch.trainer.storage.RunFolder;
import org.smallbatch.trainer.storage.TrialFolder;

/** A trial that has ended. */
public final class TrialResult {
    public enum Status {
        DONE,
        DIVERGED,
        FAILED
    }

    /** Of the selected weights, but for {@code testLast}, which scores the final ones. */
    public record Scores(double train, double dev, double test, double testLast) {}

    private final TrialFolder folder;
    private final PlannedTrial trial;
    private final Outcome outcome;

    TrialResult(RunFolder run, PlannedTrial trial, TrialRecord record) {
        this.folder = run.trial(trial.id());
        this.trial = trial;
        this.outcome = record.outcome();
    }

    public String id() {
        return trial.id().toString();
    }

    TrialId trialId() {
        return trial.id();
    }

    public int repeat() {
        return trial.repeat();
    }

    /** A setting's value as results.csv spells it; empty if the trial does not use it. */
    public Optional<String> setting(String name) {
        return trial.settings().text(KnownSettings.named(name));
    }

    public Status status() {
        return Status.valueOf(outcome.status().toUpperCase(Locale.ROOT));
    }

    /** Empty unless it is done. */
    public Optional<Scores> scores() {
        return outcome instanceof Outcome.Done done
                ? Optional.of(new Scores(done.train(), done.dev(), done.test(), done.testLast()))
                : Optional.empty();
    }

    /** The test score without the sentences that also occur in train. Empty unless it is done, and some but not all do. */
    public Optional<Double> testWithoutOverlap() {
        return outcome instanceof Outcome.Done done ? done.testWithoutOverlap() : Optional.empty();
    }

    /** Why it diverged or failed. */
    public Optional<String> cause() {
        if (outcome instanceof Outcome.Diverged diverged) {
            return Optional.of(diverged.cause());
        }
        return outcome instanceof Outcome.Failed failed ? Optional.of(failed.cause()) : Optional.empty();
    }

    /** It holds curve.csv and, if {@code keep_models} asked for it, the model. */
    public Path folder() {
        return folder.path();
    }

    /** The settings that set it apart, and its repeat. */
    public String description() {
        return trial.description();
    }

    @Override
    public String toString() {
        return description() + ": " + outcome.summary();
    }
}
