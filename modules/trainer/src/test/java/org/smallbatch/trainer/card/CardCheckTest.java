package org.smallbatch.trainer.card;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;
import static org.smallbatch.trainer.FakeEngine.QUIRKY_CARD;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.smallbatch.base.Draws;
import org.smallbatch.data.Task;
import org.smallbatch.model.Dropout;
import org.smallbatch.model.Layer;
import org.smallbatch.model.Parameters;
import org.smallbatch.model.Rule;
import org.smallbatch.model.Update;
import org.smallbatch.model.engine.EngineUnavailableException;
import org.smallbatch.model.engine.Outputs;
import org.smallbatch.model.engine.State;
import org.smallbatch.model.engine.Work;
import org.smallbatch.model.engine.Workload;
import org.smallbatch.trainer.FakeEngine;
import org.smallbatch.trainer.FakeEngine.Call;
import org.smallbatch.trainer.FakeEngine.Quirk;
import org.smallbatch.trainer.Samples;
import org.smallbatch.trainer.sweep.Sweep;
import org.smallbatch.trainer.sweep.SweepListener;

class CardCheckTest {
    /** Shared, so that engine simd's side is run once. */
    private static final CardCheck FORGETFUL = new CardCheck(new Passes(Optional.empty()));

    private static final Quirk HASTY = rateTooHighWhere(workload -> true);

    @TempDir
    Path folder;

    private final List<String> notes = new ArrayList<>();

    private static Card cardWith(Quirk quirk) {
        return new Card(FakeEngine.withNewDriver(quirk), QUIRKY_CARD);
    }

    private CardCheck remembering(Path cache) {
        return new CardCheck(new Passes(Optional.of(cache)));
    }

    static Stream<Named<Quirk>> subtleFaults() {
        return Stream.of(
                named(
                        "the cnn at batch size 1",
                        rateTooHighWhere(w -> w.network().task() == Task.CLASSIFICATION && w.batchSize() == 1)),
                named(
                        "odd embedding sizes",
                        rateTooHighWhere(w -> w.network().embeddingSize() % 4 != 0 && w.batchSize() > 1)),
                named(
                        "the default tagger",
                        rateTooHighWhere(w -> w.network().layers().contains(new Layer.Lstm(0, 100, 100, true)))),
                named(
                        "the default lstm",
                        rateTooHighWhere(w -> w.network().layers().contains(new Layer.Lstm(1, 200, 200, false)))),
                named(
                        "momentum",
                        rule(s -> new Update(
                                s.rule() instanceof Rule.Sgd sgd
                                        ? new Rule.Sgd(0.99 * sgd.momentum(), sgd.nesterov())
                                        : s.rule(),
                                s.weightDecay(),
                                s.clipNorm(),
                                s.freezeEmbeddings()))),
                named(
                        "decay",
                        rule(s -> new Update(s.rule(), 0.99 * s.weightDecay(), s.clipNorm(), s.freezeEmbeddings()))),
                named(
                        "clipping",
                        rule(s -> new Update(s.rule(), s.weightDecay(), 0.99 * s.clipNorm(), s.freezeEmbeddings()))),
                named("freezing", rule(s -> new Update(s.rule(), s.weightDecay(), s.clipNorm(), false))),
                named("dropout", new Quirk() {
                    @Override
                    public Work work(Work w, Workload workload) {
                        var dropout = new Dropout(
                                0.99 * w.dropout().probability(), w.dropout().key());
                        return new Work(w.slot(), w.batches(), w.rate(), dropout, w.firstStep(), w.steps());
                    }
                }),
                named(
                        "predictions",
                        outputs(o -> new Outputs(
                                new int[o.predicted().length], o.losses(), o.probabilities(), o.carried()))),
                named(
                        "a stream's state",
                        outputs(o -> new Outputs(o.predicted(), o.losses(), o.probabilities(), new float[0]))),
                named("one NaN", outputs(o -> {
                    o.losses()[o.losses().length - 1] = Float.NaN;
                    return o;
                })));
    }

    @ParameterizedTest
    @MethodSource("subtleFaults")
    void aSubtleFaultIsFound(Quirk fault) {
        assertThat(FORGETFUL.run(cardWith(fault)).size()).isGreaterThan(Gap.TOLERANCE);
    }

    /** A near tie in a probe's max pooling would send a gradient elsewhere, and a sound card would be refused. */
    @Test
    void noProbeMagnifiesRounding() {
        for (int seed = 0; seed < 8; seed++) {
            Draws noise = new Draws(seed + 100);
            Gap worst = FORGETFUL.run(cardWith(new Quirk() {
                @Override
                public State start(State given) {
                    float[] values = given.parameters().values().clone();
                    for (int i = 0; i < values.length; i++) {
                        values[i] *= (float) (1 + 4e-6 * (noise.uniform(i) - 0.5));
                    }
                    return State.atRest(new Parameters(given.parameters().network(), values));
                }
            }));

            assertThat(worst.size()).as(worst.place()).isPositive().isLessThan(Gap.TOLERANCE / 4);
        }
    }

