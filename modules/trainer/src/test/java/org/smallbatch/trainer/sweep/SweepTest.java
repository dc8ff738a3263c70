package org.smallbatch.trainer.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.smallbatch.base.InputException;
import org.smallbatch.base.OutputFolder;
import org.smallbatch.trainer.Samples;
import org.smallbatch.trainer.job.Job;
import org.smallbatch.trainer.job.MemoryBudget;
import org.smallbatch.trainer.job.Requirements;
import org.smallbatch.trainer.plan.Cell;
import org.smallbatch.trainer.plan.PlannedTrial;
import org.smallbatch.trainer.plan.TrialId;
import org.smallbatch.trainer.result.Outcome;
import org.smallbatch.trainer.result.RunResults;
import org.smallbatch.trainer.result.TrialRecord;
import org.smallbatch.trainer.settings.Settings;
import org.smallbatch.trainer.storage.RunFolder;
import org.smallbatch.trainer.storage.TrialFolder;
import org.smallbatch.trainer.trial.Trial;

class SweepTest {
    @TempDir
    Path out;

    private final List<String> notes = new ArrayList<>();
    private final List<TrialRecord> trained = new ArrayList<>();

    private Sweep sweep(Path folder, String overrides, int workers, Shard shard) {
        notes.clear();
        trained.clear();
        return new Sweep(
                Samples.experiment("cnn", overrides),
                Samples.options(folder, workers, shard),
                Samples.NO_REPORT,
                new SweepListener() {
                    @Override
                    public void note(String line) {
                        notes.add(line);
                    }

                    @Override
                    public void ended(PlannedTrial trial, TrialRecord record) {
                        trained.add(record);
                    }
                });
    }

    private RunResults run(Path folder, String overrides, int workers) {
        assertThat(sweep(folder, overrides, workers, Shard.ALL).run().faulty())
                .as("%s %s", notes, trained)
                .isFalse();
        return new RunFolder(folder).results();
    }

    private RunResults run(String overrides) {
        return run(out, overrides, 2);
    }

    private RunResults fresh(String overrides) {
        return run(out.resolve("fresh"), overrides, 1);
    }

    private static List<String> scores(RunResults results) {
        return results.plan().trials().stream()
                .map(trial ->
                        Samples.scores(results.record(trial.id()).orElseThrow().outcome()))
                .toList();
    }

    private TrialFolder only(RunResults results) {
        return new RunFolder(out).trial(results.plan().trials().get(0).id());
    }

    @Test
    void scoresDoNotDependOnTheWorkers() {
        String grid = "batch_size=1,5 dropout=0,0.5 repeats=2";

        assertThat(scores(run(out, grid, 3))).hasSize(8).doesNotHaveDuplicates().isEqualTo(scores(fresh(grid)));
    }

    @Test
    void runsOnlyWhatIsNewAndDeletesNothingOld() {
        run("batch_size=1,5");
        run("batch_size=1,5");
        assertThat(trained).isEmpty();

        run("batch_size=1,5,9 repeats=2");
        assertThat(trained).hasSize(4);

        assertThat(run("batch_size=1 dropout=0.1").records()).hasSize(1);
        assertThat(new RunFolder(out).storedTrials()).hasSize(7);
    }

    @Test
    void aDivergedTrialIsAResultAndIsNotTriedAgain() {
        TrialCounts counts =
                sweep(out, "learning_rate=1e6,0.05", 1, Shard.ALL).run().counts();
        assertThat(List.of(counts.done(), counts.diverged())).containsExactly(1, 1);

        run("learning_rate=1e6,0.05");
        assertThat(trained).isEmpty();
    }

