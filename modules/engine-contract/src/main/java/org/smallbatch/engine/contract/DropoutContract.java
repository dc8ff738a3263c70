package org.smallbatch.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.smallbatch.engine.contract.Closeness.assertClose;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.smallbatch.data.Batch;
import org.smallbatch.data.Examples;
import org.smallbatch.data.Task;
import org.smallbatch.model.Dropout;
import org.smallbatch.model.Network;
import org.smallbatch.model.Networks;
import org.smallbatch.model.Parameters;
import org.smallbatch.model.Tensor;
import org.smallbatch.model.Update;
import org.smallbatch.model.engine.State;
import org.smallbatch.model.engine.Workload;

/** Every engine drops the units that {@link Dropout} names. */
interface DropoutContract extends Topic {

    /** With one label, the output layer's gradient is the outer product of its bias's gradient and its input. */
    @ParameterizedTest
    @ValueSource(doubles = {0.2, 0.5, 0.9})
    default void dropsAtItsRateAndScalesWhatItKeeps(double probability) {
        var cnn = Networks.cnn(2, 3, List.of(1), 2000, 2);
        Parameters unitFeatures = Parameters.zeros(cnn);
        Tensor bias = cnn.layout().tensor("convs.0.bias");
        Arrays.fill(unitFeatures.values(), bias.offset(), bias.end(), 1);
        Batch batch = Scenario.batchOf(Examples.of(Task.CLASSIFICATION, new int[][] {{1}}, new int[][] {{0}}), 0);
        var dropout = new Dropout(probability, 11);

        try (Trial trial = start(new Workload(cnn, Update.PLAIN, 1, 1), State.atRest(unitFeatures))) {
            Parameters gradient = trial.slot().gradient(batch, dropout, 7).values();
            float[] firstRow = Arrays.copyOf(gradient.tensor(Network.OUTPUT_WEIGHT), cnn.features());
            float byLogit = gradient.tensor(Network.OUTPUT_BIAS)[0];

            int dropped = 0;
            for (int unit = 0; unit < firstRow.length; unit++) {
                boolean kept = dropout.factor(dropout.vectorKey(7, 0, 0, 0), unit) != 0;
                assertClose("factor of unit " + unit, firstRow[unit] / byLogit, kept ? 1 / (1 - probability) : 0);
                dropped += firstRow[unit] == 0 ? 1 : 0;
            }
            double standardError = Math.sqrt(probability * (1 - probability) / firstRow.length);
            assertThat((double) dropped / firstRow.length).isCloseTo(probability, within(4 * standardError));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"CNN", "TAGGER", "LM", "WIDE_CNN", "WIDE_TAGGER", "WIDE_LM", "POOLED", "TRANSFORMER"})
    default void masksFollowTheKeyAndTheStep(Scenario scenario) {
        Batch batch = scenario.batches().at(0);
        try (Trial trial = start(scenario, Update.PLAIN)) {
            for (Dropout dropout : List.of(Scenario.DROPOUT, Dropout.NONE, new Dropout(0.6, -3))) {
                for (long step : new long[] {5, (1L << 33) + 5}) {
                    double expected = Reference.of(trial.slot().save(), batch, dropout, step)
                            .loss();

                    assertClose(dropout + " at step " + step, trial.train(any -> batch, dropout, step, 1)[0], expected);
                }
            }
        }
    }
}
