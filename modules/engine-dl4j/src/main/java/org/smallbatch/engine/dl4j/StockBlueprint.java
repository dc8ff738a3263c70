package org.smallbatch.engine.dl4j;

import org.deeplearning4j.nn.conf.ConvolutionMode;
import org.deeplearning4j.nn.conf.RNNFormat;
import org.deeplearning4j.nn.conf.dropout.IDropout;
import org.deeplearning4j.nn.conf.graph.GraphVertex;
import org.deeplearning4j.nn.conf.graph.rnn.ReverseTimeSeriesVertex;
import org.deeplearning4j.nn.conf.layers.Convolution1DLayer;
import org.deeplearning4j.nn.conf.layers.GlobalPoolingLayer;
import org.deeplearning4j.nn.conf.layers.LSTM;
import org.deeplearning4j.nn.conf.layers.PoolingType;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.lossfunctions.ILossFunction;
import org.nd4j.linalg.lossfunctions.impl.LossMCXENT;
import org.smallbatch.model.Layer;

/** The graph that leaves the harness: it names none of our classes, and gives probabilities. */
final class StockBlueprint extends Blueprint {
    @Override
    String dropout(int site, String input) {
        return input;
    }

    /** One-dimensional, because no stock vertex makes an image of a batch whose size and length both vary. */
    @Override
    void convolution(String name, Layer.Convolutions shape, int width, String input) {
        Convolution1DLayer layer = new Convolution1DLayer.Builder(width, 1, width)
                .rnnDataFormat(RNNFormat.NCW)
                .convolutionMode(ConvolutionMode.Truncate)
                .nIn(shape.inputs())
                .nOut(shape.filters())
                .build();
        graph.addLayer(name, layer, input);
    }

    @Override
    String maxOverTime(String input) {
        return add("largest", new GlobalPoolingLayer.Builder(PoolingType.MAX).build(), input);
    }

    @Override
    IDropout ownDropout(int site, org.deeplearning4j.nn.conf.dropout.Dropout given) {
        return given;
    }

    @Override
    LSTM blankLstm() {
        return new LSTM.Builder().build();
    }

    @Override
    GraphVertex reversal() {
        return new ReverseTimeSeriesVertex(TOKENS);
    }

    @Override
    Activation outputActivation() {
        return Activation.SOFTMAX;
    }

    @Override
    ILossFunction loss() {
        return new LossMCXENT();
    }
}
