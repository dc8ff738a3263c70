package org.smallbatch.data.read;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.smallbatch.base.InputException;
import org.smallbatch.base.Phrases;
import org.smallbatch.data.table.Cells;
import org.smallbatch.data.text.Origin;
import org.smallbatch.data.text.Spaces;
import org.smallbatch.data.text.Token;
import org.smallbatch.data.text.WordBoundaries;

/** Spans by character offset, as doccano, spaCy and Prodigy write them, turned into a tag for each word. */
final class OffsetSpans {
    /** From {@code start} (inclusive) to {@code end} (exclusive), in code points as Python counts. */
    private record Marked(int start, int end, String type) {}

    private OffsetSpans() {}

    static boolean areIn(String cell) {
        return items(cell).findFirst().flatMap(OffsetSpans::marked).isPresent();
    }

    private static Stream<JsonNode> items(String cell) {
        return Cells.structure(cell).map(value -> value.isObject() ? value.path("entities") : value).stream()
                .flatMap(JsonNode::valueStream);
    }

    private static Optional<Marked> marked(JsonNode item) {
        JsonNode start = field(item, 0, "start", "start_offset", "begin");
        JsonNode end = field(item, 1, "end", "end_offset");
        JsonNode type = field(item, 2, "label", "type", "entity", "tag", "labels");
        String name = Spaces.strip(Cells.of(type.isArray() && type.size() == 1 ? type.get(0) : type));
        return start.isInt() && end.isInt() && !name.isBlank()
                ? Optional.of(new Marked(start.intValue(), end.intValue(), name))
                : Optional.empty();
    }

    private static JsonNode field(JsonNode item, int index, String... names) {
        return Stream.of(names).filter(item::has).findFirst().map(item::get).orElse(item.path(index));
    }

    static void read(Origin origin, long line, String text, String cell, Sink sink) {
        Supplier<InputException> malformed =
                () -> origin.fault(line, "expected spans such as [[0, 4, \"PER\"]], but found " + Phrases.quote(cell));
        if (!cell.isEmpty() && Cells.structure(cell).isEmpty()) {
            throw malformed.get();
        }
        List<Marked> spans = items(cell)
                .map(item -> marked(item).orElseThrow(malformed))
                .distinct()
                .sorted(Comparator.comparingInt(Marked::start))
                .toList();
        int[] letters = text.codePoints().toArray();
        List<String> words = new ArrayList<>();
        List<String> tags = new ArrayList<>();
        int passed = 0;
        for (Marked span : spans) {
            String named = "the span from " + span.start() + " to " + span.end();
            if (span.start() < 0 || span.end() <= span.start() || span.end() > letters.length) {
                throw origin.fault(
                        line,
                        named + " is not within the text, which has " + Phrases.count(letters.length, "character"));
            }
            if (span.start() < passed) {
                throw origin.fault(line, named + " overlaps another, and a word has one tag; keep one of them");
            }
            if (cutsWord(letters, span.start()) || cutsWord(letters, span.end())) {
                sink.count(line, Oddity.CUT_WORD);
            }
            add(new String(letters, passed, span.start() - passed), "O", "O", words, tags);
            add(
                    new String(letters, span.start(), span.end() - span.start()),
                    "B-" + span.type(),
                    "I-" + span.type(),
                    words,
                    tags);
            passed = span.end();
        }
        add(new String(letters, passed, letters.length - passed), "O", "O", words, tags);
        sink.tagged(line, words, tags);
    }

    private static boolean cutsWord(int[] letters, int at) {
        return at > 0
                && at < letters.length
                && Character.isLetter(letters[at - 1])
                && Character.isLowerCase(letters[at]);
    }

    private static void add(String piece, String firstTag, String laterTag, List<String> words, List<String> tags) {
        String tag = firstTag;
        for (Token token : WordBoundaries.of(piece)) {
            words.add(token.text());
            tags.add(tag);
            tag = laterTag;
        }
    }
}
