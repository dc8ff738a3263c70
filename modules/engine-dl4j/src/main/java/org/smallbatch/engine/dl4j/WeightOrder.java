package org.smallbatch.engine.dl4j;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToIntFunction;
import org.deeplearning4j.nn.graph.ComputationGraph;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.indexing.NDArrayIndex;
import org.smallbatch.model.Layer;
import org.smallbatch.model.Network;
import org.smallbatch.model.Tensor;

/**
 * Where each tensor but the embedding lies in a graph's vector of weights. DL4J's matrices are PyTorch's transposed but
 * column-major, so runs are copied whole.
 *
 * @param starts in the vector
 * @param outputStart that of the output's matrix, which has a place even if it is tied
 */
record WeightOrder(Map<Tensor, Integer> starts, int outputStart) {
    /** Where PyTorch's gates i, f, g, o lie among DL4J's g, f, o, i. */
    private static final int[] GATE_PLACES = {3, 1, 0, 2};

    @FunctionalInterface
    private interface Copy {
        void run(int ours, int theirs, int length);
    }

    /** In DL4J's own vector the weights follow the embedding. */
    static WeightOrder of(Network network, ComputationGraph graph) {
        long start = graph.getLayer(Blueprint.EMBEDDING).numParams();
        return of(network, tensor -> (int) (weightsOf(graph, tensor.name()).offset() - start), (int)
                (weightsOf(graph, Network.OUTPUT_WEIGHT).offset() - start));
    }

    static WeightOrder of(Network network, ToIntFunction<Tensor> start, int outputStart) {
        Map<Tensor, Integer> starts = new LinkedHashMap<>();
        network.layout().tensors().stream().skip(1).forEach(tensor -> starts.put(tensor, start.applyAsInt(tensor)));
        return new WeightOrder(starts, outputStart);
    }

    /** A view [outputs, features]. */
    INDArray output(INDArray vector, Network network) {
        return vector.get(
                        NDArrayIndex.interval(outputStart, outputStart + (long) network.outputs() * network.features()))
                .reshape('c', network.outputs(), network.features());
    }

    /** A view of DL4J's weights or gradient, less the embedding. */
    static INDArray pastEmbedding(ComputationGraph graph, INDArray flat) {
        return flat.reshape(flat.length())
                .get(NDArrayIndex.interval(graph.getLayer(Blueprint.EMBEDDING).numParams(), flat.length()));
    }

    /** A flat view. */
    INDArray part(INDArray vector, Tensor tensor) {
        int start = Objects.requireNonNull(starts.get(tensor));
        return vector.get(NDArrayIndex.interval(start, start + tensor.length()));
    }

    void write(float[] ours, INDArray vector) {
        float[] theirs = new float[(int) vector.length()];
        forEachRun((from, to, length) -> System.arraycopy(ours, from, theirs, to, length));
        try (INDArray copy = Nd4j.create(theirs)) {
            vector.assign(copy);
        }
    }

    /** Leaves the embedding's part of {@code ours} alone. */
    void read(INDArray vector, float[] ours) {
        try (INDArray copy = vector.dup()) {
            float[] theirs = copy.data().asFloat();
            forEachRun((to, from, length) -> System.arraycopy(theirs, from, ours, to, length));
        }
    }

    private void forEachRun(Copy copy) {
        starts.forEach((tensor, start) -> {
            int[] places = tensor.name().startsWith("lstm.") ? GATE_PLACES : new int[] {0};
            int block = tensor.length() / places.length;
            for (int i = 0; i < places.length; i++) {
                copy.run(tensor.offset() + i * block, start + places[i] * block, block);
            }
        });
    }

    /** Takes names such as convs.0.bias, lstm.weight_hh_l0_reverse, output.weight and graph.LAYER.W. */
    private static INDArray weightsOf(ComputationGraph graph, String name) {
        if (name.startsWith(Layer.Foreign.PREFIX)) {
            int dot = name.lastIndexOf('.');
            return graph.getLayer(name.substring(0, dot)).getParam(name.substring(dot + 1));
        }
        String[] parts = name.split("[._]", name.startsWith("lstm.") ? 4 : 3);
        String layer = switch (parts[0]) {
            case "convs" -> Blueprint.convolutionName(Integer.parseInt(parts[1]));
            case "lstm" -> Blueprint.lstmName(parts[3]);
            default -> Blueprint.OUTPUT;
        };
        String kind = name.contains("bias") ? "b" : name.contains("weight_hh") ? "RW" : "W";
        return graph.getLayer(layer).getParam(kind);
    }
}
