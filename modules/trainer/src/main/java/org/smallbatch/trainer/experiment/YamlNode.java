package org.smallbatch.trainer.experiment;

import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.smallbatch.base.InputException;
import org.smallbatch.trainer.settings.Names;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * A YAML node that knows its line. Scalars stay text, because YAML's own typing reads 1e-3 as a string and 010 as 8.
 *
 * @param origins the start of a message about a line
 */
record YamlNode(Node node, IntFunction<String> origins) {
    static final int MAX_NESTING = 20;

    record Entry(YamlNode key, YamlNode value) {

        /** The key in lower case, which must be one of these. */
        String keyAmong(String... valid) {
            String name = key.text().toLowerCase(Locale.ROOT);
            if (!List.of(valid).contains(name)) {
                throw key.fault("unknown key '%s'; the nearest is %s. Valid here: %s"
                        .formatted(key.text(), Names.nearest(name, List.of(valid)), String.join(", ", valid)));
            }
            return name;
        }
    }

    /** Empty if the text holds nothing but comments. */
    static Optional<YamlNode> parse(String text, IntFunction<String> origins) {
        LoaderOptions options = new LoaderOptions();
        options.setNestingDepthLimit(MAX_NESTING);
        options.setMergeOnCompose(true);
        try {
            Node root = new Yaml(options).compose(new StringReader(text));
            return Optional.ofNullable(root).map(node -> new YamlNode(node, origins));
        } catch (MarkedYAMLException e) {
            Mark start = e.getContextMark();
            int line = e.getProblemMark().getLine() + 1;
            String context = start == null || start.getLine() + 1 == line
                    ? ""
                    : " (" + e.getContext() + " from line " + (start.getLine() + 1) + ")";
            throw new InputException(origins.apply(line) + "not valid YAML: " + e.getProblem() + context, e);
        } catch (YAMLException e) {
            throw new InputException(origins.apply(0) + "not valid YAML: " + e.getMessage(), e);
        }
    }

    String origin() {
        return origins.apply(line());
    }

    private int line() {
        return node.getStartMark().getLine() + 1;
    }

    InputException fault(String cause) {
        return new InputException(origin() + cause);
    }

    /** Puts this node's place before any complaint that reading it raises. */
    <T> T located(Supplier<T> reading) {
        try {
            return reading.get();
        } catch (InputException e) {
            throw new InputException(origin() + e.getMessage(), e);
        }
    }

    boolean isMapping() {
        return node instanceof MappingNode;
    }

    boolean isList() {
        return node instanceof SequenceNode;
    }

    boolean isBlank() {
        return node.getTag().equals(Tag.NULL);
    }

    /** A scalar's text, or a list of scalars as {@code [a,b]}. */
    String text() {
        if (isList()) {
            return items().stream().map(YamlNode::scalar).collect(Collectors.joining(",", "[", "]"));
        }
        return scalar();
    }

    private String scalar() {
        if (node instanceof ScalarNode scalar) {
            return scalar.getValue().strip();
        }
        throw fault(
                "expected a value here, not a " + (isList() ? "list" : "block of keys (quote a text that holds ': ')"));
    }

    /** A list's items. Anything else is a list of one. */
    List<YamlNode> items() {
        if (node instanceof SequenceNode list) {
            return list.getValue().stream()
                    .map(item -> new YamlNode(item, origins))
                    .toList();
        }
        return List.of(this);
    }

    /** A mapping's entries, in order. A key with nothing under it has none. */
    List<Entry> entries() {
        if (isBlank()) {
            return List.of();
        }
        if (!(node instanceof MappingNode mapping)) {
            throw fault("expected lines of the form 'key: value' here, with a space after the colon");
        }
        Map<String, Integer> firstLines = new HashMap<>();
        List<Entry> entries = new ArrayList<>();
        for (NodeTuple pair : mapping.getValue()) {
            YamlNode key = new YamlNode(pair.getKeyNode(), origins);
            Integer first = firstLines.putIfAbsent(key.scalar().toLowerCase(Locale.ROOT), key.line());
            if (first != null) {
                throw key.fault("duplicate key '" + key.text() + "', first given on line " + first);
            }
            entries.add(new Entry(key, new YamlNode(pair.getValueNode(), origins)));
        }
        return entries;
    }
}
