package org.smallbatch.engine.dl4j;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.deeplearning4j.nn.conf.layers.Convolution1DLayer;
import org.deeplearning4j.nn.graph.ComputationGraph;
import org.deeplearning4j.util.ModelSerializer;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.smallbatch.model.Layer;
import org.smallbatch.model.Network;
import org.smallbatch.model.Parameters;

/** A network as a stock graph in DL4J's model file, with its words and labels as lists of strings. */
final class ModelZip {
    private ModelZip() {}

    static void write(Parameters parameters, List<String> vocabulary, List<String> labels, File file)
            throws IOException {
        Network network = parameters.network();
        var graph = new ComputationGraph(new StockBlueprint().configure(network, network.vocabulary()));
        graph.init();
        try (INDArray weights = graph.params();
                INDArray embedding = Nd4j.create(parameters.tensor(Network.EMBEDDING))) {
            graph.getLayer(Blueprint.EMBEDDING)
                    .getParam("W")
                    .assign(embedding.reshape('c', network.vocabulary(), network.embeddingSize()));
            var order = WeightOrder.of(network, graph);
            INDArray rest = WeightOrder.pastEmbedding(graph, weights);
            order.write(parameters.values(), rest);
            if (network.softmax().tied()) {
                order.output(rest, network)
                        .assign(embedding.reshape('c', network.vocabulary(), network.embeddingSize()));
            }
            for (var layer : graph.getLayers()) {
                if (layer.conf().getLayer() instanceof Convolution1DLayer && !network.has(Layer.Foreign.class)) {
                    transposeFilters(layer.getParam("W"));
                }
            }
            ModelSerializer.writeModel(graph, file, false);
        }
        ModelSerializer.addObjectToFile(file, "vocabulary", new ArrayList<>(vocabulary));
        ModelSerializer.addObjectToFile(file, "labels", new ArrayList<>(labels));
    }

    /** A Convolution1DLayer declares its weights as [filters, units, width, 1], but reads [width, units, filters]. */
    private static void transposeFilters(INDArray weights) {
        weights.assign(weights.permute(3, 2, 1, 0).dup('c').reshape('c', weights.shape()));
    }
}
