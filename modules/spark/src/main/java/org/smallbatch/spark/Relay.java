package org.smallbatch.spark;

import com.google.common.base.Throwables;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;
import org.smallbatch.model.Network;
import org.smallbatch.trainer.plan.DataCache;
import org.smallbatch.trainer.plan.PlannedTrial;
import org.smallbatch.trainer.result.Outcome;
import org.smallbatch.trainer.settings.Settings;
import org.smallbatch.trainer.sweep.Claim;
import org.smallbatch.trainer.sweep.Ledger;
import org.smallbatch.trainer.trial.Ending;

/** The driver's side of one trial: sends out its legs one after another, and stores what each brings back. */
final class Relay implements Runnable {
    private final Application application;
    private final Ledger ledger;
    private final Claim claim;
    private final Supplier<Duration> legLength;
    private final BooleanSupplier stopping;

    private @Nullable Broadcast<TaskResult.Paused> from;

    Relay(Application application, Ledger ledger, Claim claim, Supplier<Duration> legLength, BooleanSupplier stopping) {
        this.application = application;
        this.ledger = ledger;
        this.claim = claim;
        this.legLength = legLength;
        this.stopping = stopping;
    }

    @Override
    public void run() {
        try {
            Network network = claim.setup().workload().network();
            from = claim.resumePoint(network)
                    .map(TaskResult.Paused::of)
                    .map(application::send)
                    .orElse(null);
            boolean goesOn = true;
            while (goesOn && !stopping.getAsBoolean()) {
                goesOn = runLeg(network);
            }
        } catch (ExecutionException outOfRetries) {
            fail(new Ending(new Outcome.Failed(cause(outOfRetries)), List.of(), Optional.empty(), Optional.empty()));
        } catch (RuntimeException | OutOfMemoryError fault) {
            fail(Ending.failed(fault));
        } finally {
            claim.close();
        }
    }

    /** Whether another is to follow. */
    private boolean runLeg(Network network) throws ExecutionException {
        Optional<TrainingTask.Report> arrived = sendAndWait();
        if (arrived.isEmpty()) {
            return false;
        }
        TrainingTask.Report report = arrived.get();
        ledger.advanced(claim.job(), report.operations(), report.seconds());
        if (report.result() instanceof TaskResult.Paused paused) {
            claim.checkpoint(paused.open(network));
            from = application.send(paused);
            return true;
        }
        claim.finish(
                ((TaskResult.Ended) report.result()).open(network),
                report.provenance().value());
        return false;
    }

    private Optional<TrainingTask.Report> sendAndWait() throws ExecutionException {
        PlannedTrial trial = claim.job().trial();
        DataCache cache = ledger.cache();
        TrainingTask task = new TrainingTask(
                TaskResult.Text.of(trial.settings(), Settings.class),
                trial.repeat(),
                application.shared(cache.corpus(trial.settings())),
                cache.vectors(trial.settings()).map(application::shared).orElse(null),
                from,
                legLength.get());
        Future<List<TrainingTask.Report>> job = application.submit(task, trial.description());
        Optional<List<TrainingTask.Report>> reports = Application.await(job, stopping);
        if (reports.isEmpty()) {
            job.cancel(true);
        } else if (from != null) {
            from.destroy();
            from = null;
        }
        return reports.map(one -> one.get(0));
    }

    /** A stop makes Spark fail every job, through no fault of the trial's. */
    private void fail(Ending failure) {
        if (!stopping.getAsBoolean()) {
            claim.finish(failure, "");
        }
    }

    private static String cause(ExecutionException fault) {
        Throwable root = Throwables.getRootCause(fault);
        return root instanceof TrainingTask.Fault ? String.valueOf(root.getMessage()) : Application.firstLine(root);
    }
}
