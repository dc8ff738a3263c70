package org.smallbatch.data.read;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.smallbatch.base.InputException;
import org.smallbatch.base.Phrases;
import org.smallbatch.data.text.TextLines;

/** JSON objects, one after another or in one array. The first object's keys decide which are text and label. */
record JsonReader(Optional<String> textColumn, Optional<String> labelColumn, Optional<String> groupColumn) {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS) // Python writes NaN
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .build();

    /** An object's keys and values. A value is absent if it is a list or an object, and empty if it is null. */
    private record Fields(long line, List<String> keys, List<Optional<String>> values) {}

    void read(TextLines lines, Sink sink) {
        read(lines, sink, true);
    }

    void readTexts(TextLines lines, Sink sink) {
        read(lines, sink, false);
    }

    private void read(TextLines lines, Sink sink, boolean labelled) {
        Lookahead characters = new Lookahead(lines);
        long line = 0;
        try (JsonParser parser = JSON.createParser(characters)) {
            JsonToken token = parser.nextToken();
            boolean inArray = token == JsonToken.START_ARRAY;
            List<String> chosen = List.of();
            Optional<String> group = Optional.empty();
            for (token = inArray ? parser.nextToken() : token; token != null; token = parser.nextToken()) {
                if (token == JsonToken.END_ARRAY) {
                    continue;
                }
                line = parser.currentTokenLocation().getLineNr();
                characters.startRecord(line);
                if (token != JsonToken.START_OBJECT) {
                    throw lines.fault(line, "expected a JSON object, such as {\"text\": \"...\", \"label\": \"...\"}");
                }
                Fields fields = fields(parser, line);
                if (chosen.isEmpty()) {
                    String where = lines.name() + ", line " + line;
                    List<String> keys = fields.keys();
                    String text = keys.get(Columns.TEXT.choose(keys, textColumn, where));
                    chosen = labelled
                            ? List.of(text, keys.get(Columns.LABEL.choose(keys, labelColumn, where)))
                            : List.of(text);
                    group = groupColumn.map(given -> keys.get(Columns.GROUP.choose(keys, Optional.of(given), where)));
                    if (labelled && group.equals(Optional.of(chosen.get(1)))) {
                        throw Columns.groupIsLabel(lines.name());
                    }
                }
                if (group.isPresent()) {
                    sink.group(line, value(fields, group.get(), lines));
                }
                if (labelled) {
                    sink.labelled(line, value(fields, chosen.get(1), lines), value(fields, chosen.get(0), lines));
                } else {
                    sink.running(line, value(fields, chosen.get(0), lines));
                }
                line = 0;
            }
        } catch (JsonProcessingException fault) {
            // An object that is cut short fails on the next line, so name the line on which it starts.
            String cause = fault.getOriginalMessage().lines().findFirst().orElse("");
            throw lines.fault(
                    line > 0 ? line : characters.taken(),
                    "not valid JSON: " + cause.replaceFirst(" \\((start marker|for \\w+ starting) at.*", ""));
        } catch (IOException fault) {
            throw InputException.unreadable(lines.name(), fault);
        }
    }

    private static Fields fields(JsonParser parser, long line) throws IOException {
        Fields fields = new Fields(line, new ArrayList<>(), new ArrayList<>());
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            fields.keys().add(parser.currentName());
            JsonToken value = parser.nextToken();
            boolean missing = value == JsonToken.VALUE_NULL || parser.isNaN();
            fields.values()
                    .add(value.isStructStart() ? Optional.empty() : Optional.of(missing ? "" : parser.getText()));
            parser.skipChildren();
        }
        return fields;
    }

    private static String value(Fields fields, String key, TextLines lines) {
        int index = fields.keys().indexOf(key);
        if (index < 0) {
            index = fields.keys().stream().map(Columns::plain).toList().indexOf(Columns.plain(key));
        }
        if (index < 0) {
            throw lines.fault(fields.line(), "the key " + Phrases.quote(key) + " is missing");
        }
        return fields.values()
                .get(index)
                .orElseThrow(() -> lines.fault(
                        fields.line(), Phrases.quote(key) + " is a list or an object; expected a string or a number"));
    }
}
