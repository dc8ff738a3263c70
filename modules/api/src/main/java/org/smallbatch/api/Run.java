package org.smallbatch.api;

import static org.smallbatch.trainer.settings.KnownSettings.ENGINE;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.smallbatch.base.Phrases;
import org.smallbatch.data.DataFolder;
import org.smallbatch.report.Report;
import org.smallbatch.trainer.experiment.Experiment;
import org.smallbatch.trainer.plan.PlannedTrial;
import org.smallbatch.trainer.result.TrialRecord;
import org.smallbatch.trainer.storage.RunFolder;
import org.smallbatch.trainer.sweep.Cluster;
import org.smallbatch.trainer.sweep.Scheduler;
import org.smallbatch.trainer.sweep.Shard;
import org.smallbatch.trainer.sweep.Sweep;
import org.smallbatch.trainer.sweep.SweepListener;
import org.smallbatch.trainer.sweep.SweepOptions;
import org.smallbatch.trainer.sweep.TrialCounts;

/** Where and how an experiment runs. None of it changes a result. */
@SuppressWarnings("CanIgnoreReturnValueSuggester") // Every setter returns this.
public final class Run {
    static {
        // Arbiter asks for a logger that it never uses here, and SLF4J would warn a program that has none.
        System.getProperties().putIfAbsent("slf4j.internal.verbosity", "ERROR");
    }

    private final Optional<Path> folder;
    private Experiment experiment;
    private Path data = Path.of(System.getenv().getOrDefault("SMALLBATCH_DATA", "datasets"));
    private Optional<Integer> workers = Optional.empty();
    private List<Integer> devices = List.of();
    private Optional<Duration> maxTime = Optional.empty();
    private Shard shard = Shard.ALL;
    private Duration checkpointEvery = SweepOptions.USUAL_CHECKPOINT_INTERVAL;
    private Optional<String> sparkMaster = Optional.empty();
    private boolean cuda;
    private volatile boolean stopped;
    private @Nullable RunFolder planned;
    private String command = "smallbatch run experiment.yaml";
    private Listener listener = new Listener() {};

    Run(Experiment experiment, Optional<Path> folder) {
        this.experiment = experiment;
        this.folder = folder;
    }

    /** The folder of benchmarks and vectors. Default: {@code SMALLBATCH_DATA}, then {@code datasets}. */
    public Run data(Path root) {
        data = root;
        return this;
    }

    /** Default: every core, as far as memory allows. */
    public Run workers(int count) {
        workers = Optional.of(count);
        return this;
    }

    /** The graphics cards to use, by index. Default: all. */
    public Run devices(Integer... cards) {
        devices = List.of(cards);
        return this;
    }

    public Run maxTime(Duration limit) {
        maxTime = Optional.of(limit);
        return this;
    }

    /** Runs share {@code index} of {@code count}, from 0, into a folder that the other shards may share. */
    public Run shard(int index, int count) {
        shard = new Shard(index, count);
        return this;
    }

    /** The least time between a trial's checkpoints. Default: a minute. */
    public Run checkpointEvery(Duration interval) {
        checkpointEvery = interval;
        return this;
    }

    /** Runs the trials on Apache Spark, which needs smallbatch-spark on the class path. */
    public Run spark(String master) {
        sparkMaster = Optional.of(master);
        return this;
    }

    /** Makes dl4j the default engine, for a class path that holds ND4J's CUDA backend. */
    public Run cuda() {
        cuda = true;
        experiment = experiment.withDefault(ENGINE.is("dl4j"));
        return this;
    }

    /** What the report and {@code status} give as the way to run this again. */
    public Run command(String text) {
        command = text;
        return this;
    }

    public Run listener(Listener hearer) {
        listener = hearer;
        return this;
    }

    /** Checks the data, lists the trials, and estimates time, memory and disk. It writes no file. */
    public void dryRun(PrintWriter out) {
        new DryRun(plan(options()), out, listener).print();
    }

    /** Trains what is left and writes the report. Interrupting the thread stops it cleanly, as {@link #maxTime} does. */
    public Results execute() {
        SweepOptions options = options();
        Optional<Scheduler> cluster =
                sparkMaster.map(master -> Cluster.installed().scheduler(master, options));
        Sweep sweep = plan(options);
        listener.note(String.format(
                Locale.ROOT,
                "%s: %s, %,d to run%s, in %s",
                sweep.plan().title(),
                Phrases.count(sweep.trials().size(), "trial"),
                sweep.jobs().size(),
                sweep.counts().likelyMore(),
                sweep.folder().path()));

        Sweep.Result result = cluster.map(sweep::run).orElseGet(sweep::run);
        if (result.counts().left() > 0) {
            listener.note("stopped with " + Phrases.count(result.counts().left(), "trial")
                    + " left; run the same command to go on");
        }
        if (result.counts().failed() > 0) {
            listener.note(Phrases.count(result.counts().failed(), "trial") + " failed; the same command tries again");
        }
        // A file channel closes when an interrupted thread writes to it.
        boolean interrupted = Thread.interrupted();
        try {
            Results results = new Results(sweep.folder(), sweep.results(), result.faulty());
            listener.trainingEnded(results);
            sweep.writeReport();
            return results;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Makes {@link #execute} checkpoint its trials and return. Any thread may call it. */
    public void stop() {
        stopped = true;
    }

    private SweepOptions options() {
        return new SweepOptions(
                folder, new DataFolder(data), workers, devices, shard, maxTime, checkpointEvery, command);
    }

    private Sweep plan(SweepOptions options) {
        experiment.published().ifPresent(Report::checkPublished);
        Sweep sweep = new Sweep(experiment, options, Report.REPORTER, new Relay());
        sweep.stopWhen(() -> stopped);
        planned = sweep.folder();
        if (cuda
                && sweep.trials().stream()
                        .noneMatch(trial -> trial.settings().get(ENGINE).equals("dl4j"))) {
            listener.note("warning: --cuda acts on engine dl4j only, which no trial uses");
        }
        return sweep;
    }

    private final class Relay implements SweepListener {
        @Override
        public void note(String line) {
            listener.note(line);
        }

        @Override
        public void ended(PlannedTrial trial, TrialRecord record) {
            listener.trialEnded(new TrialResult(Objects.requireNonNull(planned), trial, record));
        }

        @Override
        public void progress(TrialCounts counts) {
            listener.progress(
                    counts.ended(), counts.running(), counts.trials() + counts.searching(), counts.timeLeft());
        }
    }
}
