package org.smallbatch.data.table;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.util.List;
import java.util.Optional;

/** Cells as JSON values, and back. */
public final class Cells {
    /** Also reads what Python writes: NaN, and lists in single quotes. */
    static final JsonMapper JSON = JsonMapper.builder()
            .enable(
                    JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
                    JsonReadFeature.ALLOW_TRAILING_COMMA,
                    JsonReadFeature.ALLOW_JAVA_COMMENTS,
                    JsonReadFeature.ALLOW_SINGLE_QUOTES)
            .build();

    private static final ObjectReader WHOLE_CELL = JSON.reader()
            .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .with(JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER);

    private Cells() {}

    /** A missing value is empty. */
    public static String of(JsonNode value) {
        if (value.isContainerNode()) {
            return value.toString();
        }
        return value.isNull() || (value.isDouble() && Double.isNaN(value.doubleValue())) ? "" : value.asText();
    }

    /** The list or object that a cell holds, if it holds one. */
    public static Optional<JsonNode> structure(String cell) {
        if (!(cell.startsWith("[") && cell.endsWith("]")) && !(cell.startsWith("{") && cell.endsWith("}"))) {
            return Optional.empty();
        }
        // NumPy prints no commas.
        return parsed(cell).or(() -> parsed(cell.replaceAll("(?<=['\"\\d])\\s+(?=['\"\\d])", ",")));
    }

    /** The items of a cell that holds a list of strings or numbers. */
    public static Optional<List<String>> list(String cell) {
        return structure(cell)
                .filter(value -> value.isArray() && value.valueStream().allMatch(JsonNode::isValueNode))
                .map(value -> value.valueStream().map(Cells::of).toList());
    }

    private static Optional<JsonNode> parsed(String cell) {
        try {
            return Optional.of(WHOLE_CELL.readTree(cell));
        } catch (JsonProcessingException onlyText) {
            return Optional.empty();
        }
    }
}
