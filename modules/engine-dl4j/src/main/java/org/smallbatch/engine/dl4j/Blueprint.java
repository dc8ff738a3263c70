package org.smallbatch.engine.dl4j;

import org.deeplearning4j.nn.conf.ComputationGraphConfiguration;
import org.deeplearning4j.nn.conf.ComputationGraphConfiguration.GraphBuilder;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.RNNFormat;
import org.deeplearning4j.nn.conf.dropout.IDropout;
import org.deeplearning4j.nn.conf.graph.GraphVertex;
import org.deeplearning4j.nn.conf.graph.MergeVertex;
import org.deeplearning4j.nn.conf.layers.ActivationLayer;
import org.deeplearning4j.nn.conf.layers.BaseOutputLayer;
import org.deeplearning4j.nn.conf.layers.EmbeddingSequenceLayer;
import org.deeplearning4j.nn.conf.layers.GlobalPoolingLayer;
import org.deeplearning4j.nn.conf.layers.LSTM;
import org.deeplearning4j.nn.conf.layers.OutputLayer;
import org.deeplearning4j.nn.conf.layers.PoolingType;
import org.deeplearning4j.nn.conf.layers.RnnOutputLayer;
import org.deeplearning4j.nn.weights.WeightInit;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.lossfunctions.ILossFunction;
import org.smallbatch.data.Task;
import org.smallbatch.model.Layer;
import org.smallbatch.model.Network;

/**
 * A network as a graph of Deeplearning4j's layers. A graph reads [rows, positions] of token ids, padded on the right.
 * Subclasses supply the parts in which the graph that we train differs from the one that we export.
 */
abstract class Blueprint {
    static final String TOKENS = "tokens";
    static final String EMBEDDING = "embedding";
    static final String OUTPUT = "output";

    final GraphBuilder graph = new NeuralNetConfiguration.Builder()
            .dataType(DataType.FLOAT)
            .weightInit(WeightInit.ZERO)
            .activation(Activation.IDENTITY)
            .graphBuilder()
            .addInputs(TOKENS);

    /** Adds a dropout site, if the graph has any, and returns the name to read from. */
    abstract String dropout(int site, String input);

    /** Adds a convolution with no activation, over the input with {@code width} zero vectors at each end. */
    abstract void convolution(String name, Layer.Convolutions layer, int width, String input);

    /** Adds each feature's largest value over a row's tokens. */
    abstract String maxOverTime(String input);

    /** What stands for the dropout of a user's own layer. */
    abstract IDropout ownDropout(int site, org.deeplearning4j.nn.conf.dropout.Dropout given);

    abstract LSTM blankLstm();

    /** Turns each row round within its own length. */
    abstract GraphVertex reversal();

    abstract Activation outputActivation();

    abstract ILossFunction loss();

    /** A configuration whose weights start at zero, and whose embedding has {@code words} rows. */
    final ComputationGraphConfiguration configure(Network network, int words) {
        var embedding = new EmbeddingSequenceLayer.Builder()
                .outputDataFormat(RNNFormat.NCW)
                .hasBias(false);
        String top = add(
                EMBEDDING, embedding.nIn(words).nOut(network.embeddingSize()).build(), TOKENS);
        for (Layer layer : network.layers()) {
            if (layer instanceof Layer.Dropout dropout) {
                top = dropout(dropout.site(), top);
            } else if (layer instanceof Layer.Lstm lstm) {
                top = lstms(lstm, top);
            } else if (layer instanceof Layer.Pooling) {
                top = maxOverTime(top);
            } else if (layer instanceof Layer.Foreign own) {
                top = OwnNetwork.parse(own.configuration()).addTo(this, top);
            } else {
                top = convolutions((Layer.Convolutions) layer, top);
            }
        }
        BaseOutputLayer.Builder<?> output = network.task() == Task.CLASSIFICATION
                ? new OutputLayer.Builder(loss())
                : new RnnOutputLayer.Builder(loss()).dataFormat(RNNFormat.NCW);
        output.activation(outputActivation()).nIn(network.features()).nOut(network.outputs());
        return graph.setOutputs(add(OUTPUT, output.build(), top)).build();
    }

    /** The layer that holds the tensors whose names end in {@code suffix}, such as l0 or l0_reverse. */
    static String lstmName(String suffix) {
        return "lstm-" + suffix.replace('_', '-');
    }

    static String convolutionName(int index) {
        return "conv-" + index;
    }

    /** Returns the name, for the next layer to read. */
    final String add(String name, org.deeplearning4j.nn.conf.layers.Layer layer, String input) {
        graph.addLayer(name, layer, input);
        return name;
    }

    final String add(String name, GraphVertex vertex, String... inputs) {
        graph.addVertex(name, vertex, inputs);
        return name;
    }

    /** Windows of padding alone give the bias, which every feature includes, so these need no mask. */
    private String convolutions(Layer.Convolutions layer, String input) {
        String[] pools = new String[layer.widths().size()];
        for (int i = 0; i < pools.length; i++) {
            convolution(convolutionName(i), layer, layer.widths().get(i), input);
            pools[i] = add("pool-" + i, new GlobalPoolingLayer.Builder(PoolingType.MAX).build(), convolutionName(i));
        }
        return add("features", new ActivationLayer(Activation.RELU), add("pools", new MergeVertex(), pools));
    }

    /** Not a Bidirectional layer, which lets padding into a short row's backward direction. */
    private String lstms(Layer.Lstm layer, String input) {
        String forward = lstm(layer, 0, input);
        if (!layer.bothWays()) {
            return forward;
        }
        String backward = lstm(layer, 1, add(forward + "-reversed", reversal(), input));
        return add(forward + "-both", new MergeVertex(), forward, add(forward + "-restored", reversal(), backward));
    }

    private String lstm(Layer.Lstm shape, int direction, String input) {
        LSTM layer = blankLstm();
        layer.setRnnDataFormat(RNNFormat.NCW);
        layer.setActivationFn(Activation.TANH.getActivationFunction());
        layer.setNIn(shape.inputs());
        layer.setNOut(shape.hidden());
        return add(lstmName(shape.directions().get(direction)), layer, input);
    }
}
