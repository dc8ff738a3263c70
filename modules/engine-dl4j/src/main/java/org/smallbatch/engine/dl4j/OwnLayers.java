package org.smallbatch.engine.dl4j;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.deeplearning4j.nn.conf.ComputationGraphConfiguration;
import org.deeplearning4j.nn.graph.ComputationGraph;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.smallbatch.base.Draws;
import org.smallbatch.base.InputException;
import org.smallbatch.data.Batch;
import org.smallbatch.data.Examples;
import org.smallbatch.data.Task;
import org.smallbatch.model.Dropout;
import org.smallbatch.model.Initialiser;
import org.smallbatch.model.Layer;
import org.smallbatch.model.Network;
import org.smallbatch.model.Networks;
import org.smallbatch.model.Parameters;
import org.smallbatch.model.Tensor;
import org.smallbatch.model.Update;
import org.smallbatch.model.engine.State;
import org.smallbatch.model.engine.Workload;

/** Describes the middle of an {@link OwnNetwork} as a layer, by building it and trying it on a few texts. */
final class OwnLayers {
    /** Planning asks for every trial. */
    private static final Map<Key, Network> DESCRIBED = new ConcurrentHashMap<>();

    private record Key(String configuration, Task task) {}

    private OwnLayers() {}

    static Network network(String configuration, Task task, int vocabulary, int outputs) {
        Network tiny = DESCRIBED.computeIfAbsent(new Key(configuration, task), OwnLayers::describe);
        return Networks.own(
                task,
                vocabulary,
                tiny.embeddingSize(),
                (Layer.Foreign) tiny.layers().get(0),
                outputs);
    }

    private static Network describe(Key key) {
        Network outline = tiny(key, List.of());
        try {
            List<Tensor> tensors = new ArrayList<>();
            for (var layer : build(outline, 1).getLayers()) {
                String name = layer.conf().getLayer().getLayerName();
                if (name.startsWith(Layer.Foreign.PREFIX) && layer.numParams() > 0) {
                    new TreeMap<>(layer.paramTable())
                            .forEach((part, values) -> tensors.add(new Tensor(
                                    name + "." + part,
                                    shape(values),
                                    0,
                                    (int) values.length(),
                                    new AsConfigured(outline, name, part))));
                }
            }
            Network network = tiny(key, tensors);
            tryOut(network);
            return network;
        } catch (InputException unfit) {
            throw unfit;
        } catch (RuntimeException fault) {
            throw new InputException(
                    "expected layers whose sizes fit, that take a text of any length from one token (ConvolutionMode.Same does), and that give one vector for each "
                            + (key.task == Task.TAGGING ? "token" : "text") + ", but " + OwnNetwork.reason(fault),
                    fault);
        }
    }

    private static Network tiny(Key key, List<Tensor> tensors) {
        OwnNetwork own = OwnNetwork.parse(key.configuration);
        int size = own.embeddingSize();
        return Networks.own(
                key.task,
                2,
                size,
                new Layer.Foreign(key.configuration, own.features(key.task), key.task == Task.CLASSIFICATION, tensors),
                2);
    }

    private static void tryOut(Network network) {
        int[][] tokens = {{1}, {1, 1, 1, 1, 1, 1, 1}, {1, 1, 1, 1, 1, 1, 1}};
        var batch = new Batch(
                Examples.of(
                        network.task(), tokens, network.task() == Task.TAGGING ? tokens : new int[][] {{1}, {0}, {1}}),
                tokens.length);
        IntStream.range(0, tokens.length).forEach(batch::addSentence);
        try (var learner = new Dl4jLearner(
                new Workload(network, Update.PLAIN, tokens.length, tokens[1].length),
                State.atRest(Parameters.zeros(network)))) {
            learner.step(batch, 1, Dropout.NONE, 0);
        }
    }

    /** In the order of its memory. A bias is a row in DL4J, and a vector here. */
    private static List<Integer> shape(INDArray values) {
        List<Integer> shape = new ArrayList<>(Arrays.stream(values.shape())
                .filter(size -> size > 1)
                .mapToObj(size -> (int) size)
                .toList());
        if (values.ordering() == 'f') {
            Collections.reverse(shape);
        }
        return shape.isEmpty() ? List.of(1) : shape;
    }

    /** ND4J's generator belongs to the thread. */
    private static ComputationGraph build(Network network, long seed) {
        ComputationGraphConfiguration configuration = new StockBlueprint().configure(network, 2);
        configuration.getDefaultConfiguration().setSeed(seed);
        var graph = new ComputationGraph(configuration);
        graph.init();
        return graph;
    }

    /** The layer's own way to start, under the trial's seed. */
    private record AsConfigured(Network outline, String layer, String part) implements Initialiser {
        @Override
        public void fill(float[] values, int from, int to, Draws draws) {
            // Seed 0 does not repeat.
            ComputationGraph graph = build(outline, draws.key() >>> 1 | 1);
            long start = graph.getLayer(layer).getParam(part).offset();
            try (INDArray all = graph.params()) {
                System.arraycopy(all.data().asFloat(), (int) start, values, from, to - from);
            }
        }
    }
}
