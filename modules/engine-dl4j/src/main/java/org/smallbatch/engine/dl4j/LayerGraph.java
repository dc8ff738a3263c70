package org.smallbatch.engine.dl4j;

import java.util.function.Consumer;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.smallbatch.model.Layer;
import org.smallbatch.model.Network;

/** A network in Deeplearning4j's layers. */
final class LayerGraph implements Graph {
    private final Pass pass;
    private final TrainingGraph graph;
    private final CarriedState streams;
    private final WeightOrder order;
    private final INDArray weights;
    private final INDArray gradient;

    LayerGraph(Network network, int words, Pass pass) {
        this.pass = pass;
        graph = new TrainingGraph(
                new TrainingBlueprint(pass).configure(network, words), !network.has(Layer.Foreign.class));
        streams = new CarriedState(graph, network);
        order = WeightOrder.of(network, graph);
        weights = WeightOrder.pastEmbedding(graph, graph.params());
        gradient = WeightOrder.pastEmbedding(graph, graph.getGradientsViewArray());
    }

    @Override
    public INDArray words() {
        return graph.getLayer(Blueprint.EMBEDDING).getParam("W");
    }

    @Override
    public INDArray wordsGradient() {
        return graph.gradient().getGradientFor(Blueprint.EMBEDDING + "_W");
    }

    @Override
    public INDArray weights() {
        return weights;
    }

    @Override
    public INDArray weightsGradient() {
        return gradient;
    }

    @Override
    public WeightOrder order() {
        return order;
    }

    @Override
    public void forwardAndBackward(INDArray tokens, float[] state) {
        streams.put(state, pass.chunk);
        graph.forwardAndBackward(tokens);
        streams.take(state, pass.chunk);
    }

    @Override
    public void infer(INDArray tokens, float[] state, Consumer<INDArray> reader) {
        streams.put(state, pass.chunk);
        graph.infer(tokens, reader);
        streams.take(state, pass.chunk);
    }

    @Override
    public void close() {
        graph.close();
    }
}
