package org.smallbatch.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.smallbatch.engine.contract.Closeness.assertClose;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.smallbatch.data.Batches;
import org.smallbatch.model.Network;
import org.smallbatch.model.Parameters;
import org.smallbatch.model.Rule;
import org.smallbatch.model.Update;
import org.smallbatch.model.engine.Gradient;
import org.smallbatch.model.engine.State;
import org.smallbatch.model.engine.Work;

/** A step is the {@link Update} rule applied to the slot's own gradient, however the engine fuses the two. */
interface UpdateContract extends Topic {

    @ParameterizedTest
    @EnumSource
    default void plainStepsFollowTheRule(Scenario scenario) {
        assertStepsFollow(Update.PLAIN, scenario);
    }

    @ParameterizedTest
    @EnumSource
    default void clippedStepsFollowTheRule(Scenario scenario) {
        assertStepsFollow(Scenario.CLIPPED, scenario);
    }

    @ParameterizedTest
    @EnumSource
    default void stepsWithMomentumDecayAndClippingFollowTheRule(Scenario scenario) {
        assertStepsFollow(Scenario.EVERYTHING, scenario);
    }

    @ParameterizedTest
    @EnumSource(names = {"CNN", "TAGGER", "LM"})
    default void momentumDecayAndAnIdleClipEachFollowTheRule(Scenario scenario) {
        assertStepsFollow(Update.sgd(0.9, 0, Double.POSITIVE_INFINITY, false), scenario);
        assertStepsFollow(Update.sgd(0, 0.1, Double.POSITIVE_INFINITY, false), scenario);
        assertStepsFollow(Update.sgd(0, 0, 1000, false), scenario);
    }

    @ParameterizedTest
    @EnumSource(names = {"CNN", "TAGGER", "LM", "TIED_LM", "TRANSFORMER"})
    default void frozenEmbeddingsNeitherMoveNorCountInTheNorm(Scenario scenario) {
        for (Update free : List.of(Update.PLAIN, Scenario.CLIPPED, Scenario.EVERYTHING)) {
            var frozen = new Update(free.rule(), free.weightDecay(), free.clipNorm(), true);

            assertThat(assertStepsFollow(frozen, scenario).tensor(Network.EMBEDDING))
                    .isEqualTo(scenario.parameters().tensor(Network.EMBEDDING));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"CNN", "TAGGER", "LM", "TIED_LM", "TRANSFORMER"})
    default void freezingZeroesTheEmbeddingsGradientAndNoOther(Scenario scenario) {
        double[] expected =
                Closeness.widened(firstGradient(scenario, Update.PLAIN).values());
        Arrays.fill(
                expected, 0, scenario.network.layout().tensor(Network.EMBEDDING).end(), 0);

        assertClose("gradient", firstGradient(scenario, Update.sgd(0, 0, Double.POSITIVE_INFINITY, true)), expected);
    }

    @ParameterizedTest
    @EnumSource(names = {"WIDE_CNN", "SINGLE_CNN", "TAGGER", "LARGE_LM", "WIDE_TIED_LM", "TRANSFORMER"})
    default void nesterovAdamAndAdadeltaFollowTheirRules(Scenario scenario) {
        Scenario.OTHER_RULES.forEach(update -> assertStepsFollow(update, scenario));
    }

    private Parameters firstGradient(Scenario scenario, Update update) {
        try (Trial trial = start(scenario, update)) {
            return trial.slot()
                    .gradient(scenario.batches().at(0), Scenario.DROPOUT, 0)
                    .values();
        }
    }

    /** Checks one pass, which ends on a short batch, and returns the weights after it. */
    private Parameters assertStepsFollow(Update update, Scenario scenario) {
        Batches batches = scenario.batches();
        try (Trial trial = start(scenario, update)) {
            for (int step = 0; step < 3; step++) {
                double learningRate = 0.5 / (step + 1);
                State before = trial.slot().save();
                Gradient gradient = trial.slot().gradient(batches.at(step), Scenario.DROPOUT, step);
                double[] losses =
                        trial.train(new Work(trial.slot(), batches, any -> learningRate, Scenario.DROPOUT, step, 1));
                State after = trial.slot().save();

                var expected = new ReferenceStep(update, before, gradient.values(), learningRate, step);
                assertClose("loss at step " + step, losses[0], gradient.loss());
                assertClose(update + ": value after step " + step, after.parameters(), expected.weights);
                for (Rule.Moment name : update.rule().moments()) {
                    assertClose(name + " after step " + step, Closeness.moment(after, name), expected.moment(name));
                }
            }
            return trial.parameters();
        }
    }
}
