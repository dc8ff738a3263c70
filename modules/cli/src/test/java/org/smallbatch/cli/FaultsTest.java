package org.smallbatch.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.smallbatch.trainer.storage.RunFolder;

/** Whatever happens to a real process, the same command afterwards gives the results of an unbroken run. */
@EnabledOnOs({OS.LINUX, OS.MAC})
@Timeout(600)
class FaultsTest {
    private static final String BEGUN = "to run, in";

    @TempDir
    Path out;

    @TempDir
    Path unbroken;

    private static List<String> run(Path folder, String overrides) {
        List<String> words = new ArrayList<>(List.of(
                "run",
                "../trainer/src/test/resources/samples/cnn.yaml",
                "dropout=0.2",
                "momentum=0.5",
                "learning_rate=0.01"));
        words.addAll(Splitter.on(' ').splitToList(overrides));
        words.addAll(List.of("--out", folder.toString()));
        return words;
    }

    private static Invocation inProcess(Path folder, String overrides) {
        Invocation ran = Invocation.of(run(folder, overrides).toArray());
        assertThat(ran.status()).as(ran.err()).isZero();
        return ran;
    }

    private static List<Map<String, String>> results(Path folder) throws IOException {
        try (var rows = CSVFormat.DEFAULT
                .builder()
                .setHeader()
                .get()
                .parse(Files.newBufferedReader(folder.resolve("results.csv")))) {
            List<Map<String, String>> all = rows.stream().map(CSVRecord::toMap).toList();
            all.forEach(row -> row.remove("train_seconds"));
            return all;
        }
    }

    private static List<Path> files(Path folder, String name) {
        RunFolder run = new RunFolder(folder);
        return run.storedTrials().stream()
                .map(id -> run.trial(id).path().resolve(name))
                .filter(Files::exists)
                .sorted()
                .toList();
    }

    /** Returns what the command said as it finished the job. */
    private String assertFinishesAsUnbroken(String overrides) throws IOException {
        Invocation rest = inProcess(out, overrides);
        inProcess(unbroken, overrides);
        assertThat(results(out)).isNotEmpty().isEqualTo(results(unbroken));
        for (Path model : files(unbroken, "model.safetensors")) {
            assertThat(out.resolve(unbroken.relativize(model))).hasSameBinaryContentAs(model);
        }
        return rest.err();
    }

    @Test
    void twentyKillsLoseNothing() throws Exception {
        String grid = "batch_size=1,4 epochs=2,40 keep_models=all";
        Random random = new Random(9);
        Map<Path, String> finished = new HashMap<>();
        StringBuilder said = new StringBuilder();
        for (int kill = 0; kill < 20; kill++) {
            try (Program program = Program.start(run(out, grid + " repeats=300 --checkpoint-every=0s"))) {
                // Every fourth life lasts until a trial has ended, so that the kills fall all over the sweep.
                program.await(kill % 4 == 3 ? "s of steps" : BEGUN);
                Thread.sleep(random.nextInt(900));
                program.signal("KILL");
                assertThat(program.status()).as(program.printed()).isEqualTo(137);
                said.append(program.printed());
            }
            for (Path record : files(out, "trial.json")) {
                assertThat(record).hasContent(finished.getOrDefault(record, Files.readString(record)));
                finished.put(record, Files.readString(record));
            }
        }

        assertThat(said).contains("goes on from step").doesNotContain("passing over", "error", "Exception");
        assertFinishesAsUnbroken(
                grid + " repeats=" + (new RunFolder(out).storedTrials().size() / 4 + 1));
        assertThat(files(out, "checkpoint")).isEmpty();
    }

    /** The signal is TERM, which takes Ctrl-C's path: a test runner may have been started with INT ignored. */
    @Test
    void aStopSignalCheckpointsAndStatusFollowsTheRun() throws Exception {
        try (Program program = Program.start(run(out, "epochs=1000000 repeats=3 --workers=1"))) {
            program.await(" left");
            assertThat(Invocation.of("status", out).out()).contains("0 done", "1 running, 2 left", "time to go");
            program.signal("TERM");

            assertThat(program.status()).isEqualTo(143);
            assertThat(program.printed())
                    .contains("run the same command to go on")
                    .doesNotContain("Exception");
        }
        assertThat(files(out, "checkpoint")).hasSize(1);
        assertThat(Invocation.of("status", out).out()).contains("0 running, 3 left", "to go on: smallbatch run");
        assertThat(inProcess(out, "epochs=1000000 repeats=3 --max-time=3s").err())
                .contains("goes on from step", "stopped with 3 trials left");
    }

