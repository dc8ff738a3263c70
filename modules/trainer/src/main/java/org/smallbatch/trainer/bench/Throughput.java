package org.smallbatch.trainer.bench;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Phaser;
import org.smallbatch.model.engine.Device;
import org.smallbatch.model.engine.Engine;
import org.smallbatch.trainer.job.Requirements;
import org.smallbatch.trainer.job.Threads;
import org.smallbatch.trainer.plan.DataShape;
import org.smallbatch.trainer.trial.TimedTrials;
import org.smallbatch.trainer.trial.TrialSetup;

/**
 * How fast an engine trains, in total over the trials in flight: all on its first card, or one on each core.
 *
 * @param examplesPerSecond sentences, or predicted tokens for a language model
 * @param gflops of the arithmetic that the network needs, whatever more the optimizer and the engine do
 */
public record Throughput(int inFlight, double stepsPerSecond, double examplesPerSecond, double gflops) {
    /** Runs as many of {@code trials} as there is room for: untimed for {@code duration}, then timed for as long again. */
    public static Throughput measure(
            Engine engine, Subject subject, int batchSize, int trials, int coresEach, Duration duration) {
        TrialSetup setup = subject.setup(engine, batchSize).withWeightsDrawn();
        Requirements requirements = Requirements.of(setup.settings(), DataShape.of(setup.data()));
        Runtime runtime = Runtime.getRuntime();
        int fitting = (int) Math.max(1, Math.min(trials, runtime.maxMemory() / requirements.bytes()));
        boolean onCores = engine.hardware().cards().isEmpty();
        int devices = onCores ? Math.min(fitting, runtime.availableProcessors()) : 1;

        List<Throughput> parts = new CopyOnWriteArrayList<>();
        // A core that was timed while others still warmed up, or had ended, would have more than its share of the
        // cache.
        Phaser warm = new Phaser(devices);
        Runnable timeOneDevice = () -> {
            try (Device device = engine.open(0);
                    TimedTrials timed = new TimedTrials(setup, device, onCores ? 1 : fitting)) {
                device.useCores(coresEach);
                timed.train(duration);
                warm.arriveAndAwaitAdvance();
                TimedTrials.Rate rate = timed.train(duration);
                parts.add(new Throughput(
                        timed.copies(),
                        rate.steps(),
                        rate.examples(),
                        rate.steps() * requirements.cost().networkPerStep() / 1e9));
            }
        };
        Threads.runAll(Collections.nCopies(devices, timeOneDevice), warm::forceTermination);
        return parts.stream().reduce(Throughput::plus).orElseThrow();
    }

    private Throughput plus(Throughput other) {
        return new Throughput(
                inFlight + other.inFlight,
                stepsPerSecond + other.stepsPerSecond,
                examplesPerSecond + other.examplesPerSecond,
                gflops + other.gflops);
    }
}
