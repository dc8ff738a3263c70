package org.smallbatch.trainer.experiment;

import com.google.common.collect.Streams;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.smallbatch.trainer.settings.Choice;
import org.smallbatch.trainer.settings.Numbers;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeId;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.resolver.Resolver;

/** Writes an experiment as YAML that reads back to the same trials from anywhere, since its paths are absolute. */
public final class ExperimentWriter {
    private static final Resolver IMPLICIT_TAGS = new Resolver();

    private ExperimentWriter() {}

    public static String yaml(Experiment experiment) {
        List<NodeTuple> root = new ArrayList<>();
        experiment.title().ifPresent(title -> root.add(entry("title", scalar(title))));
        root.addAll(block(experiment.block()));
        root.add(entry("repeats", scalar(String.valueOf(experiment.repeats()))));
        addUnlessEmpty(
                root,
                "variants",
                experiment.variants().stream()
                        .map(variant -> entry(variant.name(), mapping(block(variant.block()), FlowStyle.FLOW))));
        // An override can take away a setting that an exclusion names, which the reader would then refuse.
        List<Exclusion> exclusions = experiment.exclusions().stream()
                .filter(exclusion -> exclusion.conditions().stream()
                        .allMatch(condition ->
                                Exclusion.canName(condition.setting(), experiment.block(), experiment.variants())))
                .toList();
        if (!exclusions.isEmpty()) {
            root.add(entry("exclude", list(exclusions.stream().map(ExperimentWriter::exclusion))));
        }
        experiment.published().ifPresent(file -> root.add(entry("published", scalar(file.toString()))));

        DumperOptions options = new DumperOptions();
        options.setWidth(120);
        StringWriter text = new StringWriter();
        new Yaml(options).serialize(mapping(root, FlowStyle.BLOCK), text);
        return text.toString();
    }

    private static List<NodeTuple> block(Block block) {
        List<NodeTuple> parts = new ArrayList<>();
        addUnlessEmpty(
                parts,
                "settings",
                block.all(Mention.Fixed.class).stream()
                        .map(fixed -> entry(fixed.setting().name(), value(fixed.choice()))));
        addUnlessEmpty(parts, "sweep", block.all(Mention.Swept.class).stream().map(ExperimentWriter::swept));
        addUnlessEmpty(
                parts,
                "tune",
                Streams.concat(
                        block.all(Mention.Tuned.class).stream()
                                .map(tuned -> entry(tuned.setting().name(), values(tuned.values()))),
                        block.all(Mention.Sampled.class).stream().map(ExperimentWriter::sampled),
                        block.all(Mention.Searched.class).stream()
                                .map(rate -> entry(rate.setting().name(), scalar(Mention.Searched.AUTO)))));
        return parts;
    }

    private static NodeTuple swept(Mention.Swept swept) {
        return entry(swept.setting().name(), values(swept.values()));
    }

    private static NodeTuple sampled(Mention.Sampled range) {
        Node bounds = list(Stream.of(range.low(), range.high()).map(bound -> scalar(Numbers.text(bound))));
        List<NodeTuple> entries = List.of(
                entry(range.logarithmic() ? "log_uniform" : "uniform", bounds),
                entry("samples", scalar(String.valueOf(range.samples()))));
        return entry(range.setting().name(), mapping(entries, FlowStyle.FLOW));
    }

    private static Node exclusion(Exclusion exclusion) {
        List<NodeTuple> entries = new ArrayList<>();
        if (!exclusion.variants().isEmpty()) {
            entries.add(entry("variant", list(exclusion.variants().stream().map(ExperimentWriter::scalar))));
        }
        exclusion.conditions().forEach(condition -> entries.add(swept(condition)));
        return mapping(entries, FlowStyle.FLOW);
    }

    private static Node values(List<Choice<?>> choices) {
        return list(choices.stream().map(ExperimentWriter::value));
    }

    private static Node value(Choice<?> choice) {
        if (choice.value().orElse(null) instanceof List<?> items) {
            return list(items.stream().map(item -> scalar(item.toString())));
        }
        return scalar(choice.text());
    }

    private static void addUnlessEmpty(List<NodeTuple> parent, String key, Stream<NodeTuple> entries) {
        List<NodeTuple> content = entries.toList();
        if (!content.isEmpty()) {
            parent.add(entry(key, mapping(content, FlowStyle.BLOCK)));
        }
    }

    private static NodeTuple entry(String key, Node value) {
        return new NodeTuple(scalar(key), value);
    }

    private static Node mapping(List<NodeTuple> entries, FlowStyle style) {
        return new MappingNode(Tag.MAP, entries, style);
    }

    private static Node list(Stream<Node> items) {
        return new SequenceNode(Tag.SEQ, items.toList(), FlowStyle.FLOW);
    }

    /** Tagged as a reader would tag it, so that numbers are written without quotes. */
    private static Node scalar(String text) {
        return new ScalarNode(IMPLICIT_TAGS.resolve(NodeId.scalar, text, true), text, null, null, ScalarStyle.PLAIN);
    }
}