    @Test
    void aKillLeavesNoTableOfAnEarlierExperiment() throws Exception {
        inProcess(out, "batch_size=1");
        try (Program program = Program.start(run(out, "batch_size=4 epochs=1,1000000 --workers=1"))) {
            program.await("epochs=1 repeat 0");
        }

        assertThat(out.resolve("results.csv")).content().doesNotContain("-e4,");
    }

    @Test
    void aCutOrCorruptCheckpointIsPassedOver() throws Exception {
        inProcess(out, "batch_size=1,2,4 epochs=2 keep_checkpoints=true");
        List<Path> checkpoints = files(out, "checkpoint");
        byte[] cut = Files.readAllBytes(checkpoints.get(0));
        Files.write(checkpoints.get(0), Arrays.copyOf(cut, cut.length / 2));
        byte[] flipped = Files.readAllBytes(checkpoints.get(1));
        flipped[flipped.length - 100] ^= 1;
        Files.write(checkpoints.get(1), flipped);

        try (Program program = Program.start(run(out, "batch_size=1,2,4"))) {
            assertThat(program.status()).as(program.printed()).isZero();
            assertThat(program.printed())
                    .contains("cut short", "checksum does not match")
                    .containsOnlyOnce("goes on from step");
        }
        assertFinishesAsUnbroken("batch_size=1,2,4");
    }

    /** A limit on the size of files makes writes fail half way, as a full disk does, and needs no privileges. */
    @Test
    void aFullDiskCostsNoScore() throws Exception {
        String grid = "batch_size=1,4 embedding_size=300 epochs=2";
        try (Program program = Program.start("ulimit -f 32", run(out, grid + " --checkpoint-every=0s"))) {
            assertThat(program.status()).isEqualTo(1);
            assertThat(program.printed())
                    .contains("without this checkpoint", "the scores are safe")
                    .doesNotContain("Exception");
        }
        List<Map<String, String>> stored = results(out);
        try (Program program = Program.start("ulimit -f 0", run(out, grid + " repeats=2"))) {
            assertThat(program.status()).isEqualTo(1);
            assertThat(program.printed()).contains("error: cannot write").doesNotContain("Exception");
        }

        assertFinishesAsUnbroken(grid);
        assertThat(results(out)).isEqualTo(stored);
    }

    @Test
    void aTrialThatRunsOutOfMemoryFailsAloneAndIsTriedAgain() throws Exception {
        String grid = "engine=hungry batch_size=2,3,4";
        try (Program program = Program.start(run(out, grid + " --workers=1"))) {
            assertThat(program.status()).as(program.printed()).isEqualTo(1);
        }

        assertThat(results(out)).map(row -> row.get("status")).containsExactly("done", "failed", "done");
        assertThat(Invocation.of("status", out).out()).contains("batch_size=3 repeat 0: out of memory");
        assertThat(assertFinishesAsUnbroken(grid)).contains("1 to run");
    }

    @Test
    void twoProcessesShareAFolderAndRunEachTrialOnce() throws Exception {
        String grid = "batch_size=1,4 epochs=20 repeats=20 --workers=1";
        try (Program first = Program.start(run(out, grid));
                Program second = Program.start(run(out, grid))) {
            assertThat(List.of(first.status(), second.status())).containsOnly(0);
            assertThat((first.printed() + second.printed())
                            .lines()
                            .filter(line -> line.endsWith("s of steps"))
                            .map(line -> line.substring(0, line.indexOf(':'))))
                    .hasSize(40)
                    .doesNotHaveDuplicates();
        }
        assertThat(assertFinishesAsUnbroken(grid)).contains(" 0 to run");
    }

    @Test
    void aModelTooLargeForTheHeapIsRefusedAtOnce() throws Exception {
        try (Program program = Program.start(run(out, "embedding_size=2000 filters=2000"))) {
            assertThat(program.status()).isEqualTo(2);
            assertThat(program.printed()).containsPattern("has 48,\\d+,\\d+ parameters and needs about");
        }
        assertThat(out).isEmptyDirectory();
    }

    @Test
    void aPlanTooLargeForTheHeapGetsAMessage() throws Exception {
        List<String> flags = List.of("--add-modules=jdk.incubator.vector", "-Xmx20m");
        try (Program program = new Program("true", flags, run(out, "repeats=100000 --max-time=0s"))) {
            assertThat(program.status()).isEqualTo(1);
            assertThat(program.printed()).contains("does not fit", "-Xmx").doesNotContain("\tat ");
        }
    }

    @Test
    void withoutTheVectorModuleTheMessageNamesTheFlag() throws Exception {
        try (Program program = new Program("true", List.of(), run(out, "epochs=1"))) {
            assertThat(program.status()).isEqualTo(1);
            assertThat(program.printed())
                    .contains("--add-modules=jdk.incubator.vector")
                    .doesNotContain("Exception");
        }
    }
}
