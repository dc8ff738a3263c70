package org.smallbatch.spark;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.smallbatch.data.corpus.Corpus;
import org.smallbatch.data.vectors.WordVectors;

/** A sweep's connection to Spark. Any thread may call it. */
final class Application implements AutoCloseable {
    /** How soon a wait notices a stop. */
    static final Duration POLL = Duration.ofMillis(200);
    /** A standalone master answers at once, even when it has no cores to give. Other kinds may queue. */
    private static final Duration ANSWER = Duration.ofSeconds(40);

    private final JavaSparkContext context;
    private final Map<Corpus, Broadcast<Corpus>> corpora = new ConcurrentHashMap<>();
    private final Map<WordVectors, Broadcast<WordVectors>> vectors = new ConcurrentHashMap<>();

    private Application(JavaSparkContext context) {
        this.context = context;
    }

    /** Empty if it was told to stop first. */
    static Optional<Application> start(Master master, SparkConf conf, BooleanSupplier stopping) {
        long deadline = System.nanoTime() + ANSWER.toNanos();
        BooleanSupplier overdue = () -> master.isStandalone() && System.nanoTime() - deadline > 0;
        CompletableFuture<Application> starting =
                CompletableFuture.supplyAsync(() -> new Application(new JavaSparkContext(conf)), task -> {
                    Thread thread = new Thread(task, "smallbatch-spark-start");
                    thread.setDaemon(true);
                    thread.start();
                });
        Optional<Application> started;
        try {
            started = await(starting, () -> stopping.getAsBoolean() || overdue.getAsBoolean());
        } catch (ExecutionException e) {
            if (stopping.getAsBoolean()) {
                return Optional.empty();
            }
            throw master.fault("could not be used: " + firstLine(Throwables.getRootCause(e)), e);
        }
        if (started.isEmpty()) {
            var unused = starting.thenAccept(Application::close);
            if (!stopping.getAsBoolean()) {
                throw master.fault(
                        "did not answer in " + ANSWER.toSeconds()
                                + " s; check that this is its own port, not its web page's, and that it runs Spark 4.3",
                        new TimeoutException());
            }
        }
        return started;
    }

    /** Empty if it gave up first. */
    static <T> Optional<T> await(Future<T> future, BooleanSupplier givingUp) throws ExecutionException {
        while (true) {
            try {
                return Optional.of(Objects.requireNonNull(Uninterruptibles.getUninterruptibly(future, POLL)));
            } catch (TimeoutException notYet) {
                if (givingUp.getAsBoolean()) {
                    return Optional.empty();
                }
            }
        }
    }

    /** Spark's messages go on with a stack trace. */
    static String firstLine(Throwable fault) {
        return fault.toString().lines().findFirst().orElseThrow();
    }

    /** How many tasks can run now. */
    int cores() {
        if (context.isLocal()) {
            return context.defaultParallelism();
        }
        int executors = context.sc().statusTracker().getExecutorInfos().length - 1; // the driver is listed too
        return Math.max(0, executors) * context.getConf().getInt(Configuration.CORES, 1);
    }

    /** Each executor fetches it once, and keeps it. */
    Broadcast<Corpus> shared(Corpus corpus) {
        return corpora.computeIfAbsent(corpus, context::broadcast);
    }

    Broadcast<WordVectors> shared(WordVectors read) {
        return vectors.computeIfAbsent(read, context::broadcast);
    }

    /** Weights may be larger than a task can be, and as a broadcast they go to disk when the driver is short of memory. */
    Broadcast<TaskResult.Paused> send(TaskResult.Paused checkpoint) {
        return context.broadcast(checkpoint);
    }

    /** A job of one task, so that a trial's failure is its own. */
    Future<List<TrainingTask.Report>> submit(TrainingTask task, String description) {
        context.setJobDescription(description);
        return context.parallelize(List.of(task), 1).map(TrainingTask::run).collectAsync();
    }

    boolean hasEnded() {
        return context.sc().isStopped();
    }

    @Override
    public void close() {
        context.close();
    }
}
