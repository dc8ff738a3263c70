package org.smallbatch.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.smallbatch.engine.contract.Closeness.assertClose;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.smallbatch.model.Dropout;
import org.smallbatch.model.engine.Gradient;
import org.smallbatch.model.engine.State;
import org.smallbatch.model.engine.Work;

/** Agreement with PyTorch. */
interface TrajectoryContract extends Topic {

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cnn-plain-batch1",
                "cnn-plain-batch3",
                "cnn-clipped-batch3",
                "cnn-momentum-batch2",
                "lstm-plain-batch1",
                "lstm-plain-batch3",
                "lstm-clipped-batch3",
                "lstm-momentum-batch2",
                "bilstm-plain-batch1",
                "bilstm-plain-batch3",
                "bilstm-clipped-batch3",
                "bilstm-momentum-batch2",
                "bilstm-adamw-cosine-batch2",
                "bilstm-classes-clipped-batch3",
                "bilstm-classes-plain-batch1",
                "cnn-adadelta-batch1",
                "cnn-adam-batch1",
                "cnn-adam-decay-batch1",
                "cnn-adamw-cosine-batch1",
                "cnn-momentum-cosine-batch1",
                "cnn-nesterov-linear-batch1",
                "lstm-adamw-cosine-batch2",
                "lstm-tied-clipped-batch3",
                "lstm-tied-plain-batch1",
                "transformer-classes-clipped-batch3",
                "transformer-classes-plain-batch1",
                "transformer-language-clipped-batch3",
                "transformer-language-plain-batch1",
                "transformer-tags-clipped-batch3",
                "transformer-tags-plain-batch1",
                "transformer-tied-adamw-cosine-batch2",
                "transformer-tied-clipped-batch3",
                "transformer-tied-plain-batch1"
            })
    default void replaysPyTorchsTrajectory(String name) {
        Trajectory trajectory = Trajectory.named(name);
        try (Trial trial = start(trajectory.workload(), State.atRest(trajectory.initial()))) {
            for (int step = 0; step < trajectory.steps().size(); step++) {
                Trajectory.Step expected = trajectory.steps().get(step);
                Gradient gradient = trial.slot().gradient(expected.batch(), Dropout.NONE, step);
                var work =
                        new Work(trial.slot(), any -> expected.batch(), any -> expected.rate(), Dropout.NONE, step, 1);

                assertThat(new double[] {
                            trial.train(work)[0],
                            gradient.loss(),
                            gradient.values().norm()
                        })
                        .as("the step's loss, and the gradient's loss and norm, at step " + step)
                        .containsExactly(
                                new double[] {expected.loss(), expected.loss(), expected.gradientNorm()},
                                within(trajectory.tolerance()));
            }
            assertClose("final value", trial.parameters(), trajectory.finalValues(), trajectory.tolerance());
        }
    }
}
