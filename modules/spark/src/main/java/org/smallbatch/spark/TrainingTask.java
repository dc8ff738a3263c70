package org.smallbatch.spark;

import static org.smallbatch.trainer.settings.KnownSettings.ENGINE;
import static org.smallbatch.trainer.settings.KnownSettings.KEEP_CHECKPOINTS;
import static org.smallbatch.trainer.settings.KnownSettings.KEEP_MODELS;

import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.DoubleAdder;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskKilledException;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;
import org.smallbatch.data.corpus.Corpus;
import org.smallbatch.data.split.Dataset;
import org.smallbatch.data.vectors.WordVectors;
import org.smallbatch.model.engine.Device;
import org.smallbatch.model.engine.Engine;
import org.smallbatch.model.engine.Engines;
import org.smallbatch.trainer.plan.DataCache;
import org.smallbatch.trainer.result.Outcome;
import org.smallbatch.trainer.result.Provenance;
import org.smallbatch.trainer.settings.Settings;
import org.smallbatch.trainer.sweep.SpareCheckpoints;
import org.smallbatch.trainer.trial.Cohort;
import org.smallbatch.trainer.trial.Ending;
import org.smallbatch.trainer.trial.Snapshot;
import org.smallbatch.trainer.trial.Trial;
import org.smallbatch.trainer.trial.TrialSetup;

/**
 * One Spark task: a trial from one checkpoint to the next, or to its end. It touches no file, so Spark may run it
 * anywhere, and again.
 */
record TrainingTask(
        TaskResult.Text<Settings> settings,
        int repeat,
        Broadcast<Corpus> corpus,
        @Nullable Broadcast<WordVectors> vectors,
        @Nullable Broadcast<TaskResult.Paused> from,
        Duration length)
        implements Serializable {

    record Report(TaskResult result, double operations, double seconds, TaskResult.Text<Provenance> provenance)
            implements Serializable {}

    /** It has no cause, since Spark ends the whole executor when it finds a lack of memory among the causes. */
    static final class Fault extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Fault(Throwable fault) {
            super(((Outcome.Failed) Ending.failed(fault).outcome()).cause());
        }
    }

    Report run() {
        try {
            return train(setup());
        } catch (TaskKilledException stopped) {
            throw stopped;
        } catch (RuntimeException | OutOfMemoryError | LinkageError fault) {
            throw new Fault(fault);
        }
    }

    private TrialSetup setup() {
        Settings resolved = settings.value();
        Optional<WordVectors> pretrained = Optional.ofNullable(vectors).map(Broadcast::value);
        Dataset data = Dataset.prepare(corpus.value(), pretrained, DataCache.preparation(resolved, repeat));
        return new TrialSetup(resolved, repeat, data, pretrained);
    }

    private Report train(TrialSetup setup) {
        Engine engine = Engines.named(setup.settings().get(ENGINE));
        Provenance provenance = Provenance.here(engine.hardware().description());
        Optional<Snapshot> start = Optional.ofNullable(from)
                .map(sent -> sent.value().open(setup.workload().network()));
        DoubleAdder operations = new DoubleAdder();
        long startNanos = System.nanoTime();
        try (Device device = engine.open(0);
                Trial trial = new Trial(setup, device, start)) {
            Cohort cohort = new Cohort(device);
            boolean pausing = false;
            while (trial.ending().isEmpty() && !pausing) {
                TaskContext.get().killTaskIfInterrupted();
                long step = trial.history().step();
                cohort.advance(List.of(trial), (counted, done) -> operations.add(done));
                // A checkpoint holds steps and not half an evaluation, so a leg without steps would be run for ever.
                pausing = trial.history().step() > step && System.nanoTime() - startNanos >= length.toNanos();
            }
            return new Report(
                    pack(trial, setup.settings()),
                    operations.sum(),
                    (System.nanoTime() - startNanos) / 1e9,
                    TaskResult.Text.of(provenance, Provenance.class));
        }
    }

    private TaskResult pack(Trial trial, Settings resolved) {
        return trial.ending().isPresent()
                ? TaskResult.Ended.of(
                        trial.ending().get(),
                        resolved.get(KEEP_MODELS).keeps(repeat),
                        resolved.get(KEEP_CHECKPOINTS) || SpareCheckpoints.canServe(resolved))
                : TaskResult.Paused.of(trial.snapshot());
    }
}
