package org.smallbatch.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.smallbatch.engine.contract.Closeness.assertClose;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.smallbatch.data.Batch;
import org.smallbatch.data.Examples;
import org.smallbatch.model.Dropout;
import org.smallbatch.model.Network;
import org.smallbatch.model.Parameters;
import org.smallbatch.model.Tensor;
import org.smallbatch.model.Update;
import org.smallbatch.model.engine.Outputs;
import org.smallbatch.model.engine.Query;
import org.smallbatch.model.engine.State;

/** What evaluation returns, also once training has blown up. */
interface OutputsContract extends Topic {

    @ParameterizedTest
    @EnumSource
    default void probabilitiesLossesAndPredictionsAgree(Scenario scenario) {
        Examples all = scenario.examples();
        Examples examples = scenario.pads() ? all : all.slice(0, Math.min(2, all.sentences()));
        int width = scenario.network.outputs();
        try (Trial trial = start(scenario, Update.PLAIN)) {
            trial.train(scenario.batches(), Scenario.DROPOUT, 0, 1);
            Outputs outputs = trial.evaluate(examples);
            Reference.Pass expected = Reference.of(trial.parameters(), examples);
            double[] probabilities = expected.logProbabilities().stream()
                    .flatMapToDouble(Arrays::stream)
                    .map(Math::exp)
                    .toArray();

            assertClose("losses", outputs.losses(), expected.losses());
            assertClose("probabilities", outputs.probabilities(), probabilities);
            assertClose("carried state", outputs.carried(), expected.carried());
            assertThat(outputs.predicted()).hasSameSizeAs(examples.labels());
            for (int i = 0; i < outputs.predicted().length; i++) {
                double largest = Arrays.stream(probabilities, i * width, (i + 1) * width)
                        .max()
                        .orElseThrow();
                assertClose(
                        "probability of prediction " + i, probabilities[i * width + outputs.predicted()[i]], largest);
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"CNN", "TAGGER", "LM"})
    default void probabilitiesAreLeftOutUnlessAskedFor(Scenario scenario) {
        Examples examples = scenario.examples();
        try (Trial trial = start(scenario, Update.PLAIN)) {
            Outputs brief = trial.device()
                    .evaluate(List.of(Query.of(trial.slot(), examples)))
                    .get(0);
            Outputs full = trial.evaluate(examples);

            assertThat(brief.probabilities()).isEmpty();
            assertThat(brief.predicted()).isEqualTo(full.predicted());
            assertClose("losses", brief.losses(), full.losses());
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"WIDE_CNN", "WIDE_TAGGER", "WIDE_LM"})
    default void theFirstAmongEqualsIsPredicted(Scenario scenario) {
        Parameters parameters = Parameters.zeros(scenario.network);
        Tensor bias = scenario.network.layout().tensor(Network.OUTPUT_BIAS);
        Arrays.fill(parameters.values(), bias.offset() + 3, bias.end(), 1);
        try (Trial trial = start(scenario.workload(Update.PLAIN), State.atRest(parameters))) {
            assertThat(trial.evaluate(scenario.sentences(2, 3)).predicted()).containsOnly(3);
        }
    }

    /** A probability of e^-500 is zero in a float, and its loss must still be 500. */
    @ParameterizedTest
    @EnumSource(names = {"CNN", "TAGGER", "LM"})
    default void hugeLossesAreNotCapped(Scenario scenario) {
        Parameters parameters = scenario.parameters();
        parameters
                .values()[scenario.network.layout().tensor(Network.OUTPUT_BIAS).offset()] = 500;
        State state = State.atRest(parameters);
        Batch batch = scenario.batches().at(0);
        try (Trial trial = start(scenario.workload(Update.PLAIN), state)) {
            assertClose(
                    "losses",
                    trial.evaluate(scenario.examples()).losses(),
                    Reference.of(parameters, scenario.examples()).losses());
            assertClose(
                    "training loss",
                    trial.train(step -> batch, Dropout.NONE, 0, 1)[0],
                    Reference.of(state, batch, Dropout.NONE, 0).loss());
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"CNN", "TAGGER", "LM", "POOLED", "TRANSFORMER_LM"})
    default void weightsThatAreNotFiniteGiveLossesThatAreNotFinite(Scenario scenario) {
        for (float broken : new float[] {Float.NaN, Float.POSITIVE_INFINITY}) {
            Parameters parameters = scenario.parameters();
            Arrays.fill(parameters.values(), scenario.network.embeddingSize(), parameters.values().length, broken);
            try (Trial trial = start(scenario.workload(Scenario.CLIPPED), State.atRest(parameters))) {
                Outputs outputs = trial.evaluate(scenario.examples());
                double[] losses = trial.train(scenario.batches(), Scenario.DROPOUT, 0, 2);

                assertThat(Arrays.stream(outputs.predicted()))
                        .allMatch(output -> output >= 0 && output < scenario.network.outputs());
                assertThat(Arrays.stream(Closeness.widened(outputs.losses()))).noneMatch(Double::isFinite);
                assertThat(Arrays.stream(losses)).hasSize(2).noneMatch(Double::isFinite);
            }
        }
    }
}
