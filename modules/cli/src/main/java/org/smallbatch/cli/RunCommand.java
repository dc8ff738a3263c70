package org.smallbatch.cli;

import static org.smallbatch.trainer.settings.Declared.ENGINE;

import com.google.common.util.concurrent.Uninterruptibles;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.smallbatch.base.Phrases;
import org.smallbatch.report.Report;
import org.smallbatch.trainer.experiment.Experiment;
import org.smallbatch.trainer.sweep.Cluster;
import org.smallbatch.trainer.sweep.Scheduler;
import org.smallbatch.trainer.sweep.Standing;
import org.smallbatch.trainer.sweep.Sweep;
import org.smallbatch.trainer.sweep.SweepOptions;
import org.smallbatch.trainer.sweep.Units;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "run",
        description =
                "Trains what is left of an experiment, and prints its table. Running it again never repeats or loses work.",
        sortOptions = false,
        footerHeading = "%nExamples:%n",
        footer = {
            "  smallbatch run experiments/quickstart.yaml",
            "  smallbatch run dataset=subj batch_size=1,35 dropout=0,0.2 repeats=3",
            "  smallbatch run train_file=reviews.csv batch_size=1,8,64 --dry-run"
        })
final class RunCommand implements Callable<Integer> {
    /** How long Ctrl-C waits for the checkpoints and the report. Whatever it cuts short is safe to cut. */
    private static final Duration GRACE = Duration.ofSeconds(8);

    private static final String GO_ON = "run the same command to go on";

    @Mixin
    private ExperimentArguments arguments = new ExperimentArguments();

    @Mixin
    private RunFlags flags = new RunFlags();

    @Mixin
    private Streams streams = new Streams();

    @Option(
            names = "--dry-run",
            description = "Check the data, list the trials, and estimate time, memory and disk. Write nothing.")
    private boolean dryRun;

    @Option(
            names = "--cuda",
            description =
                    "Train with engine dl4j on ND4J's CUDA backend. For cards that it does not support, use engine=gpu.")
    private boolean cuda;

    /** spark-submit names its master in this property. */
    @Option(
            names = "--spark",
            paramLabel = "MASTER",
            description = "Run the trials on Apache Spark, such as spark://HOST:7077 or local[2].")
    private Optional<String> spark = Optional.ofNullable(System.getProperty("spark.master"));

    @Override
    public Integer call() {
        try {
            return planAndRun();
        } catch (OutOfMemoryError outsideAnyTrial) {
            streams.err()
                    .println("error: the data, the plan or the report does not fit in Java's "
                            + Units.bytes(Runtime.getRuntime().maxMemory())
                            + " of memory; give it more with SMALLBATCH_JAVA_OPTS=-Xmx..., and " + GO_ON);
            return ExitCode.SOFTWARE;
        }
    }

    private int planAndRun() {
        Experiment experiment = arguments.experiment();
        if (cuda) {
            experiment = experiment.withDefault(ENGINE.is("dl4j"));
        }
        experiment.published().ifPresent(Report::checkPublished);
        ProgressDisplay display = new ProgressDisplay(streams.err());
        SweepOptions options = flags.options(arguments.file(), streams.typed());
        Optional<Scheduler> cluster = spark.map(master -> Cluster.installed().scheduler(master, options));
        Sweep sweep = new Sweep(experiment, options, display);
        if (cuda
                && sweep.trials().stream()
                        .noneMatch(trial -> trial.settings().get(ENGINE).equals("dl4j"))) {
            display.note("warning: --cuda acts on engine dl4j only, which no trial uses");
        }
        if (dryRun) {
            new DryRun(sweep, streams).print();
            return ExitCode.OK;
        }
        CountDownLatch ended = new CountDownLatch(1);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            if (ended.getCount() > 0) {
                sweep.stop();
                display.note("stopping; " + GO_ON);
                if (!Uninterruptibles.awaitUninterruptibly(ended, GRACE)) {
                    display.note("stopped without waiting for the last checkpoints or the report");
                }
            }
        }));
        try {
            return run(sweep, cluster, display);
        } finally {
            ended.countDown();
        }
    }

    private int run(Sweep sweep, Optional<Scheduler> cluster, ProgressDisplay display) {
        Path folder = sweep.folder().path();
        display.note(String.format(
                Locale.ROOT,
                "%s: %s, %,d to run, in %s",
                sweep.plan().title(),
                Phrases.count(sweep.trials().size(), "trial"),
                sweep.jobs().size(),
                folder));
        sweep.onPlanReplaced(() -> Report.of(sweep.results()).write(folder));
        Sweep.Result result;
        try {
            result = cluster.map(sweep::run).orElseGet(sweep::run);
        } finally {
            display.clear();
        }
        Standing standing = result.standing();
        if (standing.left() > 0) {
            display.note("stopped with " + Phrases.count(standing.left(), "trial") + " left; " + GO_ON);
        }
        if (standing.failed() > 0) {
            display.note(Phrases.count(standing.failed(), "trial") + " failed; the same command tries again");
        }
        Report report = Report.of(sweep.results());
        streams.out().print(report.text());
        streams.out().flush();
        report.write(folder);
        display.note("report: " + folder.resolve("report.html"));
        return result.faulty() ? ExitCode.SOFTWARE : ExitCode.OK;
    }
}
