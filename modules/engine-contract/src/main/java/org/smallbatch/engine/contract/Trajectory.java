package org.smallbatch.engine.contract;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.smallbatch.data.Batch;
import org.smallbatch.data.Examples;
import org.smallbatch.model.Network;
import org.smallbatch.model.Networks;
import org.smallbatch.model.Parameters;
import org.smallbatch.model.Update;
import org.smallbatch.model.engine.Workload;

/** Six SGD steps of a tiny network, as PyTorch took them in float64. */
record Trajectory(Workload workload, double learningRate, Parameters initial, List<Step> steps, double[] finalValues) {

    record Step(Batch batch, double loss, double gradientNorm) {}

    static Trajectory named(String name) {
        JsonNode json = read(name + ".json");
        Network network = network(json.get("model").asText(), json.get("shape"));
        JsonNode optimizer = json.get("optimizer");
        var update = Update.sgd(
                optimizer.get("momentum").asDouble(),
                optimizer.get("weight_decay").asDouble(),
                optimizer.get("clip_norm").asDouble(Double.POSITIVE_INFINITY),
                false);
        int batchSize = json.at("/steps/0/tokens").size();
        Examples examples = Examples.of(network.task(), rows(json, "tokens"), rows(json, "labels"));

        List<Step> steps = new ArrayList<>();
        for (JsonNode step : json.get("steps")) {
            var batch = new Batch(examples, batchSize);
            batch.clear(network.carriesState() && !steps.isEmpty());
            IntStream.range(0, batchSize).forEach(row -> batch.addSentence(steps.size() * batchSize + row));
            steps.add(new Step(
                    batch,
                    step.get("loss").asDouble(),
                    step.get("gradient_norm").asDouble()));
        }

        double[] initialValues = values(network, json.get("initial"));
        Parameters initial = Parameters.zeros(network);
        for (int i = 0; i < initialValues.length; i++) {
            initial.values()[i] = (float) initialValues[i];
        }
        return new Trajectory(
                new Workload(network, update, batchSize, examples.longest()),
                optimizer.get("learning_rate").asDouble(),
                initial,
                steps,
                values(network, json.get("final")));
    }

    private static JsonNode read(String resource) {
        try (InputStream in = Objects.requireNonNull(Trajectory.class.getResourceAsStream(resource), resource)) {
            return new ObjectMapper().readTree(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Network network(String model, JsonNode shape) {
        int vocabulary = shape.get("vocab").asInt();
        int embeddingSize = shape.get("dim").asInt();
        return switch (model) {
            case "cnn" ->
                Networks.cnn(
                        vocabulary,
                        embeddingSize,
                        leaves(shape.get("widths")).map(JsonNode::asInt).toList(),
                        shape.get("filters").asInt(),
                        shape.get("classes").asInt());
            case "lstm" ->
                Networks.lstm(
                        vocabulary,
                        embeddingSize,
                        shape.get("hidden").asInt(),
                        shape.get("layers").asInt());
            case "bilstm" ->
                Networks.bilstmTagger(
                        vocabulary,
                        embeddingSize,
                        shape.get("hidden").asInt(),
                        shape.get("tags").asInt());
            default -> throw new IllegalArgumentException("no model is named " + model);
        };
    }

    /** The rows of all steps, one after another. */
    private static int[][] rows(JsonNode json, String field) {
        return json.get("steps")
                .valueStream()
                .flatMap(step -> step.get(field).valueStream())
                .map(row -> leaves(row).mapToInt(JsonNode::asInt).toArray())
                .toArray(int[][]::new);
    }

    private static double[] values(Network network, JsonNode tensors) {
        return network.layout().tensors().stream()
                .flatMap(tensor -> leaves(tensors.get(tensor.name())))
                .mapToDouble(JsonNode::asDouble)
                .toArray();
    }

    private static Stream<JsonNode> leaves(JsonNode node) {
        return node.isArray() ? node.valueStream().flatMap(Trajectory::leaves) : Stream.of(node);
    }
}
