package org.smallbatch.data.read;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.smallbatch.data.Format;
import org.smallbatch.data.text.TextLines;

/** Whether the first or the last words of a file's lines could be labels: few, and rare inside the lines. */
final class EdgeWords {
    private static final int FEWEST_LINES = 6;
    private static final int MOST_LABELS = 500;
    private static final int SAMPLE_LINES = 2000;

    /** What starts and ends the sentences of even the simplest text. */
    private static final Pattern NO_LABEL = Pattern.compile("(?i)the|an|this|we|he|she|they|[.!?\"']+");

    private EdgeWords() {}

    /** A file may be sorted by its labels, so this reads on until neither end can be one. */
    static List<Format> labelFormats(TextLines lines) {
        Map<Format, Set<String>> edges =
                new EnumMap<>(Map.of(Format.LABEL_FIRST, new HashSet<>(), Format.LABEL_LAST, new HashSet<>()));
        Map<String, Integer> inside = new HashMap<>();
        long count = 0;
        for (String line = lines.nextPiece();
                line != null && !lines.goesOn() && !edges.isEmpty();
                line = lines.nextPiece()) {
            List<String> words = LineReaders.withLabelApart(line);
            if (words.size() > 1) {
                edges.entrySet().removeIf(edge -> {
                    String word = words.get(edge.getKey() == Format.LABEL_FIRST ? 0 : words.size() - 1);
                    edge.getValue().add(word);
                    return edge.getValue().size() > MOST_LABELS
                            || NO_LABEL.matcher(word).matches();
                });
                if (count++ < SAMPLE_LINES) {
                    words.subList(1, words.size() - 1).forEach(word -> inside.merge(word, 1, Integer::sum));
                }
            }
        }
        long seen = count;
        edges.values()
                .removeIf(edge -> seen < FEWEST_LINES
                        || edge.size() == 1
                        || edge.size() > Math.max(3, seen / 4)
                        || 2
                                        * edge.stream()
                                                .mapToLong(word -> inside.getOrDefault(word, 0))
                                                .sum()
                                >= Math.min(seen, SAMPLE_LINES));
        return List.copyOf(edges.keySet());
    }
}