    @Test
    void aPassIsRememberedForOneCardAndDriver() {
        Card card = cardWith(Quirk.NONE);
        remembering(folder).require(card, notes::add);
        remembering(folder).require(card, notes::add);
        assertThat(notes).singleElement().asString().startsWith("checking card 1 (Twin)");

        remembering(folder).require(new Card(card.engine(), 0), notes::add);
        remembering(folder).require(cardWith(Quirk.NONE), notes::add);
        assertThat(notes).hasSize(3);
    }

    @Test
    void aCardThatGoesBadLosesItsPassWhenCheckedAfresh() {
        FakeEngine engine = FakeEngine.withNewDriver(Quirk.NONE);
        Card card = new Card(engine, QUIRKY_CARD);
        CardCheck check = remembering(folder);
        check.require(card, notes::add);
        engine.develop(HASTY);

        assertThat(check.run(card).isRounding()).isFalse();
        assertThatThrownBy(() -> check.require(card, notes::add)).hasMessageContaining("disagrees");
    }

    @Test
    void anUnwritableCacheMeansCheckingAgain() throws IOException {
        CardCheck check = remembering(Files.createFile(folder.resolve("in the way")));
        Card card = cardWith(Quirk.NONE);
        check.require(card, notes::add);
        check.require(card, notes::add);

        assertThat(notes).hasSize(2);
    }

    @Test
    void theCacheFollowsTheEnvironment() {
        String home = folder.resolve("home").toString();
        String caches = folder.resolve("caches").toString();

        assertThat(Passes.inCacheOf(Map.of("HOME", home)).folder()).contains(Path.of(home, ".cache/smallbatch/cards"));
        assertThat(Passes.inCacheOf(Map.of("HOME", home, "XDG_CACHE_HOME", caches))
                        .folder())
                .contains(Path.of(caches, "smallbatch/cards"));
        assertThat(Passes.inCacheOf(Map.of("XDG_CACHE_HOME", caches, "SMALLBATCH_CACHE", "here"))
                        .folder())
                .contains(Path.of("here/cards"));
        assertThat(Passes.inCacheOf(Map.of("HOME", "?")).folder()).isEmpty();
    }

    @Test
    void aCardThatFailsIsNamedWithTheEnginesReason() {
        Card card = cardWith(new Quirk() {
            @Override
            public boolean faultsAt(Call call) {
                return call == Call.EVALUATE;
            }
        });

        assertThatThrownBy(() -> remembering(folder).require(card, notes::add))
                .hasMessage("the check of card 1 (Twin) failed: Twin fell off the bus");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aSweepIsRefusedBeforeItWritesAnythingUnlessItLeavesTheCardOut() {
        FakeEngine.withNewDriver(HASTY);
        Path out = folder.resolve("run");

        assertThatThrownBy(sweep(out, List.of())::run)
                .isInstanceOf(EngineUnavailableException.class)
                .hasMessageMatching(
                        "card 1 \\(Twin\\) disagrees .* gap is \\d\\.\\de-0\\d where 2e-05 is allowed .*--devices.*");
        assertThatThrownBy(sweep(out, List.of())::estimate).hasMessageContaining("disagrees");
        assertThat(out).doesNotExist();

        assertThat(sweep(out, List.of(0)).run().counts().done()).isOne();
    }

    private static Sweep sweep(Path out, List<Integer> cards) {
        return new Sweep(
                Samples.experiment("cnn", "engine=fake"),
                Samples.onCards(out, cards),
                Samples.NO_REPORT,
                new SweepListener() {});
    }

    private static Quirk rateTooHighWhere(Predicate<Workload> affected) {
        return new Quirk() {
            @Override
            public Work work(Work w, Workload workload) {
                double factor = affected.test(workload) ? 1.01 : 1;
                return new Work(
                        w.slot(),
                        w.batches(),
                        step -> factor * w.rate().applyAsDouble(step),
                        w.dropout(),
                        w.firstStep(),
                        w.steps());
            }
        };
    }

    private static Quirk rule(UnaryOperator<Update> change) {
        return new Quirk() {
            @Override
            public Workload workload(Workload w) {
                return new Workload(w.network(), change.apply(w.update()), w.batchSize(), w.longestRow());
            }
        };
    }

    private static Quirk outputs(UnaryOperator<Outputs> change) {
        return new Quirk() {
            @Override
            public Outputs outputs(Outputs right) {
                return change.apply(right);
            }
        };
    }
}
