package org.smallbatch.trainer.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.smallbatch.model.Network;
import org.smallbatch.model.engine.Device;
import org.smallbatch.model.engine.Engines;
import org.smallbatch.trainer.Samples;
import org.smallbatch.trainer.result.Evaluation;
import org.smallbatch.trainer.result.Outcome;

class TrialTest {
    private static Device core() {
        return Engines.named("simd").open(0);
    }

    private static Ending run(TrialSetup setup, Optional<Snapshot> from) {
        try (Device device = core()) {
            return Cohort.runAlone(setup, device, from);
        }
    }

    private static Ending run(String model, String overrides) {
        return run(Samples.setup(model, overrides), Optional.empty());
    }

    private static Outcome.Done done(Ending ending) {
        return (Outcome.Done) ending.outcome();
    }

    private static List<Long> steps(Ending ending) {
        return ending.curve().stream().map(Evaluation::step).toList();
    }

    @Test
    void copiesOfASetupShareTheWeightsThatItWouldDraw() {
        TrialSetup setup = Samples.setup("cnn", "");
        TrialSetup drawn = setup.withWeightsDrawn();

        assertThat(drawn.initialWeights()).isSameAs(drawn.initialWeights());
        assertThat(drawn.initialWeights().values())
                .isEqualTo(setup.initialWeights().values());
    }

    @Test
    void eachNetworkLearnsItsSample() {
        assertThat(done(run("cnn", "epochs=10 select=last")).train()).isGreaterThan(80);
        assertThat(done(run("bilstm", "epochs=15")).test()).isGreaterThan(60);
        // Guessing among the 17 words gives 17. So small a network starts on a plateau, where a cut rate would leave
        // it.
        assertThat(done(run("lstm", "epochs=10 lr_decay=1")).test()).isLessThan(6);
    }

    /** Train holds 108 sentences. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "batch_size=25 epochs=3 | [5, 9, 13]",
                "batch_size=25 epochs=3 sampling=shuffle | [5, 10, 15]",
                "batch_size=full epochs=2 | [1, 2]",
                "epochs=1.5 | [108, 162]",
                "epochs=1 eval_every=50 | [50, 100, 108]",
                "steps=25 | [3, 6, 9, 12, 15, 18, 21, 24, 25]"
            })
    void evaluatesOnScheduleAndAtTheEnd(String overrides, String expected) {
        assertThat(steps(run("cnn", overrides))).hasToString(expected);
    }

    @Test
    void reportsTheBestOnDevAndAlsoTheLast() {
        Ending best = run("lstm", "epochs=6 eval_every=9 learning_rate=12 lr_decay=1");
        Ending last = run("lstm", "epochs=6 eval_every=9 learning_rate=12 lr_decay=1 select=last");
        Evaluation lowest = Collections.min(best.curve(), Comparator.comparingDouble(Evaluation::dev));
        Ending cutThere = run("lstm", "eval_every=9 learning_rate=12 lr_decay=1 select=last steps=" + lowest.step());

        assertThat(lowest.step()).isLessThan(done(best).effort().steps());
        assertThat(done(best).selected()).isEqualTo(lowest);
        assertThat(done(best).test()).isEqualTo(done(cutThere).test());
        assertThat(done(best).train()).isEqualTo(done(cutThere).train());
        assertThat(done(best).testLast()).isEqualTo(done(last).test());
    }

    /** At this rate no prediction changes, so no evaluation after the first gains. */
    @Test
    void decayAndPatienceWaitForMinSteps() {
        Ending ending = run("cnn", "learning_rate=1e-9 steps=100 lr_decay=0.5 patience=2 min_steps=40");

        assertThat(steps(ending)).containsExactly(10L, 20L, 30L, 40L, 50L);
        assertThat(ending.curve()).extracting(Evaluation::learningRate).containsExactly(1e-9, 1e-9, 1e-9, 1e-9, 5e-10);
    }

