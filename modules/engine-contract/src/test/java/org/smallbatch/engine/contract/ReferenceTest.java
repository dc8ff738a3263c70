package org.smallbatch.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.smallbatch.model.Dropout;
import org.smallbatch.model.Update;
import org.smallbatch.model.engine.State;

/** The contract's own yardstick, held against PyTorch. */
class ReferenceTest {

    @ParameterizedTest
    @ValueSource(strings = {"cnn-plain-batch3", "lstm-plain-batch3", "bilstm-plain-batch3"})
    void givesPyTorchsFirstLoss(String name) {
        Trajectory trajectory = Trajectory.named(name);
        Trajectory.Step first = trajectory.steps().get(0);

        Reference.Pass pass = Reference.of(State.atRest(trajectory.initial()), first.batch(), Dropout.NONE, 0);

        assertThat(pass.loss()).isCloseTo(first.loss(), within(1e-12));
        assertThat(trajectory.workload().update()).isEqualTo(Update.PLAIN);
    }

    /** These files round their losses to nine places. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "bilstm-classes",
                "lstm-tied",
                "transformer-classes",
                "transformer-tags",
                "transformer-language",
                "transformer-tied"
            })
    void givesPyTorchsFirstLossWithPoolingTyingAndAttention(String network) {
        Trajectory trajectory = Trajectory.named(network + "-clipped-batch3");
        Trajectory.Step first = trajectory.steps().get(0);

        Reference.Pass pass = Reference.of(State.atRest(trajectory.initial()), first.batch(), Dropout.NONE, 0);

        assertThat(pass.loss()).isCloseTo(first.loss(), within(1e-9));
    }
}
