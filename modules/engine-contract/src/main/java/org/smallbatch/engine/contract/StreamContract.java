package org.smallbatch.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.smallbatch.engine.contract.Closeness.assertClose;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.smallbatch.data.Batches;
import org.smallbatch.data.Examples;
import org.smallbatch.data.batch.Sampler;
import org.smallbatch.model.Update;
import org.smallbatch.model.engine.Outputs;

/** The language model's state, in training and in queries. */
interface StreamContract extends Topic {

    /** The third window is short, and the fourth starts a new pass. */
    @ParameterizedTest
    @EnumSource(names = {"LM", "WIDE_LM", "SINGLE_LM", "LARGE_LM"})
    default void stateIsCarriedWithinAPassAndRestartsAfterIt(Scenario scenario) {
        Batches batches = scenario.batches();
        assertThat(batches.at(2).length(0)).isLessThan(scenario.longestRow);
        assertThat(batches.at(3).continues()).isFalse();
        try (Trial trial = start(scenario, Update.PLAIN)) {
            for (int step = 0; step < 5; step++) {
                Reference.Pass expected = Reference.of(trial.slot().save(), batches.at(step), Scenario.DROPOUT, step);

                assertClose(
                        "loss at step " + step, trial.train(batches, Scenario.DROPOUT, step, 1)[0], expected.loss());
                assertClose("state after step " + step, trial.slot().save().carried(), expected.carried());
            }
        }
    }

    @Test
    default void aWindowOfOneTokenTrains() {
        Scenario scenario = Scenario.LM;
        Batches batches = Sampler.streams(scenario.examples(), scenario.batchSize, 1);
        try (Trial trial = start(scenario, Update.PLAIN)) {
            trial.train(batches, Scenario.DROPOUT, 0, 2);

            new FiniteDifferences(trial.slot().save(), batches.at(2), Scenario.DROPOUT, 2)
                    .assertEveryTensor(trial.slot().gradient(batches.at(2), Scenario.DROPOUT, 2));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"LM", "SINGLE_LM"})
    default void aQueryIsOneStreamHoweverItIsSplit(Scenario scenario) {
        Examples stream = scenario.sentences(1, 290, 0, 11);
        try (Trial trial = start(scenario, Update.PLAIN)) {
            trial.train(scenario.batches(), Scenario.DROPOUT, 0, 1);
            Reference.Pass expected = Reference.of(trial.parameters(), stream);

            for (int split : new int[] {1, 2}) {
                Outputs head = trial.evaluate(stream.slice(0, split));
                float[] between = head.carried().clone();
                Outputs tail = trial.evaluate(stream.slice(split, stream.sentences()), head.carried());

                int cut = stream.labelStart(split);
                assertClose("losses before the split", head.losses(), Arrays.copyOf(expected.losses(), cut));
                assertClose(
                        "losses after the split",
                        tail.losses(),
                        Arrays.copyOfRange(expected.losses(), cut, stream.labels().length));
                assertClose("last state", tail.carried(), expected.carried());
                assertThat(head.carried())
                        .as("the state that the query was given")
                        .isEqualTo(between);
            }
        }
    }
}