    @Test
    void stopsAtTheFirstEvaluationThatFitsWellEnough() {
        List<Evaluation> curve = run("cnn", "epochs=100 stop_at_train_loss=0.4").curve();

        assertThat(curve.get(curve.size() - 1).trainLoss()).isLessThanOrEqualTo(0.4);
        assertThat(curve.subList(0, curve.size() - 1)).isNotEmpty().allMatch(at -> at.trainLoss() > 0.4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"cnn", "lstm"})
    void stopsAtTheFirstEvaluationWhoseDevScoreIsGoodEnough(String model) {
        Ending whole = run(model, "learning_rate=0.1 epochs=4");
        Evaluation best = done(whole).selected();
        double target = best.dev() + (model.equals("lstm") ? 1e-6 : -1e-6);

        Ending stopped = run(model, "learning_rate=0.1 epochs=8 stop_at_dev=" + target);

        assertThat(best.step()).isGreaterThan(whole.curve().get(0).step());
        assertThat(done(stopped).effort().steps()).isEqualTo(best.step());
    }

    @ParameterizedTest
    @CsvSource({"cnn,learning_rate=1e6", "bilstm,learning_rate=1e6", "lstm,learning_rate=1e6 clip_norm=none"})
    void aLossThatBlowsUpIsDivergence(String model, String overrides) {
        assertThat(run(model, overrides).outcome()).isInstanceOf(Outcome.Diverged.class);
    }

    @Test
    void perplexityCoversTheSameTokensAtEveryBatchSize() {
        assertThat(done(run("lstm", "steps=1 learning_rate=1e-12 batch_size=7")).test())
                .isCloseTo(done(run("lstm", "steps=1 learning_rate=1e-12")).test(), within(1e-5));
    }

    @ParameterizedTest
    @ValueSource(strings = {"cnn", "lstm", "bilstm"})
    void goesOnBitForBitFromASnapshotAfterAnyRound(String model) {
        TrialSetup setup = Samples.setup(model, "batch_size=3 dropout=0.3 momentum=0.5 lr_decay=0.5 epochs=3");
        List<Snapshot> snapshots = new ArrayList<>();
        Ending unbroken;
        try (Device device = core();
                Trial trial = new Trial(setup, device, Optional.empty())) {
            Cohort cohort = new Cohort(device);
            while (trial.ending().isEmpty()) {
                snapshots.add(trial.snapshot());
                cohort.advance(List.of(trial), (counted, operations) -> {});
            }
            unbroken = trial.ending().get();
        }
        snapshots.add(unbroken.last().orElseThrow());

        assertThat(snapshots).hasSizeGreaterThan(4).allSatisfy(snapshot -> {
            Ending resumed = run(setup, Optional.of(snapshot));
            assertThat(Samples.scores(resumed.outcome())).isEqualTo(Samples.scores(unbroken.outcome()));
            assertThat(resumed.model().orElseThrow().values())
                    .isEqualTo(unbroken.model().orElseThrow().values());
        });
    }

    @Test
    void aRangeOfInitialBoundsIsDrawnOncePerRepeat() {
        TrialSetup first = Samples.setup("cnn", "init_range=0.001..0.1");
        TrialSetup second = new TrialSetup(first.settings(), 1, first.data(), first.vectors());

        assertThat(Samples.setup("cnn", "init_range=0.001..0.1 batch_size=9")
                        .initialWeights()
                        .values())
                .isEqualTo(first.initialWeights().values());
        assertThat(second.initialWeights().norm() / first.initialWeights().norm())
                .isNotCloseTo(1, within(0.1));
    }

    @Test
    void pretrainedWordsStartAtTheirVectorsAndTheRestNearZero(@TempDir Path folder) throws IOException {
        Path vectors = Files.writeString(folder.resolve("vectors.txt"), "good 1 2 3 4 5 6\nbad 6 5 4 3 2 1\n");
        TrialSetup setup = Samples.setup("cnn", "embeddings=" + vectors);
        float[] embedding = setup.initialWeights().tensor(Network.EMBEDDING);
        int good = 6 * setup.data().vocabulary().id("good");
        int plot = 6 * setup.data().vocabulary().id("plot");

        assertThat(Arrays.copyOfRange(embedding, good, good + 6)).containsExactly(1, 2, 3, 4, 5, 6);
        assertThat(IntStream.range(plot, plot + 6)).allMatch(i -> embedding[i] != 0 && Math.abs(embedding[i]) < 0.25);
    }
}
