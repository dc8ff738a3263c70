package org.smallbatch.engine.dl4j;

import org.deeplearning4j.nn.conf.ConvolutionMode;
import org.deeplearning4j.nn.conf.graph.GraphVertex;
import org.deeplearning4j.nn.conf.graph.PreprocessorVertex;
import org.deeplearning4j.nn.conf.layers.ConvolutionLayer;
import org.deeplearning4j.nn.conf.layers.DropoutLayer;
import org.deeplearning4j.nn.conf.layers.LSTM;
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
        return add("dropout-" + site, new DropoutLayer.Builder(new HashedDropout(pass, site)).build(), input);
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
