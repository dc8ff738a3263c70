package org.smallbatch.engine.dl4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.deeplearning4j.nn.conf.ConvolutionMode;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.RNNFormat;
import org.deeplearning4j.nn.conf.graph.MergeVertex;
import org.deeplearning4j.nn.conf.layers.BatchNormalization;
import org.deeplearning4j.nn.conf.layers.Convolution1DLayer;
import org.deeplearning4j.nn.conf.layers.DenseLayer;
import org.deeplearning4j.nn.conf.layers.EmbeddingSequenceLayer;
import org.deeplearning4j.nn.conf.layers.GlobalPoolingLayer;
import org.deeplearning4j.nn.conf.layers.LSTM;
import org.deeplearning4j.nn.conf.layers.Layer;
import org.deeplearning4j.nn.conf.layers.OutputLayer;
import org.deeplearning4j.nn.conf.layers.PoolingType;
import org.deeplearning4j.nn.conf.layers.RnnOutputLayer;
import org.deeplearning4j.nn.conf.layers.recurrent.Bidirectional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.nd4j.linalg.activations.Activation;
import org.smallbatch.base.Draws;
import org.smallbatch.base.InputException;
import org.smallbatch.data.Batch;
import org.smallbatch.data.Examples;
import org.smallbatch.data.Task;
import org.smallbatch.data.Vocabulary;
import org.smallbatch.model.Dropout;
import org.smallbatch.model.Initialisation;
import org.smallbatch.model.Network;
import org.smallbatch.model.Parameters;
import org.smallbatch.model.Tensor;
import org.smallbatch.model.Update;
import org.smallbatch.model.engine.Gradient;
import org.smallbatch.model.engine.State;
import org.smallbatch.model.engine.Workload;

class OwnNetworkTest {
    private static final int[][] TOKENS = {{3, 1, 4, 1, 5}, {2}, {6, 5, 3, 5, 2}, {}, {4, 4}};

    private static String stack(Layer... layers) {
        return new NeuralNetConfiguration.Builder()
                .activation(Activation.TANH)
                .list(layers)
                .build()
                .toJson();
    }

    private static Layer embedding() {
        return new EmbeddingSequenceLayer.Builder()
                .activation(Activation.IDENTITY)
                .nIn(2)
                .nOut(4)
                .build();
    }

    private static Layer pooling() {
        return new GlobalPoolingLayer.Builder(PoolingType.AVG).build();
    }

    private static Layer output(int features) {
        return new OutputLayer.Builder()
                .activation(Activation.SOFTMAX)
                .nIn(features)
                .nOut(2)
                .build();
    }

    private static String tagger() {
        return new NeuralNetConfiguration.Builder()
                .activation(Activation.TANH)
                .graphBuilder()
                .addInputs("in")
                .addLayer("words", embedding(), "in")
                .addLayer(
                        "both_ways",
                        new Bidirectional(
                                new LSTM.Builder().nIn(4).nOut(3).dropOut(0.8).build()),
                        "words")
                .addVertex("skip", new MergeVertex(), "words", "both_ways")
                .addLayer(
                        "tags",
                        new RnnOutputLayer.Builder()
                                .activation(Activation.SOFTMAX)
                                .dataFormat(RNNFormat.NCW)
                                .nIn(10)
                                .nOut(2)
                                .dropOut(0.8)
                                .build(),
                        "skip")
                .setOutputs("tags")
                .build()
                .toJson();
    }

    private static Network network(Task task) {
        String json = task == Task.TAGGING
                ? tagger()
                : stack(
                        embedding(),
                        new Convolution1DLayer.Builder(3)
                                .convolutionMode(ConvolutionMode.Same)
                                .rnnDataFormat(RNNFormat.NCW)
                                .nIn(4)
                                .nOut(6)
                                .build(),
                        pooling(),
                        new DenseLayer.Builder().nIn(6).nOut(5).dropOut(0.8).build(),
                        output(5));
        return new Dl4jEngine().readNetwork(json, task, 7, 3);
    }

    private static Parameters start(Network network, long seed) {
        return new Initialisation(new Draws(seed), OptionalDouble.empty())
                .of(network, Vocabulary.of(network.task(), List.of("<pad>", Vocabulary.UNKNOWN)), Optional.empty());
    }

    private static Batch batch(Task task, int... rows) {
        int[][] labels = Arrays.stream(TOKENS)
                .map(row -> task == Task.TAGGING
                        ? Arrays.stream(row).map(token -> token % 3).toArray()
                        : new int[] {row.length % 3})
                .toArray(int[][]::new);
        var batch = new Batch(Examples.of(task, TOKENS, labels), rows.length);
        Arrays.stream(rows).forEach(batch::addSentence);
        return batch;
    }

