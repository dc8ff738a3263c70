package org.smallbatch.trainer.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.smallbatch.trainer.FakeEngine.QUIRKY_CARD;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.smallbatch.trainer.FakeEngine;
import org.smallbatch.trainer.FakeEngine.Call;
import org.smallbatch.trainer.FakeEngine.Quirk;
import org.smallbatch.trainer.Samples;
import org.smallbatch.trainer.result.Outcome;
import org.smallbatch.trainer.result.RunResults;
import org.smallbatch.trainer.storage.RunFolder;

class DeviceFaultsTest {
    /** More trials than the card holds. */
    private static final String GRID =
            "engine=fake batch_size=1,5,9 dropout=0.2 momentum=0.5 diagnostics=true epochs=2 repeats=2";

    private static final int TRIALS = 6;

    private static FakeEngine engine;
    private static List<String> unbroken;

    @TempDir
    Path out;

    private final List<String> notes = new ArrayList<>();

    @BeforeAll
    static void runUnbroken(@TempDir Path folder) {
        engine = FakeEngine.withNewDriver(Quirk.NONE);
        sweep(folder, new ArrayList<>()).run();
        unbroken = scores(folder);
    }

    private static Sweep sweep(Path folder, List<String> notes) {
        return sweep(folder, notes, List.of(QUIRKY_CARD));
    }

    private static Sweep sweep(Path folder, List<String> notes, List<Integer> cards) {
        return new Sweep(
                Samples.experiment("cnn", GRID),
                Samples.onCards(folder, cards),
                Samples.NO_REPORT,
                new SweepListener() {
                    @Override
                    public void note(String line) {
                        notes.add(line);
                    }
                });
    }

    private static List<Outcome> outcomes(Path folder) {
        RunResults results = new RunFolder(folder).results();
        return results.plan().trials().stream()
                .map(trial -> results.record(trial.id()).orElseThrow().outcome())
                .toList();
    }

    private static List<String> scores(Path folder) {
        return outcomes(folder).stream().map(Samples::scores).toList();
    }

    private static void faultWhen(Predicate<Call> faults) {
        engine.develop(new Quirk() {
            @Override
            public boolean faultsAt(Call call) {
                return faults.test(call);
            }
        });
    }

    /** Counts the calls of one kind from 1. */
    private static Predicate<Call> at(Call kind, IntPredicate count) {
        AtomicInteger calls = new AtomicInteger();
        return call -> call == kind && count.test(calls.incrementAndGet());
    }

    private Sweep.Result run(Predicate<Call> faults) {
        faultWhen(faults);
        return sweep(out, notes).run();
    }

    private void assertEndsAsUnbroken(Predicate<Call> faults) {
        assertThat(run(faults).faulty()).as("%s", notes).isFalse();
        assertThat(scores(out)).hasSize(TRIALS).isEqualTo(unbroken);
    }

    private long recoveries() {
        return notes.stream()
                .filter(note -> note.startsWith("warning: Twin fell off the bus; opening the device again"))
                .count();
    }

    @ParameterizedTest
    @CsvSource({"TRAIN,3", "EVALUATE,2", "SAVE,6", "LOAD,5", "GRADIENT,2"})
    void aSweepGoesOnFromItsCheckpointsAfterAFault(Call kind, int nth) {
        assertEndsAsUnbroken(at(kind, count -> count == nth));
        assertThat(recoveries()).isOne();
        assertThat(notes).anyMatch(note -> note.contains("goes on from step"));
    }

    @Test
    void aTrialOutlivesAnyNumberOfFaultsWhileItGetsFurther() {
        assertEndsAsUnbroken(at(Call.TRAIN, count -> count % 2 == 0 && count <= 10));
        assertThat(recoveries()).isEqualTo(5).isGreaterThan(Tries.FROM_ONE_CHECKPOINT);
    }

    @Test
    void aCardThatIsSlowToComeBackIsWaitedFor() {
        assertEndsAsUnbroken(at(Call.OPEN, count -> count == 2).or(at(Call.TRAIN, count -> count == 2)));
    }

    @ParameterizedTest
    @CsvSource({"1,0", "3,1"})
    void aFaultWhileTheCardFillsCostsNoTrial(int nth, int expectedRecoveries) {
        assertEndsAsUnbroken(at(Call.LOAD, count -> count == nth));
        assertThat(recoveries()).isEqualTo(expectedRecoveries);
    }

    @Test
    void aFaultThatRepeatsEndsAsFailedTrialsWhichTheNextRunMakesUp() {
        assertThat(run(call -> call == Call.EVALUATE).counts().failed()).isEqualTo(TRIALS);
        assertThat(outcomes(out)).containsOnly(new Outcome.Failed("Twin fell off the bus"));

        assertEndsAsUnbroken(call -> false);
    }

    @Test
    void aCardThatNeverComesBackFailsWhatIsLeft() {
        Sweep.Result result = run(at(Call.OPEN, count -> count > 1).or(at(Call.TRAIN, count -> count == 2)));

        assertThat(result.counts().failed()).isEqualTo(TRIALS);
        assertThat(recoveries()).isOne();
    }

    @Test
    void aSoundCardTakesOverFromOneThatNeverComesBack() {
        faultWhen(at(Call.OPEN, count -> count > 1).or(at(Call.TRAIN, count -> count == 1)));

        assertThat(sweep(out, notes, List.of(0, QUIRKY_CARD)).run().faulty())
                .as("%s", notes)
                .isFalse();
        assertThat(scores(out)).isEqualTo(unbroken);
    }

    @Test
    void aFaultInTheCheckpointsOfAStopFailsNoTrial() {
        Sweep sweep = sweep(out, notes);
        // The first round's four checkpoints succeed.
        faultWhen(at(Call.SAVE, count -> {
            sweep.stopWhen(() -> true);
            return count == 5;
        }));

        assertThat(sweep.run().counts().left()).isEqualTo(TRIALS);
        assertThat(notes).anyMatch(note -> note.contains("the next run goes on from earlier checkpoints"));
        assertEndsAsUnbroken(call -> false);
    }
}
