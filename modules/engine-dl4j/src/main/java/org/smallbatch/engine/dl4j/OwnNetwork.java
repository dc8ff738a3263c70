package org.smallbatch.engine.dl4j;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.deeplearning4j.nn.conf.ComputationGraphConfiguration;
import org.deeplearning4j.nn.conf.GradientNormalization;
import org.deeplearning4j.nn.conf.MultiLayerConfiguration;
import org.deeplearning4j.nn.conf.RNNFormat;
import org.deeplearning4j.nn.conf.dropout.Dropout;
import org.deeplearning4j.nn.conf.graph.GraphVertex;
import org.deeplearning4j.nn.conf.graph.LayerVertex;
import org.deeplearning4j.nn.conf.layers.ActivationLayer;
import org.deeplearning4j.nn.conf.layers.BaseLayer;
import org.deeplearning4j.nn.conf.layers.BaseOutputLayer;
import org.deeplearning4j.nn.conf.layers.BatchNormalization;
import org.deeplearning4j.nn.conf.layers.DropoutLayer;
import org.deeplearning4j.nn.conf.layers.EmbeddingSequenceLayer;
import org.deeplearning4j.nn.conf.layers.Layer;
import org.deeplearning4j.nn.conf.layers.OutputLayer;
import org.deeplearning4j.nn.conf.layers.RnnOutputLayer;
import org.deeplearning4j.nn.conf.layers.misc.FrozenLayer;
import org.deeplearning4j.nn.conf.layers.misc.FrozenLayerWithBackprop;
import org.deeplearning4j.nn.conf.layers.recurrent.Bidirectional;
import org.deeplearning4j.nn.conf.layers.wrapper.BaseWrapperLayer;
import org.nd4j.linalg.activations.Activation;
import org.smallbatch.base.InputException;
import org.smallbatch.base.Phrases;
import org.smallbatch.data.Task;

/**
 * A user's configuration. Its first layer and its last give only their sizes and places: ours stand in for them, so
 * that the vocabulary and the classes come from the data.
 *
 * @param vertices by name, with what each reads
 */
record OwnNetwork(Map<String, GraphVertex> vertices, Map<String, List<String>> sources, String first, String last) {
    private static final String PREFIX = org.smallbatch.model.Layer.Foreign.PREFIX;

    static OwnNetwork parse(String json) {
        try {
            return json.contains("\"vertices\"")
                    ? of(ComputationGraphConfiguration.fromJson(json))
                    : of(MultiLayerConfiguration.fromJson(json));
        } catch (InputException unfit) {
            throw unfit;
        } catch (RuntimeException unreadable) {
            throw new InputException(
                    "expected what toJson() gives for a ComputationGraphConfiguration or a MultiLayerConfiguration, but "
                            + reason(unreadable),
                    unreadable);
        }
    }

    private static OwnNetwork of(MultiLayerConfiguration stack) {
        Map<String, GraphVertex> vertices = new LinkedHashMap<>();
        Map<String, List<String>> sources = new HashMap<>();
        int count = stack.getConfs().size();
        if (count == 0) {
            throw new IllegalArgumentException("it has no layers");
        }
        for (int i = 0; i < count; i++) {
            vertices.put("layer" + i, new LayerVertex(stack.getConf(i), stack.getInputPreProcess(i)));
            sources.put("layer" + i, List.of("layer" + (i - 1)));
        }
        return new OwnNetwork(vertices, sources, "layer0", "layer" + (count - 1));
    }

    private static OwnNetwork of(ComputationGraphConfiguration graph) {
        List<String> readers = graph.getVertices().keySet().stream()
                .filter(name -> !Collections.disjoint(graph.getVertexInputs().get(name), graph.getNetworkInputs()))
                .toList();
        if (graph.getNetworkInputs().size() != 1
                || readers.size() != 1
                || graph.getNetworkOutputs().size() != 1) {
            throw new InputException(
                    "expected one input, one layer that reads it and one output, but there are %s, %s and %s"
                            .formatted(
                                    graph.getNetworkInputs().size(),
                                    readers.size(),
                                    graph.getNetworkOutputs().size()));
        }
        return new OwnNetwork(
                graph.getVertices(),
                graph.getVertexInputs(),
                readers.get(0),
                graph.getNetworkOutputs().get(0));
    }

    static String reason(Throwable fault) {
        return fault.getCause() != null
                ? reason(fault.getCause())
                : String.valueOf(fault.getMessage()).lines().findFirst().orElse("");
    }

