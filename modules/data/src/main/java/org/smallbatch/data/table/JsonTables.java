package org.smallbatch.data.table;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The usual ways in which one JSON object holds a whole table. */
final class JsonTables {
    private JsonTables() {}

    /** Its rows, as objects or lists; empty if it looks like one row. */
    static Optional<Stream<JsonNode>> rows(JsonNode object) {
        if (!object.isObject() || object.isEmpty() || object.path("text").isTextual()) {
            return Optional.empty();
        }
        if (object.path("columns").isArray() && object.path("data").isArray()) {
            List<String> names =
                    object.get("columns").valueStream().map(Cells::of).toList();
            return Optional.of(object.get("data")
                    .valueStream()
                    .map(row -> row(names.stream(), name -> row.path(names.indexOf(name)))));
        }
        List<JsonNode> wrapped = object.valueStream()
                .filter(value -> value.isArray() && value.path(0).isObject())
                .toList();
        if (wrapped.size() == 1) {
            return Optional.of(wrapped.get(0).valueStream());
        }
        List<String> keys = object.propertyStream().map(Map.Entry::getKey).toList();
        JsonNode first = object.get(keys.get(0));
        if (object.valueStream().allMatch(JsonNode::isObject)) {
            // Rows outnumber columns, or else are numbered.
            boolean byRow = keys.size() > first.size()
                    || keys.equals(IntStream.range(0, keys.size())
                            .mapToObj(Integer::toString)
                            .toList());
            return Optional.of(
                    byRow
                            ? object.valueStream()
                            : first.propertyStream()
                                    .map(cell -> row(
                                            keys.stream(),
                                            name -> object.get(name).path(cell.getKey()))));
        }
        boolean oneSentence = object.path("tokens").path(0).isTextual()
                || object.path("words").path(0).isTextual();
        if (wrapped.isEmpty()
                && !oneSentence
                && object.valueStream().allMatch(column -> column.isArray() && column.size() == first.size())) {
            return Optional.of(IntStream.range(0, first.size())
                    .mapToObj(
                            index -> row(keys.stream(), name -> object.get(name).get(index))));
        }
        List<JsonNode> lists =
                object.valueStream().filter(value -> value.path(0).isArray()).toList();
        return lists.size() == 1 && !oneSentence ? Optional.of(lists.get(0).valueStream()) : Optional.empty();
    }

    private static JsonNode row(Stream<String> names, Function<String, JsonNode> cells) {
        ObjectNode row = Cells.JSON.createObjectNode();
        names.forEach(name -> row.set(name, cells.apply(name)));
        return row;
    }
}
