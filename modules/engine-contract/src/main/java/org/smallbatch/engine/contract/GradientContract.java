package org.smallbatch.engine.contract;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.smallbatch.data.Batch;
import org.smallbatch.data.Batches;
import org.smallbatch.model.Update;

/** Gradients with dropout on. They are taken at the second step, where a language model has a state to carry. */
interface GradientContract extends Topic {

    @ParameterizedTest
    @EnumSource(names = {"CNN", "TAGGER", "LM", "POOLED", "TIED_LM", "TRANSFORMER", "TRANSFORMER_LM"})
    default void everyWeightsGradientMatchesFiniteDifferences(Scenario scenario) {
        Batches batches = scenario.batches();
        try (Trial trial = start(scenario, Update.PLAIN)) {
            trial.train(batches, Scenario.DROPOUT, 0, 1);
            Batch batch = batches.at(1);

            new FiniteDifferences(trial.slot().save(), batch, Scenario.DROPOUT, 1)
                    .assertEveryWeight(trial.slot().gradient(batch, Scenario.DROPOUT, 1));
        }
    }

    @ParameterizedTest
    @EnumSource
    default void everyTensorsGradientMatchesFiniteDifferences(Scenario scenario) {
        Batches batches = scenario.batches();
        try (Trial trial = start(scenario, Scenario.EVERYTHING)) {
            trial.train(batches, Scenario.DROPOUT, 0, 1);
            Batch batch = batches.at(1);

            new FiniteDifferences(trial.slot().save(), batch, Scenario.DROPOUT, 1)
                    .assertEveryTensor(trial.slot().gradient(batch, Scenario.DROPOUT, 1));
        }
    }
}
