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
import org.smallbatch.data.Task;
import org.smallbatch.model.Network;
import org.smallbatch.model.Networks;
import org.smallbatch.model.Parameters;
import org.smallbatch.model.Rule;
import org.smallbatch.model.Update;
import org.smallbatch.model.engine.Workload;

/**
 * Steps of a tiny network, as PyTorch took them in float64.
 *
 * @param tolerance the usual one or, if that is more, ten times the gap of PyTorch's own run in float32
 */
record Trajectory(Workload workload, Parameters initial, List<Step> steps, double[] finalValues, double tolerance) {
    record Step(Batch batch, double rate, double loss, double gradientNorm) {}

    static Trajectory named(String name) {
        JsonNode json = read(name + ".json");
        JsonNode shape = json.get("shape");
        Network untied = network(json.get("model").asText(), shape);
        Network network = shape.path("tied").asBoolean() ? untied.tied() : untied;
        JsonNode optimizer = json.get("optimizer");
        var update = new Update(
                rule(optimizer),
                optimizer.path("weight_decay").asDouble(),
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
                    step.path("rate").asDouble(optimizer.get("learning_rate").asDouble()),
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
                initial,
                steps,
                values(network, json.get("final")),
                json.path("tolerance").asDouble(Closeness.TOLERANCE));
    }

    private static JsonNode read(String resource) {
        try (InputStream in = Objects.requireNonNull(Trajectory.class.getResourceAsStream(resource), resource)) {
            return new ObjectMapper().readTree(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Rule rule(JsonNode optimizer) {
        String name = optimizer.path("optimizer").asText("sgd");
        return switch (name) {
            case "sgd", "nesterov" -> new Rule.Sgd(optimizer.path("momentum").asDouble(), name.equals("nesterov"));
            case "adam", "adamw" ->
                new Rule.Adam(
                        0.9,
                        optimizer.path("beta2").asDouble(0.999),
                        optimizer.path("epsilon").asDouble(1e-8),
                        name.equals("adamw"));
            case "adadelta" -> new Rule.Adadelta(0.95, 1e-6);
            default -> throw new IllegalArgumentException("no optimizer is named " + name);
        };
    }

    private static Network network(String model, JsonNode shape) {
        int vocabulary = shape.get("vocab").asInt();
        int embeddingSize = shape.get("dim").asInt();
        int hidden = shape.path("hidden").asInt();
        int depth = shape.path("layers").asInt();
        int classes = shape.path("classes").asInt();
        return switch (model) {
            case "cnn" ->
                Networks.cnn(
                        vocabulary,
                        embeddingSize,
                        leaves(shape.get("widths")).map(JsonNode::asInt).toList(),
                        shape.get("filters").asInt(),
                        classes);
            case "lstm" -> Networks.lstm(vocabulary, embeddingSize, hidden, depth);
            case "bilstm" ->
                classes > 0
                        ? Networks.bilstmClassifier(vocabulary, embeddingSize, hidden, classes)
                        : Networks.bilstmTagger(
                                vocabulary,
                                embeddingSize,
                                hidden,
                                shape.get("tags").asInt());
            case "transformer" ->
                Networks.transformer(
                        task(shape.get("task").asText()),
                        vocabulary,
                        embeddingSize,
                        hidden,
                        depth,
                        shape.get("heads").asInt(),
                        shape.get("outputs").asInt());
            default -> throw new IllegalArgumentException("no model is named " + model);
        };
    }

    private static Task task(String name) {
        return switch (name) {
            case "classes" -> Task.CLASSIFICATION;
            case "tags" -> Task.TAGGING;
            case "language" -> Task.LANGUAGE_MODELLING;
            default -> throw new IllegalArgumentException("no task is named " + name);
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
