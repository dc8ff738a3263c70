package org.smallbatch.engine.dl4j;

import java.util.OptionalDouble;
import org.deeplearning4j.nn.conf.ConvolutionMode;
import org.deeplearning4j.nn.conf.dropout.IDropout;
import org.deeplearning4j.nn.conf.graph.GraphVertex;
import org.deeplearning4j.nn.conf.graph.PreprocessorVertex;
import org.deeplearning4j.nn.conf.layers.ConvolutionLayer;
import org.deeplearning4j.nn.conf.layers.DropoutLayer;
import org.deeplearning4j.nn.conf.layers.GlobalPoolingLayer;
import org.deeplearning4j.nn.conf.layers.LSTM;
import org.deeplearning4j.nn.conf.layers.PoolingType;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.lossfunctions.ILossFunction;
import org.smallbatch.model.Layer;

/**
 * The graph that the engine runs. It gives logits. It needs none of DL4J's masks: padding comes after a row's tokens in
 * both directions, and has no loss.
 */
final class TrainingBlueprint extends Blueprint {
    private static final String IMAGE = "image";

    private final Pass pass;

    TrainingBlueprint(Pass pass) {
        this.pass = pass;
    }

    /** A layer of its own, because dropout set on an RnnOutputLayer gives wrong gradients. */
    @Override
    String dropout(int site, String input) {
        return add(
                "dropout-" + site,
                new DropoutLayer.Builder(new HashedDropout(pass, site, OptionalDouble.empty())).build(),
                input);
    }

    /** Two-dimensional, which is a plain matrix product and can keep its forward pass for the backward one. */
    @Override
    void convolution(String name, Layer.Convolutions shape, int width, String input) {
        if (!graph.getVertices().containsKey(IMAGE)) {
            graph.addVertex(IMAGE, new PreprocessorVertex(new SequenceAsImage()), input);
        }
        ConvolutionLayer layer = new ConvolutionLayer.Builder(1, width)
                .padding(0, width)
                .convolutionMode(ConvolutionMode.Truncate)
                .nIn(shape.inputs())
                .nOut(shape.filters())
                .build();
        graph.addLayer(name, layer, IMAGE);
    }

    @Override
    String maxOverTime(String input) {
        return add(
                "largest",
                new GlobalPoolingLayer.Builder(PoolingType.MAX).build(),
                add("filled", new PaddingFilled(pass), input));
    }

    @Override
    IDropout ownDropout(int site, org.deeplearning4j.nn.conf.dropout.Dropout given) {
        return new HashedDropout(pass, site, OptionalDouble.of(1 - given.getP()));
    }

    @Override
    LSTM blankLstm() {
        return new SinglePassLstm();
    }

    @Override
    GraphVertex reversal() {
        return new Reversal(pass);
    }

    @Override
    Activation outputActivation() {
        return Activation.IDENTITY;
    }

    @Override
    ILossFunction loss() {
        return new ExactLoss(pass);
    }
}
