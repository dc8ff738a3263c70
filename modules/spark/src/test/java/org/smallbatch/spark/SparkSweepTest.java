package org.smallbatch.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.smallbatch.data.DataFolder;
import org.smallbatch.report.Report;
import org.smallbatch.trainer.experiment.ExperimentFile;
import org.smallbatch.trainer.experiment.Overrides;
import org.smallbatch.trainer.plan.PlannedTrial;
import org.smallbatch.trainer.result.Outcome;
import org.smallbatch.trainer.result.TrialRecord;
import org.smallbatch.trainer.storage.TrialFolder;
import org.smallbatch.trainer.sweep.Cluster;
import org.smallbatch.trainer.sweep.FolderStatus;
import org.smallbatch.trainer.sweep.Shard;
import org.smallbatch.trainer.sweep.Sweep;
import org.smallbatch.trainer.sweep.SweepListener;
import org.smallbatch.trainer.sweep.SweepOptions;
import org.smallbatch.trainer.sweep.TrialCounts;

@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SparkSweepTest {
    private static final Path SAMPLES = Path.of("../trainer/src/test/resources/samples");
    private static final String TWO_CORES = "local[2]";

    @TempDir
    Path temp;

    /** One run of a sample experiment, with a checkpoint after every round of steps. */
    private final class Run implements SweepListener {
        final SweepOptions options;
        final Sweep sweep;
        final List<String> notes = new ArrayList<>();
        final List<PlannedTrial> ended = new ArrayList<>();
        int mostRunning;
        Predicate<Run> stopsWhen = run -> false;

        Run(String out, String model, String overrides) {
            options = new SweepOptions(
                    Optional.of(temp.resolve(out)),
                    new DataFolder(temp.resolve("no-benchmarks")),
                    Optional.empty(),
                    List.of(),
                    Shard.ALL,
                    Optional.empty(),
                    Duration.ZERO,
                    "");
            sweep = new Sweep(
                    Overrides.apply(
                            ExperimentFile.read(SAMPLES.resolve(model + ".yaml")),
                            Splitter.on(' ').splitToList(overrides)),
                    options,
                    Report.REPORTER,
                    this);
        }

        Sweep.Result onSpark(String master) {
            return sweep.run(Cluster.installed().scheduler(master, options));
        }

        @Override
        public void note(String line) {
            notes.add(line);
        }

        @Override
        public void ended(PlannedTrial trial, TrialRecord record) {
            ended.add(trial);
        }

        @Override
        public void progress(TrialCounts counts) {
            mostRunning = Math.max(mostRunning, counts.running());
            if (stopsWhen.test(this)) {
                sweep.stopWhen(() -> true);
            }
        }

        List<TrialFolder> folders() {
            return sweep.trials().stream()
                    .map(trial -> sweep.folder().trial(trial.id()))
                    .toList();
        }

        /** All that is stored, but for timings. */
        List<String> stored() throws IOException {
            List<String> lines = new ArrayList<>();
            for (TrialFolder trial : folders()) {
                TrialRecord record = trial.record().orElseThrow();
                lines.add((record + " " + trial.curve()).replaceAll("[sS]econds=[^,\\]]*", ""));
                lines.add(Files.exists(trial.model()) ? DigestUtils.sha256Hex(Files.readAllBytes(trial.model())) : "");
                lines.add("checkpoint: " + Files.exists(trial.checkpoint()));
            }
            return lines;
        }
    }

    private Run assertSameAsLocal(String model, String overrides) throws IOException {
        Run local = new Run("local", model, overrides);
        local.sweep.run();
        Run spark = new Run("spark", model, overrides);

        Sweep.Result result = spark.onSpark(TWO_CORES);

        assertThat(result.faulty()).as("%s", spark.stored()).isFalse();
        assertThat(spark.stored()).isEqualTo(local.stored());
        assertThat(spark.ended).containsExactlyInAnyOrderElementsOf(spark.sweep.trials());
        assertThat(spark.mostRunning).isLessThanOrEqualTo(2);
        return spark;
    }

    @Test
    void aClassifierWithVectorsNoiseAndDiagnosticsIsStoredAsLocally() throws IOException {
        Path vectors = temp.resolve("vectors.txt");
        Files.write(
                vectors,
                Splitter.onPattern("\\s+")
                        .omitEmptyStrings()
                        .splitToStream(Files.readString(SAMPLES.resolve("reviews-test.tsv")))
                        .distinct()
                        .map(word -> word + " 0.1 -0.2 0.3 0.05 -0.1 0." + word.length())
                        .toList());

        Run spark = assertSameAsLocal(
                "cnn",
                "embeddings=" + vectors
                        + " batch_size=1,8 repeats=2 epochs=1 dropout=0.2 label_corruption=0.1 max_length=6 diagnostics=true");

        assertThat(spark.folders().stream().filter(trial -> Files.exists(trial.model())))
                .hasSize(2);
        assertThat(spark.folders())
                .allSatisfy(trial -> assertThat(
                                ((Outcome.Done) trial.record().orElseThrow().outcome()).diagnostics())
                        .isPresent());
    }

    @Test
    void aLanguageModelCarriesItsStateAndMomentumFromTaskToTaskAndMayDiverge() throws IOException {
        Run spark =
                assertSameAsLocal("lstm", "batch_size=8 epochs=1 momentum=0.5 clip_norm=none learning_rate=0.5,1e6");

        assertThat(spark.folders())
                .extracting(trial -> trial.record().orElseThrow().outcome().status())
                .containsExactlyInAnyOrder("done", "diverged");
    }

    @Test
    void aCheckpointKeptOnSparkServesALargerBudgetLocally() throws IOException {
        assertSameAsLocal("bilstm", "batch_size=8 epochs=1 keep_checkpoints=true");
        Run afterLocal = new Run("local", "bilstm", "batch_size=8 epochs=2");
        Run afterSpark = new Run("spark", "bilstm", "batch_size=8 epochs=2");

        afterLocal.sweep.run();
        afterSpark.sweep.run();

        assertThat(afterSpark.notes).anyMatch(note -> note.contains("goes on from step"));
        assertThat(afterSpark.stored()).isEqualTo(afterLocal.stored());
    }

    @Test
    void aSweepPassesFromThisMachineToSparkAndBack() throws IOException {
        String overrides = "batch_size=16 epochs=2 repeats=10";
        Run whole = new Run("whole", "cnn", overrides);
        whole.sweep.run();

        Run first = new Run("parts", "cnn", "batch_size=16 epochs=2 repeats=2");
        first.sweep.run();
        Run second = new Run("parts", "cnn", overrides);
        second.stopsWhen = run -> run.ended.size() >= 2;
        Sweep.Result stopped = second.onSpark(TWO_CORES);
        FolderStatus between = FolderStatus.of(second.sweep.folder());
        Run third = new Run("parts", "cnn", overrides);
        third.sweep.run();

        assertThat(stopped.faulty()).isFalse();
        assertThat(stopped.counts().left()).isPositive();
        assertThat(between.running()).isEmpty();
        assertThat(between.counts().done()).isEqualTo(stopped.counts().done());
        assertThat(first.ended.size() + second.ended.size() + third.ended.size())
                .isEqualTo(10);
        assertThat(third.stored()).isEqualTo(whole.stored());
    }

    @Test
    void aStopLeavesATrialThatSparkTakesUpAgain() {
        String endless = "batch_size=1 epochs=100000";
        Run first = new Run("run", "cnn", endless);
        first.stopsWhen = run -> Files.exists(run.folders().get(0).checkpoint());
        assertThat(first.onSpark(TWO_CORES).counts().left()).isEqualTo(1);

        Run second = new Run("run", "cnn", endless);
        second.stopsWhen = run -> run.notes.stream().anyMatch(note -> note.contains("goes on from step"));

        assertThat(second.onSpark(TWO_CORES).counts().left()).isEqualTo(1);
        assertThat(second.folders().get(0).record()).isEmpty();
    }

    @Test
    void anUnreachableMasterIsRefusedBeforeAnythingIsWritten() throws IOException {
        int closed;
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            closed = socket.getLocalPort();
        }
        String master = "spark://127.0.0.1:" + closed;
        Run run = new Run("run", "cnn", "epochs=1");

        assertThatThrownBy(() -> run.onSpark(master))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContaining(master + " cannot be reached");
        assertThat(temp.resolve("run")).doesNotExist();
    }
}
