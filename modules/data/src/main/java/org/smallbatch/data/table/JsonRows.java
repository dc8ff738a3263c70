package org.smallbatch.data.table;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;
import org.smallbatch.base.InputException;
import org.smallbatch.data.text.Origin;
import org.smallbatch.data.text.TextLines;

/** JSON rows: one after another, in one array, or {@linkplain JsonTables in one object}. The first ones name the columns. */
final class JsonRows implements RowSource {
    private static final int MOST_LATE_NAMES = 100;

    private final TextLines lines;
    private final JsonParser parser;
    private final boolean inArray;
    private final @Nullable Iterator<JsonNode> table;
    private final List<String> names = new ArrayList<>();
    private @Nullable JsonNode first;
    private long line;
    private long count;

    JsonRows(TextLines lines) {
        this.lines = lines;
        Characters characters = new Characters(() -> {
            String piece = lines.nextPiece();
            return piece == null || lines.goesOn() ? piece : piece + "\n";
        });
        parser = parsing(() -> Cells.JSON.createParser(characters));
        inArray = parsing(parser::nextToken) == JsonToken.START_ARRAY;
        if (inArray) {
            parser.clearCurrentToken();
        }
        JsonNode value = nextInText();
        // Only now may the next line be awaited: a program may be sending one at a time.
        table = inArray || value == null
                ? null
                : JsonTables.rows(value)
                        .filter(rows -> parsing(parser::nextToken) == null)
                        .map(Stream::iterator)
                        .orElse(null);
        if (table != null) {
            line = 0;
        }
        first = table == null ? value : nextValue();
        if (first != null && !first.isArray()) {
            names.addAll(
                    first.isObject()
                            ? first.propertyStream().map(Map.Entry::getKey).toList()
                            : List.of("text"));
        }
    }

    @Override
    public Origin origin() {
        return table == null ? lines.origin() : Origin.rows(lines.name());
    }

    @Override
    public List<String> names() {
        return List.copyOf(names);
    }

    @Override
    public @Nullable Row next() {
        JsonNode value = first == null ? nextValue() : first;
        first = null;
        if (value == null) {
            return null;
        }
        if (names.isEmpty() ? value.isArray() : value.isTextual() && inArray && names.size() == 1) {
            return new Row(
                    line, value.isArray() ? value.valueStream().map(Cells::of).toList() : List.of(value.asText()));
        }
        if (!value.isObject() || names.isEmpty()) {
            throw origin().fault(line, "expected a JSON object, such as {\"text\": \"...\", \"label\": \"...\"}");
        }
        if (count++ < Rows.SAMPLE_ROWS) {
            value.propertyStream()
                    .map(Map.Entry::getKey)
                    .filter(key -> !names.contains(key)
                            && names.size() < MOST_LATE_NAMES
                            && names.stream().map(Rows::plain).noneMatch(Rows.plain(key)::equals))
                    .forEach(names::add);
        }
        List<String> cells = new ArrayList<>();
        Set<Integer> absent = new HashSet<>();
        for (String name : names) {
            JsonNode cell = value.has(name) ? value.get(name) : speltOtherwise(value, name);
            if (cell.isMissingNode()) {
                absent.add(cells.size());
            }
            cells.add(Cells.of(cell));
        }
        return new Row(line, cells, cells.size(), absent);
    }

    private static JsonNode speltOtherwise(JsonNode object, String name) {
        return object.propertyStream()
                .filter(field -> Rows.plain(field.getKey()).equals(Rows.plain(name)))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(MissingNode.getInstance());
    }

    private @Nullable JsonNode nextValue() {
        if (table != null) {
            line++;
            return table.hasNext() ? table.next() : null;
        }
        return nextInText();
    }

    private @Nullable JsonNode nextInText() {
        line = 0;
        // A value that was read has cleared its token, so one that stands was met while looking ahead.
        if (!parser.hasCurrentToken()) {
            parsing(parser::nextToken);
        }
        if (parser.hasToken(JsonToken.END_ARRAY) && parsing(parser::nextToken) != null) {
            throw lines.fault(
                    "more follows the end of the JSON array; save the rows as one array, or as an object on each line");
        }

        if (!parser.hasCurrentToken()) {
            return null;
        }
        line = parser.currentTokenLocation().getLineNr();
        return parsing(() -> Cells.JSON.<JsonNode>readTree(parser));
    }

    private <T> T parsing(IOSupplier<T> step) {
        try {
            return step.get();
        } catch (JsonProcessingException fault) {
            String cause = fault.getOriginalMessage()
                    .lines()
                    .findFirst()
                    .orElse("")
                    .replaceFirst(" \\((start marker|for \\w+ starting) at.*", "");
            // An object that is cut short fails on the next line, so name the line on which it starts too.
            throw lines.fault(
                    line > 0 ? line : lines.number(),
                    "not valid JSON: " + cause
                            + (line > 0 && lines.number() > line ? ", on line " + lines.number() : ""));
        } catch (IOException fault) {
            throw InputException.unreadable(lines.name(), fault);
        }
    }

    @Override
    public void close() {
        lines.close();
    }
}
