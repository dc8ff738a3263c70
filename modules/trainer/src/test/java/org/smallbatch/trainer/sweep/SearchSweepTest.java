package org.smallbatch.trainer.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.smallbatch.trainer.Samples;
import org.smallbatch.trainer.job.Threads;
import org.smallbatch.trainer.plan.Cell;
import org.smallbatch.trainer.plan.PlannedTrial;
import org.smallbatch.trainer.plan.TrialId;
import org.smallbatch.trainer.result.RateSearch;
import org.smallbatch.trainer.result.RunResults;
import org.smallbatch.trainer.result.TrialRecord;
import org.smallbatch.trainer.storage.RunFolder;

class SearchSweepTest {
    private static final String SEARCH = "batch_size=1,16 tune.learning_rate=auto epochs=2 repeats=2";

    @TempDir
    static Path alone;

    private static RunResults expected;

    @TempDir
    Path out;

    private final List<TrialId> trained = new CopyOnWriteArrayList<>();
    private Runnable afterEachTrial = () -> {};

    @BeforeAll
    static void runOnOneWorker() {
        new Sweep(
                        Samples.experiment("cnn", SEARCH),
                        Samples.options(alone, 1, Shard.ALL),
                        Samples.NO_REPORT,
                        new SweepListener() {})
                .run();
        expected = new RunFolder(alone).results();
    }

    private Sweep sweep(Path folder, String overrides, int workers, Shard shard) {
        return new Sweep(
                Samples.experiment("cnn", overrides),
                Samples.options(folder, workers, shard),
                Samples.NO_REPORT,
                new SweepListener() {
                    @Override
                    public void ended(PlannedTrial trial, TrialRecord record) {
                        trained.add(trial.id());
                        afterEachTrial.run();
                    }
                });
    }

    private RunResults run(String overrides) {
        trained.clear();
        Sweep.Result result = sweep(out, overrides, 3, Shard.ALL).run();
        assertThat(result.faulty()).isFalse();
        assertThat(List.of(result.counts().left(), result.counts().searching())).containsOnly(0);
        return new RunFolder(out).results();
    }

    private static List<TrialId> ids(RunResults results) {
        return results.trials().stream().map(PlannedTrial::id).toList();
    }

    private static List<TrialId> winners(RunResults results, int repeat) {
        return results.plan().cells().stream()
                .map(cell -> results.pick(cell, repeat).orElseThrow().trial().id())
                .toList();
    }

    private List<TrialId> withModels() {
        RunFolder folder = new RunFolder(out);
        return folder.storedTrials().stream()
                .filter(id -> Files.exists(folder.trial(id).model()))
                .toList();
    }

    private void assertAsOnOneWorker() {
        RunResults results = new RunFolder(out).results();
        assertThat(trained).containsExactlyInAnyOrderElementsOf(ids(expected));
        assertThat(winners(results, 0)).isEqualTo(winners(expected, 0));
        assertThat(winners(results, 1)).isEqualTo(winners(expected, 1));
        assertThat(withModels()).containsExactlyInAnyOrderElementsOf(winners(expected, 0));
    }

    @Test
    void everySearchEndsBetweenTwoWorseRates() {
        assertThat(ids(expected)).hasSizeGreaterThan(4 * 3);
        for (Cell cell : expected.plan().cells()) {
            assertThat(expected.searches(cell, 0))
                    .extracting(RateSearch::state)
                    .containsExactly(RateSearch.State.BRACKETED);
        }
    }

    @Test
    void moreWorkersRunTheSameTrialsAndASecondRunNone() {
        run(SEARCH);
        assertAsOnOneWorker();

        run(SEARCH);
        assertThat(trained).isEmpty();
    }

    @Test
    void aStopAfterEveryTrialChangesNothing() {
        assertThat(sweep(out, SEARCH, 1, Shard.ALL).counts().searching()).isEqualTo(4);
        for (int run = 0; run < ids(expected).size(); run++) {
            Sweep sweep = sweep(out, SEARCH, 1, Shard.ALL);
            var stopped = new AtomicBoolean();
            sweep.stopWhen(stopped::get);
            afterEachTrial = () -> stopped.set(true);
            TrialCounts told = sweep.run().counts();
            TrialCounts read = FolderStatus.of(new RunFolder(out)).counts();
            assertThat(List.of(read.trials(), read.done(), read.searching()))
                    .containsExactly(told.trials(), told.done(), told.searching());
        }
        assertAsOnOneWorker();
    }

    @Test
    void shardsNeedNothingOfEachOther(@TempDir Path apart) throws IOException {
        sweep(out, SEARCH, 2, new Shard(0, 3)).run();
        for (int shard = 1; shard < 3; shard++) {
            RunFolder own = new RunFolder(apart.resolve("shard" + shard));
            sweep(own.path(), SEARCH, 2, new Shard(shard, 3)).run();
            for (TrialId id : own.storedTrials()) {
                Files.createDirectories(out.resolve("trials"));
                Files.move(own.trial(id).path(), new RunFolder(out).trial(id).path());
            }
        }
        assertAsOnOneWorker();
    }

    @Test
    void twoSweepsShareOneSearch() {
        List<Sweep> both = List.of(sweep(out, SEARCH, 1, Shard.ALL), sweep(out, SEARCH, 2, Shard.ALL));

        Threads.runAll(both.stream().<Runnable>map(sweep -> sweep::run).toList(), () -> {});

        assertAsOnOneWorker();
    }

    @Test
    void aWinnerWithoutAModelIsTrainedAgainAlone() {
        run(SEARCH + " keep_models=none");
        assertThat(withModels()).isEmpty();

        run(SEARCH);
        assertThat(trained).containsExactlyInAnyOrderElementsOf(winners(expected, 0));
    }

    @Test
    void aStoredRateThatWinsDuringTheRunGetsItsModel() {
        RunResults.Pick winner =
                expected.pick(expected.plan().cells().get(0), 0).orElseThrow();
        run("batch_size=1 epochs=2 keep_models=none learning_rate=" + winner.rate());

        run(SEARCH);

        assertAsOnOneWorker();
    }

    @Test
    void aModelThatAnEarlierRunKeptStaysWhenItsRateLoses() {
        double loser = expected.rates(expected.plan().cells().get(0), 0)
                .trials()
                .get(0)
                .rate();
        TrialId kept = ids(run("batch_size=1 epochs=2 learning_rate=" + loser)).get(0);

        assertThat(ids(run(SEARCH))).contains(kept);

        assertThat(withModels()).hasSize(3).contains(kept);
    }

    @Test
    void losingRatesKeepModelsOnlyIfAllDo() {
        String listed = "epochs=1 tune.learning_rate=0.001,0.01,0.1";
        assertThat(winners(run(listed), 0)).isEqualTo(withModels());

        run(listed + " keep_models=all");
        assertThat(withModels()).hasSize(3);
    }

    @Test
    void eachValueOfAnotherTunedSettingHasItsOwnSearch() {
        RunResults results = run("batch_size=16 epochs=1 tune.learning_rate=auto tune.momentum=0,0.9");

        assertThat(results.searches(results.plan().cells().get(0), 0))
                .extracting(RateSearch::state)
                .containsExactly(RateSearch.State.BRACKETED, RateSearch.State.BRACKETED);
        assertThat(withModels()).isEqualTo(winners(results, 0));
    }
}
