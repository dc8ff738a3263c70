package org.smallbatch.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.function.LongToDoubleFunction;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.smallbatch.data.Batches;
import org.smallbatch.model.Dropout;
import org.smallbatch.model.Parameters;
import org.smallbatch.model.Rule.Moment;
import org.smallbatch.model.Update;
import org.smallbatch.model.engine.Device;
import org.smallbatch.model.engine.Slot;
import org.smallbatch.model.engine.State;
import org.smallbatch.model.engine.Work;
import org.smallbatch.model.engine.Workload;

/** A slot's results depend, bit for bit, on its own state and work alone. */
interface StateContract extends Topic {
    int STEPS = 5;

    @ParameterizedTest
    @EnumSource(
            names = {
                "CNN",
                "TAGGER",
                "LM",
                "WIDE_CNN",
                "WIDE_TAGGER",
                "WIDE_LM",
                "POOLED",
                "WIDE_TIED_LM",
                "WIDE_TRANSFORMER"
            })
    default void aRestoredTrialGoesOnBitForBit(Scenario scenario) {
        for (Update update : List.of(Update.PLAIN, Scenario.EVERYTHING)) {
            State saved;
            double[] laterLosses;
            State last;
            try (Trial trial = start(scenario, update)) {
                trial.train(scenario.batches(), Scenario.DROPOUT, 0, 2);
                saved = trial.slot().save();
                laterLosses = trial.train(scenario.batches(), Scenario.DROPOUT, 2, 2);
                last = trial.slot().save();
            }
            try (Trial restored = start(scenario.workload(update), saved)) {
                Closeness.assertIdentical(restored.slot().save(), saved);
                assertThat(restored.train(scenario.batches(), Scenario.DROPOUT, 2, 2))
                        .isEqualTo(laterLosses);
                Closeness.assertIdentical(restored.slot().save(), last);
            }
        }
    }

    @ParameterizedTest
    @EnumSource(
            names = {"CNN", "TAGGER", "LM", "SINGLE_CNN", "SINGLE_TAGGER", "SINGLE_LM", "TIED_LM", "TRANSFORMER_LM"})
    default void splittingStepsAndLookingInBetweenChangesNothing(Scenario scenario) {
        Batches batches = scenario.batches();
        for (Update update : List.of(Update.PLAIN, Scenario.EVERYTHING)) {
            Run undisturbed = undisturbed(scenario, update);
            try (Trial trial = start(scenario, update)) {
                for (int step = 0; step < STEPS; step++) {
                    trial.evaluate(scenario.sentences(3, 1));
                    trial.slot().gradient(batches.at(step + 2), new Dropout(0.5, 9), 99);
                    trial.slot().save();

                    assertThat(trial.train(batches, Scenario.DROPOUT, step, 1))
                            .containsExactly(undisturbed.losses()[step]);
                }
                Closeness.assertIdentical(trial.slot().save(), undisturbed.last());
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"CNN", "TAGGER", "LM"})
    default void loadingAndSavingCopyTheState(Scenario scenario) {
        State given = State.atRest(scenario.parameters());
        try (Trial trial = start(scenario.workload(Scenario.EVERYTHING), given)) {
            Arrays.fill(given.parameters().values(), Float.NaN);
            trial.train(scenario.batches(), Scenario.DROPOUT, 0, 1);
            State taken = trial.slot().save();
            List.of(taken.parameters().values(), Closeness.moment(taken, Moment.VELOCITY), taken.carried())
                    .forEach(array -> Arrays.fill(array, Float.NaN));
            trial.train(scenario.batches(), Scenario.DROPOUT, 1, STEPS - 1);

            Closeness.assertIdentical(
                    trial.slot().save(),
                    undisturbed(scenario, Scenario.EVERYTHING).last());
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"CNN", "TAGGER", "LM", "TRANSFORMER"})
    default void aDivergedTrialLeavesNothingForTheNext(Scenario scenario) {
        Run undisturbed = undisturbed(scenario, Scenario.EVERYTHING);
        Workload workload = scenario.workload(Scenario.EVERYTHING);
        Parameters diverged = Parameters.zeros(scenario.network);
        Arrays.fill(diverged.values(), Float.NaN);
        try (Device device = openDevice(workload)) {
            try (Slot slot = device.load(workload, State.atRest(diverged))) {
                new Trial(device, slot).train(scenario.batches(), Scenario.DROPOUT, 0, 2);
            }
            assertThat(device.hasRoomFor(workload)).isTrue();
            try (Slot slot = device.load(workload, State.atRest(scenario.parameters()))) {
                new Trial(device, slot).train(scenario.batches(), Scenario.DROPOUT, 0, STEPS);
                Closeness.assertIdentical(slot.save(), undisturbed.last());
            }
        }
    }

    /** The rate changes at every step, and most words wait many steps for a gradient. */
    @ParameterizedTest
    @EnumSource(names = {"SINGLE_CNN", "TRANSFORMER_LM"})
    default void everyRuleGoesOnBitForBitFromAnyStep(Scenario scenario) {
        LongToDoubleFunction rate = step -> 0.1 / (step + 1);
        for (Update update : Scenario.OTHER_RULES) {
            State state = State.atRest(scenario.parameters());
            for (int step = 0; step < 6; step += 2) {
                try (Trial part = start(scenario.workload(update), state)) {
                    part.train(new Work(part.slot(), scenario.batches(), rate, Scenario.DROPOUT, step, 2));
                    state = part.slot().save();
                }
            }
            try (Trial whole = start(scenario, update)) {
                whole.train(new Work(whole.slot(), scenario.batches(), rate, Scenario.DROPOUT, 0, 6));
                Closeness.assertIdentical(state, whole.slot().save());
            }
        }
    }

    private Run undisturbed(Scenario scenario, Update update) {
        try (Trial trial = start(scenario, update)) {
            return new Run(
                    trial.train(scenario.batches(), Scenario.DROPOUT, 0, STEPS),
                    trial.slot().save());
        }
    }

    record Run(double[] losses, State last) {}
}