    @Test
    void extremeNumbersAreReadBackFromTheFolder() {
        String extremes = "learning_rate=1e38 weight_decay=1.23456789012e-99";

        assertThat(run(extremes).records()).hasSize(1);
        run(extremes);
        assertThat(trained).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"experiment.yaml", "published.csv", "plan.json"})
    void aFolderWithTheUsersOwnFileIsNotWrittenOver(String name) throws IOException {
        Files.writeString(out.resolve(name), "# mine\n");

        assertThatThrownBy(() -> run("")).isInstanceOf(InputException.class).hasMessageContaining(name);
        assertThat(out.resolve(name)).hasContent("# mine");
    }

    @Test
    void aStoppedTrialDoesNotShapeOneWhoseEvaluationsDiffer() throws IOException {
        TrialFolder stopped = only(run("steps=70 lr_decay=0.5 keep_checkpoints=true"));
        Files.delete(stopped.path().resolve("trial.json"));

        assertThat(scores(run("steps=200 lr_decay=0.5"))).isEqualTo(scores(fresh("steps=200 lr_decay=0.5")));
    }

    @Test
    void aTrialThatRunsAgainForItsModelDoesNotTakeUpANewerAncestor() {
        List<String> first = scores(run("steps=200 lr_decay=0.5 keep_models=none"));
        run("steps=70 lr_decay=0.5 keep_checkpoints=true");

        assertThat(scores(run("steps=200 lr_decay=0.5"))).isEqualTo(first);
        run("steps=300 lr_decay=0.5");
        assertThat(trained.get(0).continuedFrom()).map(TrialId::budget).contains("s70");
    }

    @Test
    void aTrialWithNoRoomForItsScoresIsNotBegun() throws IOException {
        Sweep sweep = sweep(out, "batch_size=1,5,9", 2, Shard.ALL);
        Files.createDirectories(sweep.folder()
                .trial(sweep.trials().get(1).id())
                .path()
                .resolve(".trial.json.reserved.partial/in the way"));

        assertThat(sweep.run().counts().done()).isEqualTo(2);
        assertThat(notes).anyMatch(note -> note.contains("cannot make room") && note.contains("was not begun"));
    }

    @Test
    void scoresAreWrittenIntoTheRoomReservedForThem() throws IOException {
        TrialFolder stored = only(run(""));
        TrialRecord record = stored.record().orElseThrow();
        stored.reserve(Settings.EMPTY, 4);
        Path sameBlocks = Files.createLink(out.resolve("link"), stored.path().resolve(".trial.json.reserved.partial"));
        stored.write(record, stored.curve());

        assertThat(Files.isSameFile(sameBlocks, stored.path().resolve("trial.json")))
                .isTrue();
        assertThat(sameBlocks).content().endsWith("}");
        assertThat(stored.curve()).hasSize(4);
    }

    @Test
    void theMemoryOfATrialCoversItsDiagnostics() {
        Requirements requirements =
                sweep(out, "diagnostics=true", 1, Shard.ALL).jobs().get(0).requirements();

        assertThat(requirements.bytes())
                .isGreaterThan(requirements.engine().hostBytes(Trial.diagnosticsWorkload(requirements.workload())));
    }

    @Test
    void keepsTheModelsOfTheFirstRepeatAndNoCheckpoints() {
        RunResults results = run("repeats=2");
        List<TrialFolder> folders = results.plan().trials().stream()
                .map(trial -> new RunFolder(out).trial(trial.id()))
                .toList();

        assertThat(folders).map(folder -> Files.exists(folder.model())).containsExactly(true, false);
        assertThat(folders).noneMatch(folder -> Files.exists(folder.checkpoint()));
    }

    @ParameterizedTest
    @CsvSource({"epochs=2,epochs=5", "epochs=1.5,epochs=5", "steps=70 eval_every=50,steps=200 eval_every=50"})
    void aLargerBudgetGoesOnFromAKeptCheckpoint(String smaller, String larger) {
        String common = " momentum=0.5 dropout=0.2 lr_decay=0.5";
        TrialId first = run(smaller + common + " keep_checkpoints=true")
                .plan()
                .trials()
                .get(0)
                .id();
        RunResults continued = run(larger + common);

        assertThat(trained.get(0).continuedFrom()).contains(first);
        assertThat(scores(continued)).isEqualTo(scores(fresh(larger + common)));
    }

    @Test
    void diagnosticsRerunOnlyWhatLacksThemAndChangeNothingElse() {
        run("batch_size=5 diagnostics=true");
        RunResults without = run("batch_size=1,5");
        TrialRecord before = trained.get(0);
        run("batch_size=1,5 diagnostics=true");

        assertThat(without.records()).hasSize(2);
        assertThat(trained).hasSize(1);
        Outcome.Done after = (Outcome.Done) trained.get(0).outcome();
        assertThat(after.diagnostics().orElseThrow().sharpness()).isPositive();
        assertThat(after)
                .usingRecursiveComparison()
                .ignoringFields("diagnostics")
                .isEqualTo(before.outcome());
    }

    @Test
    void aDamagedRecordOrALostModelIsMadeAgain() throws IOException {
        RunResults first = run("");
        Files.writeString(only(first).path().resolve("trial.json"), "{\"id\": ");
        assertThat(scores(run(""))).isEqualTo(scores(first));

        byte[] model = Files.readAllBytes(only(first).model());
        Files.delete(only(first).model());
        run("");
        assertThat(only(first).model()).hasBinaryContent(model);
    }

    @Test
    void aTrialWhoseFolderIsAtFaultDoesNotStopTheRest() throws IOException {
        Sweep sweep = sweep(out, "batch_size=1,5,9", 1, Shard.ALL);
        Files.createDirectories(
                sweep.folder().trial(sweep.trials().get(0).id()).path().resolve("curve.csv/in the way"));
        Sweep.Result result = sweep.run();

        assertThat(result.faulty()).isTrue();
        assertThat(result.counts().done()).isEqualTo(2);
        assertThat(notes).anyMatch(note -> note.contains("cannot write") && note.contains("will run again"));
    }

    @Test
    void shardsCoverThePlanOnce() {
        String grid = "batch_size=1,5,9 repeats=4 epochs=1";
        List<TrialId> ran = new ArrayList<>();
        for (int shard = 0; shard < 3; shard++) {
            sweep(out, grid, 1, new Shard(shard, 3)).run();
            trained.forEach(record -> ran.add(record.id()));
            assertThat(FolderStatus.of(new RunFolder(out)).counts().left()).isEqualTo(12 - ran.size());
        }

        assertThat(ran).hasSize(12).doesNotHaveDuplicates();
    }

    @Test
    void tuningPicksOnEachRepeatsOwnDevAndRanksDivergenceLast() {
        RunResults results = run("tune.learning_rate=1e6,0.002,0.02,0.2 repeats=3");
        Cell cell = results.plan().cells().get(0);

        for (int repeat = 0; repeat < 3; repeat++) {
            int index = repeat;
            double bestDev = cell.candidates().stream()
                    .skip(1)
                    .mapToDouble(candidate -> results.record(candidate.trials().get(index))
                                            .orElseThrow()
                                            .outcome()
                                    instanceof Outcome.Done done
                            ? done.dev()
                            : 0)
                    .max()
                    .orElseThrow();
            assertThat(((Outcome.Done) results.pick(cell, repeat)
                                    .orElseThrow()
                                    .trial()
                                    .outcome())
                            .dev())
                    .isEqualTo(bestDev);
        }
        Map<TrialId, TrialRecord> partial = new HashMap<>(results.records());
        partial.remove(cell.candidates().get(0).trials().get(2));
        assertThat(new RunResults(
                                results.plan(), results.splits(), partial, results.curves(), Map.of(), Optional.empty())
                        .pick(cell, 2))
                .isEmpty();
    }

    @Test
    void aModelThatCannotFitIsRefusedWithItsSize() {
        Job job = sweep(out, "", 1, Shard.ALL).jobs().get(0);

        assertThatThrownBy(() -> new MemoryBudget(1000).refuseIfTooLarge(job))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(job.requirements().parameters() + " parameters");
    }

    @Test
    void memoryAdmitsTrialsWhileTheyFit() {
        MemoryBudget memory = new MemoryBudget(100);

        assertThat(List.of(memory.tryTake(60), memory.tryTake(60), memory.tryTake(40)))
                .containsExactly(true, false, true);
        memory.giveBack(60);
        assertThat(memory.tryTake(60)).isTrue();
    }

    @Test
    void anEstimateSaysWhenTrialsMayStopBeforeTheirBudget() {
        assertThat(sweep(out, "patience=2", 1, Shard.ALL).estimate().notes())
                .singleElement()
                .asString()
                .contains("whole budgets");
    }

    @Test
    void statusCountsATrialAsLeftWhileItLacksItsModel() throws IOException {
        TrialFolder trial = only(run(""));
        assertThat(FolderStatus.of(new RunFolder(out)).counts().left()).isZero();

        Files.delete(trial.model());
        assertThat(FolderStatus.of(new RunFolder(out)).counts().left()).isOne();
    }

    @Test
    void trainsOnWhenTheOutdatedReportCannotBeReplaced() throws IOException {
        run("");
        Files.writeString(new RunFolder(out).resultsFile(), "trial,status\n");
        var failing = new Reporter() {
            @Override
            public boolean writes(String name) {
                return false;
            }

            @Override
            public void write(RunResults results, OutputFolder files) {
                throw new UncheckedIOException("no room for report.html", new IOException());
            }
        };
        Sweep sweep = new Sweep(
                Samples.experiment("cnn", "dropout=0.1"),
                Samples.options(out, 1, Shard.ALL),
                failing,
                new SweepListener() {
                    @Override
                    public void note(String line) {
                        notes.add(line);
                    }
                });

        assertThat(sweep.run().counts().done()).isOne();
        assertThat(notes).contains("warning: no room for report.html");
    }
}
