package org.smallbatch.spark;

import com.google.common.collect.Comparators;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.apache.spark.SparkConf;
import org.smallbatch.base.InputException;
import org.smallbatch.model.engine.Engine;
import org.smallbatch.trainer.job.Job;
import org.smallbatch.trainer.sweep.Backlog;
import org.smallbatch.trainer.sweep.Claim;
import org.smallbatch.trainer.sweep.Ledger;
import org.smallbatch.trainer.sweep.Scheduler;
import org.smallbatch.trainer.sweep.SweepOptions;
import org.smallbatch.trainer.trial.Snapshot;

/** Keeps as many trials in flight as Spark has cores, so that the driver locks and holds only those that run. */
final class SparkScheduler implements Scheduler {
    /** Every checkpoint passes through the driver, whose network and disk must keep up. */
    private static final double CHECKPOINT_BYTES_PER_SECOND = 10e6;

    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Master master;
    private final SweepOptions options;
    private final AtomicInteger inFlight = new AtomicInteger();
    private final Semaphore landings = new Semaphore(0);
    private volatile boolean abandoned;

    SparkScheduler(Master master, SweepOptions options) {
        this.master = master;
        this.options = options;
    }

    @Override
    public void check(List<Job> jobs) {
        for (Engine engine :
                jobs.stream().map(job -> job.requirements().engine()).distinct().toList()) {
            // The first test spares a driver with no card the engine's complaint about that.
            if (engine.name().equals("gpu") || !engine.hardware().cards().isEmpty()) {
                throw new InputException("Spark runs trials on processor cores, but engine " + engine.name()
                        + " runs on graphics cards; for several machines with cards use --shard");
            }
        }
        if (!jobs.isEmpty()) {
            master.requireReachable();
        }
    }

    @Override
    public void run(Ledger ledger) {
        if (ledger.jobs().isEmpty()) {
            return;
        }
        SparkConf conf = Configuration.of(master, ledger.jobs());
        Optional<Application> started = Application.start(master, conf, ledger::isStopping);
        if (started.isEmpty()) {
            return;
        }
        try (Application application = started.get()) {
            ExecutorService threads = Executors.newCachedThreadPool();
            try {
                dispatch(application, ledger, threads, conf);
            } finally {
                abandoned = true;
                threads.shutdown();
                Uninterruptibles.awaitTerminationUninterruptibly(threads);
            }
            if (application.hasEnded() && !ledger.isStopping()) {
                throw master.fault(
                        "ended the application, and its log says why; what finished is stored, so run the same command to go on",
                        new IllegalStateException());
            }
        }
    }

    private void dispatch(Application application, Ledger ledger, ExecutorService threads, SparkConf conf) {
        BooleanSupplier stopping = () -> abandoned || ledger.isStopping() || application.hasEnded();
        Backlog backlog = Backlog.remote(ledger);
        long complaintDueNanos = System.nanoTime() + PATIENCE.toNanos();
        // In this order, since a trial that lands may add to the backlog.
        while (!stopping.getAsBoolean() && !(inFlight.get() == 0 && backlog.isEmpty())) {
            int cores = application.cores();
            if (cores > 0) {
                complaintDueNanos = System.nanoTime() + PATIENCE.toNanos();
            } else if (System.nanoTime() - complaintDueNanos > 0) {
                complaintDueNanos += 10 * PATIENCE.toNanos();
                ledger.note("waiting for Spark to grant executors (%s=%s, %s=%s)"
                        .formatted(
                                Configuration.CORES,
                                conf.get(Configuration.CORES),
                                Configuration.MEMORY,
                                conf.get(Configuration.MEMORY)));
            }
            // A cluster that grows on demand grants nothing until a task waits.
            int room = options.workers().orElse(Math.max(1, cores));
            while (inFlight.get() < room) {
                Optional<Claim> claim = backlog.take(job -> true);
                if (claim.isEmpty()) {
                    break;
                }
                Job job = claim.get().job();
                launch(new Relay(application, ledger, claim.get(), () -> legLength(job), stopping), threads);
            }
            if (Uninterruptibles.tryAcquireUninterruptibly(landings, Application.POLL)) {
                landings.drainPermits();
            }
        }
    }

    private void launch(Relay relay, ExecutorService threads) {
        inFlight.incrementAndGet();
        threads.execute(() -> {
            try {
                relay.run();
            } finally {
                inFlight.decrementAndGet();
                landings.release();
            }
        });
    }

    /** Uneven, so that trials that began together do not all come back together. */
    private Duration legLength(Job job) {
        double bytes = Snapshot.bytes(job.requirements().workload());
        double seconds = inFlight.get() * bytes / CHECKPOINT_BYTES_PER_SECOND;
        return Comparators.max(
                options.checkpointEvery(),
                Duration.ofMillis(
                        Math.round(seconds * ThreadLocalRandom.current().nextDouble(500, 1500))));
    }
}
