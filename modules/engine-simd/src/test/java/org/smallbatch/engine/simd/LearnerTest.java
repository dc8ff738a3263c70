package org.smallbatch.engine.simd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.smallbatch.data.Batch;
import org.smallbatch.data.Batches;
import org.smallbatch.data.Examples;
import org.smallbatch.data.Task;
import org.smallbatch.model.Dropout;
import org.smallbatch.model.Network;
import org.smallbatch.model.Networks;
import org.smallbatch.model.Parameters;
import org.smallbatch.model.Rule;
import org.smallbatch.model.Tensor;
import org.smallbatch.model.Update;
import org.smallbatch.model.engine.Query;
import org.smallbatch.model.engine.State;
import org.smallbatch.model.engine.Workload;

/** What this engine promises beyond the contract of every engine, and the sizes at which it changes method. */
class LearnerTest {
    static final List<Network> DEFAULT_SHAPES = List.of(
            Networks.cnn(20_000, 300, List.of(3, 4, 5), 100, 2),
            Networks.bilstmTagger(20_000, 100, 100, 9),
            Networks.lstm(10_000, 200, 200, 2));

    /** Each has weights of more than one band. */
    static final List<Workload> BANDED = List.of(
            new Workload(Networks.cnn(9, 411, List.of(2), 3, 2), Update.PLAIN, 1, 5),
            new Workload(Networks.cnn(9, 411, List.of(2), 3, 2), Update.PLAIN, 6, 5),
            new Workload(Networks.bilstmTagger(9, 3, 101, 3), Update.PLAIN, 1, 3),
            new Workload(Networks.lstm(811, 3, 4, 1), Update.PLAIN, 2, 3),
            new Workload(Networks.lstm(811, 3, 4, 1), Update.PLAIN, 5, 10),
            new Workload(Networks.transformer(Task.TAGGING, 9, 42, 131, 1, 3, 3), Update.PLAIN, 2, 3));

    /** High enough for sparse products. */
    private static final Dropout DROPOUT = new Dropout(0.7, 11);

    private static final long MIB = 1 << 20;

    private final Samples samples = new Samples();
    private final SimdEngine engine = new SimdEngine();

    @ParameterizedTest
    @FieldSource("DEFAULT_SHAPES")
    void theEstimateOfMemoryCoversWhatLoadingTakes(Network network) {
        var workload = new Workload(network, Update.sgd(0.9, 0, 5, false), 50, 120);
        State state = State.atRest(Parameters.zeros(network));
        long estimate = engine.hostBytes(workload);
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();

        long before = threads.getCurrentThreadAllocatedBytes();
        SimdLearner.load(workload, state).close();
        long allocated = threads.getCurrentThreadAllocatedBytes() - before;

        assertThat(estimate).isBetween(allocated, allocated * 5 / 4);
    }

    @Test
    void forecastsLeaveOutAnEmbeddingThatIdles() {
        Network network = Networks.lstm(1000, 10, 10, 1);
        Update momentum = Update.sgd(0.9, 0, 5, false);

        assertThat(engine.movedWeights(new Workload(network, Update.PLAIN, 1, 5)))
                .isZero();
        assertThat(engine.movedWeights(new Workload(network, momentum, 1, 5)))
                .isEqualTo(network.layout().length() - 10_000);
        assertThat(engine.movedWeights(new Workload(network.tied(), momentum, 1, 5)))
                .isEqualTo(network.tied().layout().length());
    }

    @Test
    void aFullBatchNeedsNoMoreThanOneMoreEmbedding() {
        for (Network network : DEFAULT_SHAPES.subList(0, 2)) {
            long embedding = (long) network.vocabulary() * network.embeddingSize() * Float.BYTES;
            long single = engine.hostBytes(new Workload(network, Update.PLAIN, 1, 120));

            assertThat(engine.hostBytes(new Workload(network, Update.PLAIN, 10_000_000, 120)))
                    .isLessThan(single + embedding * 5 / 4 + 10 * MIB);
        }
    }

    /** The step is fused and the gradient is stored, so this holds each against a change in the loss. */
    @ParameterizedTest
    @FieldSource("BANDED")
    void everyBandOfEveryTensorGetsItsGradient(Workload workload) {
        State state = samples.state(workload.network());
        Batch batch = samples.batches(workload, 20).at(0);
        float[] start = state.parameters().values();
        float[] gradient;
        float[] stepped;
        try (var learner = SimdLearner.load(workload, state)) {
            gradient = learner.gradient(batch, DROPOUT, 0).values().values();
            learner.step(batch, 1, DROPOUT, 0);
            stepped = learner.save().parameters().values();
        }

        float[] expected = new float[start.length];
        IntStream.range(0, start.length).forEach(i -> expected[i] = start[i] - gradient[i]);
        assertThat(stepped).containsExactly(expected, within(1e-5f));
        for (Tensor tensor : workload.network().layout().tensors()) {
            double slope = Samples.sum(tensor.length(), i -> Math.abs(gradient[tensor.offset() + i]));
            float reach = (float) (0.002 / Math.max(slope, 1));
            double rise = lossAfterMoving(workload, start, tensor, gradient, reach, batch)
                    - lossAfterMoving(workload, start, tensor, gradient, -reach, batch);
            // Float32 losses are good to about 1e-6.
            assertThat(rise).as(tensor.name()).isCloseTo(2 * reach * slope, within(1e-5));
        }
    }

