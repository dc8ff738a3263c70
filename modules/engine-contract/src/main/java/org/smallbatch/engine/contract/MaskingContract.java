package org.smallbatch.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.smallbatch.engine.contract.Closeness.assertClose;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.smallbatch.data.Batch;
import org.smallbatch.data.Examples;
import org.smallbatch.model.Dropout;
import org.smallbatch.model.Update;
import org.smallbatch.model.engine.Gradient;
import org.smallbatch.model.engine.Outputs;

/** Neither the rest of a batch nor padding changes what a sentence gives. */
interface MaskingContract extends Topic {

    @ParameterizedTest
    @EnumSource(
            names = {
                "CNN",
                "TAGGER",
                "WIDE_CNN",
                "WIDE_TAGGER",
                "POOLED",
                "WIDE_TRANSFORMER",
                "TRANSFORMER_TAGGER",
                "TRANSFORMER_LM"
            })
    default void aSentenceIsScoredTheSameAloneAndAmongOthers(Scenario scenario) {
        Examples examples = scenario.sentences(0, 1, scenario.longestRow, 0, 2, 1, Math.min(5, scenario.longestRow), 0);
        int outputs = scenario.network.outputs();
        try (Trial trial = start(scenario, Update.PLAIN)) {
            Outputs together = trial.evaluate(examples);
            assertClose(
                    "losses",
                    together.losses(),
                    Reference.of(scenario.parameters(), examples).losses());

            for (int i = 0; i < examples.sentences(); i++) {
                float[] expected = Arrays.copyOfRange(
                        together.probabilities(),
                        examples.labelStart(i) * outputs,
                        examples.labelStart(i + 1) * outputs);
                assertClose(
                        "probabilities of sentence " + i,
                        trial.evaluate(examples.slice(i, i + 1)).probabilities(),
                        expected);
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"CNN", "TAGGER", "WIDE_CNN", "WIDE_TAGGER", "POOLED", "TRANSFORMER", "TRANSFORMER_TAGGER"})
    default void aBatchsGradientIsTheMeanOfItsSentencesGradients(Scenario scenario) {
        Examples examples = scenario.sentences(1, scenario.longestRow, 0, 2);
        int size = examples.sentences();
        try (Trial trial = start(scenario, Update.PLAIN)) {
            double meanLoss = 0;
            double[] mean = new double[scenario.network.layout().length()];
            for (int sentence = 0; sentence < size; sentence++) {
                Gradient alone = trial.slot().gradient(Scenario.batchOf(examples, sentence), Dropout.NONE, 0);
                meanLoss += alone.loss() / size;
                Arrays.setAll(mean, i -> mean[i] + alone.values().values()[i] / size);
            }

            for (int[] order : new int[][] {{0, 1, 2, 3}, {2, 3, 0, 1}}) {
                Gradient together = trial.slot().gradient(Scenario.batchOf(examples, order), Dropout.NONE, 0);
                assertClose("loss", together.loss(), meanLoss);
                assertClose("gradient", together.values(), mean);
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"CNN", "TAGGER", "POOLED", "TRANSFORMER", "TRANSFORMER_TAGGER"})
    default void emptyAndOneTokenSentencesTrain(Scenario scenario) {
        Examples examples = scenario.sentences(0, 1, 0, scenario.longestRow);
        try (Trial trial = start(scenario, Scenario.EVERYTHING)) {
            for (int[] rows : new int[][] {{0, 3, 2, 1}, {0}, {1}, {0, 2}, {0, 1}}) {
                Batch batch = Scenario.batchOf(examples, rows);
                Gradient gradient = trial.slot().gradient(batch, Scenario.DROPOUT, 0);

                new FiniteDifferences(trial.slot().save(), batch, Scenario.DROPOUT, 0).assertEveryTensor(gradient);
                assertClose("loss", trial.train(step -> batch, Scenario.DROPOUT, 0, 1)[0], gradient.loss());
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"CNN", "TAGGER", "TRANSFORMER"})
    default void thePaddingRowStaysZeroEvenIfASentenceHoldsIt(Scenario scenario) {
        Examples examples = scenario.sentences(scenario.longestRow, 1, 3);
        examples.tokens()[2] = 0;
        Batch batch = Scenario.batchOf(examples, 0, 1, 2);
        for (Update update : List.of(Update.PLAIN, Scenario.CLIPPED, Scenario.EVERYTHING)) {
            try (Trial trial = start(scenario, update)) {
                trial.train(step -> batch, Scenario.DROPOUT, 0, 2);

                int size = scenario.network.embeddingSize();
                assertThat(Arrays.copyOf(trial.parameters().values(), size))
                        .containsExactly(new float[size], within(0f));
                new FiniteDifferences(trial.slot().save(), batch, Dropout.NONE, 2)
                        .assertEveryTensor(trial.slot().gradient(batch, Dropout.NONE, 2));
            }
        }
    }
}
