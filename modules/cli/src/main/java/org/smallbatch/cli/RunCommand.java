package org.smallbatch.cli;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.smallbatch.api.Experiment;
import org.smallbatch.api.Results;
import org.smallbatch.api.Run;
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
        Experiment experiment = arguments
                .file()
                .map(Experiment::read)
                .orElseGet(Experiment::create)
                .override(arguments.overrides().toArray(String[]::new));
        ProgressDisplay display = new ProgressDisplay(streams);
        Run run = flags.applyTo(experiment).command(streams.typed()).listener(display);
        spark.ifPresent(run::spark);
        if (cuda) {
            run.cuda();
        }
        if (dryRun) {
            run.dryRun(streams.out());
            return ExitCode.OK;
        }
        CountDownLatch ended = new CountDownLatch(1);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            if (ended.getCount() > 0) {
                run.stop();
                display.note("stopping; run the same command to go on");
                if (!Uninterruptibles.awaitUninterruptibly(ended, GRACE)) {
                    display.note("stopped without waiting for the last checkpoints or the report");
                }
            }
        }));
        try {
            Results results = run.execute();
            display.note("report: " + results.folder().resolve("report.html"));
            return results.faulty() ? ExitCode.SOFTWARE : ExitCode.OK;
        } finally {
            display.clear();
            ended.countDown();
        }
    }
}
