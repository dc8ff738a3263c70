package org.smallbatch.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.smallbatch.api.Results;
import org.smallbatch.api.TrialResult;

/** Ordinary commands, and what they must leave alone. */
class NothingLostTest {
    private static final Path ROWS = Path.of("../api/src/test/resources/golden/data/labelled.train.tsv");
    private static final String SMALL = "embedding_size=4 filters=2 learning_rate=0.05 epochs=2";

    @TempDir
    Path home;

    private Path run;
    private Path data;

    @BeforeEach
    void placeTheData() throws IOException {
        run = home.resolve("project/runs/x");
        data = Files.copy(
                ROWS, Files.createDirectories(home.resolve("project/data")).resolve("rows.tsv"));
    }

    private static Invocation command(String line) {
        return Invocation.of((Object[]) line.split(" +"));
    }

    private static Invocation succeed(String line) {
        Invocation done = command(line);
        assertThat(done.status()).as(done.err()).isZero();
        return done;
    }

    private String train(String more) {
        return "run train_file=" + data + " " + SMALL + " " + more + " --out " + run;
    }

    private static Path plant(Path file) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.writeString(file, "mine");
    }

    private static void assertRefused(Invocation refused, Path file) {
        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains(file + " was not written by smallbatch");
        assertThat(refused.out()).isEmpty();
        assertThat(file).hasContent("mine");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "comparisons.csv",
                "table.tex",
                "plots/test.svg",
                "tables/scores.tex",
                "best.yaml",
                "experiment.yaml",
                "plan.json",
                "published.csv"
            })
    void aRunRefusesToReplaceTheUsersFileBeforeItTrains(String name) throws IOException {
        Path mine = plant(run.resolve(name));

        assertRefused(command(train("")), mine);
        assertThat(run.resolve("trials")).doesNotExist();
    }

    @Test
    void inARunFolderItLeavesOtherFilesAloneAndKeepsWhatWasEdited() throws IOException {
        Path notes = plant(run.resolve("plots/notes.svg"));
        succeed(train(""));
        plant(run.resolve("table.tex"));

        String said = succeed("report " + run).err();

        assertThat(notes).hasContent("mine");
        assertThat(Path.of(said.lines()
                        .filter(line -> line.contains("kept as "))
                        .findFirst()
                        .orElseThrow()
                        .replaceFirst(".* kept as ", "")))
                .hasContent("mine");
        Path later = plant(run.resolve("plots/sharpness.svg"));
        assertRefused(command(train("")), later);
    }

    @Test
    void aRunDoesNotReplaceTheTableThatItReads() {
        succeed(train("batch_size=1,2,3,4,5,6 repeats=4 steps=1"));

        Invocation refused = command("run train_file=" + run.resolve("results.csv")
                + " text_column=trial label_column=repeat task=classification folds=2 --out " + run);

        assertThat(refused.err()).contains("is read by this run, and would be replaced");
    }

    @Test
    void anExportReplacesOnlyAnEarlierExport() throws IOException {
        succeed(train(""));
        Path mine = plant(home.resolve("reviews.csv"));
        Path model = Results.read(run).bestTrial().folder().resolve("model.safetensors");

        assertRefused(command("export " + run + " --format safetensors --out " + mine), mine);
        assertRefused(command("export " + run + " --format dl4j --out " + mine), mine);
        assertThat(command("export " + run + " --format safetensors --out " + model)
                        .err())
                .contains("a trial's own model");
        for (String format : List.of("safetensors", "dl4j", "dl4j", "safetensors")) {
            succeed("export " + run + " --format " + format + " --out " + home.resolve("model"));
        }
    }

    @Test
    void theoryReplacesOnlyItsOwnFiles() throws IOException {
        succeed("theory shrinkage --out " + run);
        succeed("theory shrinkage --out " + run);
        Path mine = plant(run.resolve("risk.csv"));
        Path table = Files.writeString(home.resolve("xy.csv"), "x,y\n1,2\n2,4\n3,7\n4,8\n");

        assertRefused(command("theory risk --out " + run), mine);
        assertRefused(command("theory figures --out " + run), mine);
        assertRefused(command("theory fit " + table + " --target y --at 1,2 --cv 2 --cv-out " + mine), mine);
    }

    @Test
    void lastNightsTablesAreKeptAndOneCommandBringsThemBack() throws IOException {
        succeed(train("batch_size=1,4"));
        String tables = Files.readString(run.resolve("summary.csv"));
        Path kept = run.resolve("earlier/1");

        assertThat(succeed(train("batch_size=32")).err())
                .contains("kept in " + kept + "; to bring them back: smallbatch run " + kept);
        assertThat(kept.resolve("summary.csv")).hasContent(tables);
        assertThat(kept.resolve("report.html")).exists();
        assertThat(succeed("status " + run).out()).contains("earlier experiment: " + kept);

        assertThat(succeed("run " + kept).err()).contains("0 to run, in " + run);
        assertThat(run.resolve("summary.csv")).hasContent(tables);
        succeed(train("batch_size=32"));
        assertThat(run.resolve("earlier").toFile().list()).containsExactlyInAnyOrder("1", "2");
    }

    @Test
    void plusEqualsAddsToWhatTheFolderHolds() {
        succeed(train("batch_size=1,4 tune.dropout=0,0.1"));

        assertThat(succeed("run " + run + " batch_size+=32").err()).contains("6 trials, 2 to run");
        assertThat(succeed("run " + run + " tune.dropout+=0.2,0").err()).contains("9 trials, 3 to run");
        assertThat(succeed("run " + run + " weight_decay+=0.01 repeats+=1 --max-time 0s")
                        .err())
                .contains("36 trials, 27 to run");
        assertThat(run.resolve("earlier")).doesNotExist();
        assertThat(command("run " + run + " lr_decay+=0.5").err()).contains("name them all, as in lr_decay=a,b");
    }

    @Test
    void aFolderGoesOnWhenMovedWithItsDataOrWithout() throws IOException {
        succeed(train(""));
        Path moved =
                Files.move(home.resolve("project"), home.resolve("renamed")).resolve("runs/x");

        assertThat(succeed("run " + moved).err()).contains("0 to run");
        assertThat(moved.resolve("experiment.yaml")).content().contains("renamed/data/rows.tsv");
        assertThat(succeed("run " + Files.move(moved, home.resolve("alone"))).err())
                .contains("0 to run");
    }

    @Test
    void aMovedFolderKeepsToItsOwnDataWhenTheOldPlaceIsUsedAgain() throws IOException {
        succeed(train(""));
        List<String> rows = Files.readAllLines(data);
        Path moved =
                Files.move(home.resolve("project"), home.resolve("renamed")).resolve("runs/x");
        Files.createDirectories(data.getParent());
        Files.write(data, rows.subList(0, rows.size() - 2));

        assertThat(succeed("run " + moved).err()).contains("0 to run");
    }

    @Test
    void anExperimentThatWasEditedInPlaceCanBeBroughtBack() throws IOException {
        succeed(train(""));
        Path file = run.resolve("experiment.yaml");
        Files.writeString(file, Files.readString(file).replace("epochs: 2", "epochs: 3"));
        succeed("run " + run);

        assertThat(succeed("run " + run.resolve("earlier/1")).err()).contains("0 to run", "earlier/2");
        assertThat(file).content().contains("epochs: 2");
    }

    @Test
    void aRunWhoseFolderIsRenamedStopsAndBeginsNoOther() throws Exception {
        try (Program running = Program.start(List.of(train("repeats=500").split(" +")))) {
            running.await("repeat 1:");
            running.signal("STOP");
            Files.move(run, home.resolve("renamed"));
            running.signal("CONT");

            assertThat(running.status()).isOne();
            assertThat(running.printed()).contains("was moved or deleted during the run");
            assertThat(run.resolve("plan.json")).doesNotExist();
            assertThat(run.resolve("results.csv")).doesNotExist();
        }
    }

    @Test
    void aRunCanBeWatchedAndStopsWhenAnotherExperimentTakesOver() throws Exception {
        try (Program running = Program.start(List.of(
                train("steps=2000000000 eval_every=20000 --checkpoint-every 0s").split(" +")))) {
            while (!Files.exists(run.resolve("report.html"))
                    || !command("status " + run).out().contains(", dev ")) {
                assertThat(running.isAlive()).isTrue();
                Thread.sleep(100);
            }
            assertThat(succeed("status " + run).out()).containsPattern("running: repeat 0, step [\\d,]+, dev \\d");

            assertThat(succeed(train("batch_size=8")).err()).contains("to bring them back");

            assertThat(running.status()).isOne();
            assertThat(running.printed()).contains("another experiment has taken over");
            assertThat(Results.read(run).trials())
                    .singleElement()
                    .satisfies(trial ->
                            assertThat(run.resolve("results.csv")).content().contains(trial.id()));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 255, -1})
    void aDamagedModelIsRefusedAndARerunRebuildsIt(int filling) throws IOException {
        succeed(train(""));
        Path model = Results.read(run).bestTrial().folder().resolve("model.safetensors");
        byte[] sound = Files.readAllBytes(model);
        byte[] damaged = Arrays.copyOf(sound, sound.length - (filling < 0 ? 40 : 0));
        Arrays.fill(damaged, damaged.length - 40, damaged.length, (byte) filling);
        Files.write(model, damaged);

        assertThat(command("predict " + run + " " + data).err())
                .containsPattern("model.safetensors is (damaged|cut short)");
        assertThat(succeed(train("")).err()).contains("1 to run");
        assertThat(model).hasBinaryContent(sound);
    }

    @Test
    void aRecordInAnotherTrialsFolderIsNotItsScore() throws IOException {
        succeed(train("repeats=2"));
        List<TrialResult> trials = Results.read(run).trials();
        Files.copy(
                trials.get(0).folder().resolve("trial.json"),
                trials.get(1).folder().resolve("trial.json"),
                StandardCopyOption.REPLACE_EXISTING);

        assertThat(succeed(train("repeats=2")).err()).contains("1 to run");
        assertThat(Results.read(run).trials().get(1).scores())
                .isEqualTo(trials.get(1).scores());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "(?s).*|null",
                "(?s).*|{}",
                "(?s)cells.*|",
                "\"repeats\":1|\"repeats\":3",
                "\"rungs\":1|\"rungs\":0",
                "\"metric\":\"accuracy\",|",
                "\"coordinates\":\\[]|\"coordinates\":[\"1\"]"
            })
    void aDamagedPlanIsOneLineAndARerunRewritesIt(String sound, String damaged) throws IOException {
        succeed(train(""));
        Path plan = run.resolve("plan.json");
        Files.writeString(plan, Files.readString(plan).replaceFirst(sound, Objects.toString(damaged, "")));

        for (String reading : List.of("status ", "report ", "predict ")) {
            assertThat(command(reading + run).err()).hasLineCount(1).contains("plan.json is damaged");
        }
        assertThat(succeed("run " + run).err()).contains("0 to run");
    }

    @Test
    void aLargerBudgetGoesOnFromATrialThatWasStillImprovingAndEndsAsAFreshOne() throws IOException {
        succeed(train("momentum=0.5 dropout=0.2 learning_rate=0.002 epochs=3"));

        assertThat(succeed("run " + run + " epochs=60").err()).contains("goes on from step");

        succeed(train("momentum=0.5 dropout=0.2 learning_rate=0.002 epochs=60") + "-fresh");
        assertThat(Results.read(run).bestTrial().folder().resolve("model.safetensors"))
                .hasSameBinaryContentAs(Results.read(Path.of(run + "-fresh"))
                        .bestTrial()
                        .folder()
                        .resolve("model.safetensors"));
        assertThat(run.resolve("checkpoints")).isDirectoryNotContaining("glob:**-e2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"steps=100", "lr_schedule=linear", "stop_at_dev=1"})
    void noCheckpointIsKeptThatCouldNotServe(String settings) {
        succeed(train(settings + " eval_every=" + (settings.startsWith("steps") ? "none" : "20")));

        assertThat(run.resolve("checkpoints")).doesNotExist();
    }

    @Test
    void runningOutOfHeapIsOneLine() throws Exception {
        Path large = Files.write(
                home.resolve("large.tsv"),
                IntStream.range(0, 400_000)
                        .mapToObj(i -> i % 2 + "\tword" + i + " and" + i)
                        .toList());
        try (var small = new Program(
                "true", List.of("-Xmx24m"), List.of("data", "stats", "train_file=" + large, "tokenizer=whitespace"))) {
            assertThat(small.status()).isOne();
            assertThat(small.printed())
                    .contains("error: this does not fit in Java's")
                    .doesNotContain("\tat ");
        }
    }
}