    /** Its gradient stays as two factors, of which one is listed. */
    @Test
    void aClippedStepOnSparseInputsIsItsGradientScaled() {
        var workload = new Workload(Networks.lstm(811, 21, 21, 1).tied(), Update.sgd(0, 0, 0.1, false), 2, 3);
        State state = samples.state(workload.network());
        Batch batch = samples.batches(workload, 20).at(0);
        try (var learner = SimdLearner.load(workload, state)) {
            Parameters gradient = learner.gradient(batch, DROPOUT, 0).values();
            learner.step(batch, 1, DROPOUT, 0);

            double factor = workload.update().clipFactor(gradient.norm());
            float[] expected = state.parameters().values().clone();
            IntStream.range(0, expected.length).forEach(i -> expected[i] -= (float) (factor * gradient.values()[i]));
            assertThat(factor).isLessThan(0.5);
            assertThat(learner.save().parameters().values()).containsExactly(expected, within(1e-6f));
        }
    }

    /** A clipped step on sparse inputs leaves its update owed, for whatever reads the weights next. */
    @Test
    void whatIsReadBetweenClippedStepsChangesNoBit() {
        for (Network network : List.of(Networks.lstm(811, 5, 21, 2), Networks.bilstmTagger(30, 5, 21, 90))) {
            var workload = new Workload(network, Update.sgd(0, 0, 0.1, false), 2, 3);
            State state = samples.state(network);
            Batches batches = samples.batches(workload, 20);
            Examples examples = samples.examples(workload, 2);
            try (var undisturbed = SimdLearner.load(workload, state);
                    var read = SimdLearner.load(workload, state)) {
                for (int step = 0; step < 6; step++) {
                    assertThat(read.step(batches.at(step), 1, DROPOUT, step))
                            .isEqualTo(undisturbed.step(batches.at(step), 1, DROPOUT, step));
                    switch (step % 3) {
                        case 0 -> read.save();
                        case 1 -> read.evaluate(new Query(read, examples, new float[0], false));
                        default -> read.gradient(batches.at(0), DROPOUT, 99);
                    }
                }

                assertThat(read.save().parameters().values())
                        .isEqualTo(undisturbed.save().parameters().values());
            }
        }
    }

    @Test
    void anEmptyTextHasNothingToListAndIsScoredByTheBias() {
        var workload = new Workload(Networks.bilstmClassifier(9, 5, 21, 2), Update.sgd(0, 0, 0.1, false), 1, 2);
        var batch = new Batch(Examples.of(Task.CLASSIFICATION, new int[][] {{}}, new int[][] {{1}}), 1);
        batch.addSentence(0);
        try (var learner = SimdLearner.load(workload, State.atRest(Parameters.zeros(workload.network())))) {
            assertThat(learner.step(batch, 1, DROPOUT, 0)).isCloseTo(Math.log(2), within(1e-6));
            assertThat(learner.step(batch, 1, DROPOUT, 1)).isLessThan(Math.log(2) - 0.05);
        }
    }

    /** Moves each weight of a tensor the same way uphill. */
    private static double lossAfterMoving(
            Workload workload, float[] start, Tensor tensor, float[] gradient, float reach, Batch batch) {
        float[] moved = start.clone();
        for (int i = tensor.offset(); i < tensor.end(); i++) {
            moved[i] += reach * Math.signum(gradient[i]);
        }
        try (var learner = SimdLearner.load(workload, State.atRest(new Parameters(workload.network(), moved)))) {
            return learner.gradient(batch, DROPOUT, 0).loss();
        }
    }

    @ParameterizedTest
    @CsvSource({"0.01, 0", "0.9, 0", "0, 0.01", "0.5, 0.01"})
    void savingAndRestoringAtEveryStepChangesNoBit(double momentum, double weightDecay) {
        for (Network network : List.of(Networks.cnn(200, 3, List.of(2), 3, 2), Networks.bilstmTagger(200, 3, 2, 2))) {
            var workload = new Workload(network, Update.sgd(momentum, weightDecay, 5, false), 1, 5);
            Batches batches = samples.batches(workload, 60);
            State restored = samples.state(network);
            try (var learner = SimdLearner.load(workload, restored)) {
                for (int step = 0; step < 180; step++) {
                    double rate = step < 100 ? 0.1 : 0.03;
                    learner.step(batches.at(step), rate, Dropout.NONE, step);
                    try (var fresh = SimdLearner.load(workload, restored)) {
                        fresh.step(batches.at(step), rate, Dropout.NONE, step);
                        restored = fresh.save();
                    }
                }

                State late = learner.save();
                assertThat(late.parameters().values())
                        .isEqualTo(restored.parameters().values());
                assertThat(late.moments().get(Rule.Moment.VELOCITY))
                        .isEqualTo(restored.moments().get(Rule.Moment.VELOCITY));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.9})
    void decayEndsAtZeroWithoutPassingThroughSubnormals(double weightDecay) {
        var workload = new Workload(Networks.bilstmTagger(30, 3, 3, 2), Update.sgd(0.1, weightDecay, 5, false), 1, 2);
        Batches batches = samples.batches(workload, 4);
        try (var learner = SimdLearner.load(workload, samples.state(workload.network()))) {
            for (int step = 0; step < 120; step++) {
                learner.step(batches.at(step < 10 ? step : 0), 1, Dropout.NONE, step);
                State state = learner.save();

                assertThat(subnormals(state.moments().get(Rule.Moment.VELOCITY))
                                + subnormals(state.parameters().values()))
                        .isZero();
            }
        }
    }

    private static long subnormals(float[] values) {
        return IntStream.range(0, values.length)
                .filter(i -> values[i] != 0 && Math.abs(values[i]) < Float.MIN_NORMAL)
                .count();
    }
}