    int embeddingSize() {
        EmbeddingSequenceLayer embedding = end(first, EmbeddingSequenceLayer.class, "first");
        if (embedding.hasBias()
                || !embedding.getActivationFn().equals(Activation.IDENTITY.getActivationFunction())
                || embedding.getOutputFormat() != RNNFormat.NCW) {
            throw new InputException(
                    "expected an EmbeddingSequenceLayer with no bias, the activation IDENTITY and the data format NCW");
        }
        return Math.toIntExact(embedding.getNOut());
    }

    int features(Task task) {
        Class<? extends BaseOutputLayer> kind = task == Task.CLASSIFICATION ? OutputLayer.class : RnnOutputLayer.class;
        if (sources.getOrDefault(last, List.of()).size() != 1) {
            throw new InputException("expected the output layer to read one vertex; put a MergeVertex before it");
        }
        return Math.toIntExact(
                end(last, kind, "for " + Phrases.name(task) + " the last").getNIn());
    }

    private <T extends Layer> T end(String name, Class<T> kind, String which) {
        Object found = vertices.get(name) instanceof LayerVertex vertex
                ? vertex.getLayerConf().getLayer()
                : vertices.get(name);
        if (!kind.isInstance(found)) {
            throw new InputException(
                    "expected " + which + " layer to be of type " + kind.getSimpleName() + ", but it is "
                            + (found == null ? "missing" : found.getClass().getSimpleName()));
        }
        refuseRulesOfItsOwn(name, kind.cast(found));
        return kind.cast(found);
    }

    /** Adds the layers between the ends, once, and returns the name for the output layer to read. */
    String addTo(Blueprint blueprint, String embedding) {
        UnaryOperator<String> renamed = name -> name.equals(first) ? embedding : PREFIX + name;
        int[] site = {0};
        vertices.forEach((name, vertex) -> {
            if (name.equals(first)) {
                return;
            }
            String[] inputs = Objects.requireNonNull(sources.get(name)).stream()
                    .map(renamed)
                    .toArray(String[]::new);
            if (!(vertex instanceof LayerVertex wrapper)) {
                blueprint.graph.addVertex(PREFIX + name, vertex, inputs);
                return;
            }
            Layer given = wrapper.getLayerConf().getLayer();
            // The output layer leaves its dropout and its preprocessor behind, in a layer that does nothing else.
            Layer layer = name.equals(last) ? new DropoutLayer.Builder().build() : given;
            List<Layer> givenParts = parts(given);
            for (int i = 0; i < givenParts.size(); i++) {
                refuseRulesOfItsOwn(name, givenParts.get(i));
                if (givenParts.get(i).getIDropout() instanceof Dropout dropout) {
                    parts(layer).get(i).setIDropout(blueprint.ownDropout(++site[0], dropout));
                } else if (name.equals(last)) {
                    layer = new ActivationLayer(Activation.IDENTITY);
                }
            }
            blueprint.graph.addLayer(PREFIX + name, layer, wrapper.getPreProcessor(), inputs);
        });
        return PREFIX + last;
    }

    /** The layers that it wraps, or itself. */
    private static List<Layer> parts(Layer layer) {
        if (layer instanceof Bidirectional both) {
            return List.of(both.getFwd(), both.getBwd());
        }
        return layer instanceof BaseWrapperLayer wrapper && !(layer instanceof FrozenLayerWithBackprop)
                ? parts(wrapper.getUnderlying())
                : List.of(layer);
    }

    /** They would be passed over in silence, since the update is ours, or would make a result depend on more than its seed. */
    private static void refuseRulesOfItsOwn(String name, Layer layer) {
        String fault = "";
        if (layer instanceof BatchNormalization) {
            fault = "is a BatchNormalization, whose running statistics are not kept";
        } else if (layer instanceof FrozenLayer || layer instanceof FrozenLayerWithBackprop) {
            fault = "is frozen; only the embedding can be, by freeze_embeddings";
        } else if (layer.getConstraints() != null && !layer.getConstraints().isEmpty()) {
            fault = "has a constraint";
        } else if (layer.getIDropout() != null
                && !(layer.getIDropout() instanceof Dropout plain && plain.getPSchedule() == null)) {
            fault = "has dropout other than a plain Dropout";
        } else if (layer instanceof BaseLayer trained) {
            if (Stream.of(trained.getRegularization(), trained.getRegularizationBias())
                    .anyMatch(rules -> rules != null && !rules.isEmpty())) {
                fault = "has l1, l2 or weight decay; use the setting weight_decay";
            } else if (trained.getGradientNormalization() != null
                    && trained.getGradientNormalization() != GradientNormalization.None) {
                fault = "normalises its gradient; use the setting clip_norm";
            } else if (trained.getWeightNoise() != null) {
                fault = "has weight noise";
            }
        }
        if (!fault.isEmpty()) {
            throw new InputException("expected layers that the sweep's optimizer alone trains, but "
                    + Phrases.quote(name) + " " + fault);
        }
    }
}