    private static Gradient gradient(Parameters parameters, Batch batch, Dropout dropout) {
        try (var learner =
                new Dl4jLearner(new Workload(parameters.network(), Update.PLAIN, 5, 5), State.atRest(parameters))) {
            return learner.gradient(batch, dropout, 3);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"CLASSIFICATION", "TAGGING"})
    void eachTensorsGradientIsTheSlopeOfTheLossWithItsOwnDropoutOn(Task task) {
        Parameters parameters = start(network(task), 1);
        Batch batch = batch(task, 0, 1, 2, 3, 4);
        var trialsDropout = new Dropout(0, 9);
        Gradient gradient = gradient(parameters, batch, trialsDropout);

        assertThat(gradient.loss())
                .isNotEqualTo(gradient(parameters, batch, Dropout.NONE).loss());
        for (Tensor tensor : parameters.network().layout().tensors()) {
            double norm = Math.sqrt(IntStream.range(tensor.offset(), tensor.end())
                    .mapToDouble(i -> Math.pow(gradient.values().values()[i], 2))
                    .sum());
            double[] losses = DoubleStream.of(0.01, -0.01)
                    .map(distance -> {
                        float[] moved = parameters.values().clone();
                        IntStream.range(tensor.offset(), tensor.end())
                                .forEach(i -> moved[i] +=
                                        (float) (distance * gradient.values().values()[i] / norm));
                        return gradient(new Parameters(parameters.network(), moved), batch, trialsDropout)
                                .loss();
                    })
                    .toArray();
            assertThat((losses[0] - losses[1]) / 0.02).as(tensor.name()).isCloseTo(norm, withinPercentage(1));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"CLASSIFICATION", "TAGGING"})
    void aBatchsLossIsTheMeanOfItsTextsLosses(Task task) {
        Parameters parameters = start(network(task), 1);
        double mean = IntStream.range(0, 5)
                .mapToDouble(row ->
                        gradient(parameters, batch(task, row), Dropout.NONE).loss())
                .average()
                .orElseThrow();

        assertThat(gradient(parameters, batch(task, 0, 1, 2, 3, 4), Dropout.NONE)
                        .loss())
                .isCloseTo(mean, within(1e-5));
    }

    @Test
    void itsLayersStartInTheirOwnWayFromTheTrialsSeed() {
        Network network = network(Task.TAGGING);

        assertThat(start(network, 1).values()).isEqualTo(start(network, 1).values());
        assertThat(start(network, 1).tensor("graph.both_ways.fW"))
                .isNotEqualTo(start(network, 2).tensor("graph.both_ways.fW"));
        // DL4J opens the forget gate, which is its second.
        assertThat(start(network, 1).tensor("graph.both_ways.bb")).containsExactly(0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 0, 0);
    }

    static Stream<Arguments> misfits() {
        return Stream.of(
                Arguments.of("{\"layers\": 3}", "expected what toJson() gives"),
                Arguments.of("not JSON", "expected what toJson() gives"),
                Arguments.of(tagger(), "last layer to be of type OutputLayer, but it is RnnOutputLayer"),
                Arguments.of(
                        stack(new DenseLayer.Builder().nIn(2).nOut(4).build(), output(4)),
                        "first layer to be of type EmbeddingSequenceLayer"),
                Arguments.of(stack(embedding(), pooling(), output(5)), "sizes fit"),
                Arguments.of(stack(embedding(), output(4)), "one vector for each text"),
                Arguments.of(
                        stack(
                                embedding(),
                                new Convolution1DLayer.Builder(3)
                                        .convolutionMode(ConvolutionMode.Truncate)
                                        .nIn(4)
                                        .nOut(4)
                                        .build(),
                                pooling(),
                                output(4)),
                        "ConvolutionMode.Same"),
                Arguments.of(
                        stack(
                                embedding(),
                                pooling(),
                                new BatchNormalization.Builder().nIn(4).nOut(4).build(),
                                output(4)),
                        "running statistics"),
                Arguments.of(
                        stack(
                                embedding(),
                                pooling(),
                                new DenseLayer.Builder().nIn(4).nOut(4).l2(0.1).build(),
                                output(4)),
                        "use the setting weight_decay"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("misfits")
    void aConfigurationThatDoesNotFitIsToldWhatWasExpected(String json, String expected) {
        assertThatThrownBy(() -> new Dl4jEngine().readNetwork(json, Task.CLASSIFICATION, 7, 3))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(expected);
    }
}
