package org.smallbatch.data.corpus;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.smallbatch.base.Phrases;
import org.smallbatch.data.Task;
import org.smallbatch.data.score.Tags;
import org.smallbatch.data.text.Origin;

/** The labels of a corpus: numbered as they arrive, and then in an order that does not depend on the rows'. */
public final class Labels {
    private final Map<String, Spelling> spellings = new LinkedHashMap<>();

    /** @param newIds for each id that {@link #idOf} gave, its index in {@code names} */
    record Sorted(List<String> names, int[] newIds, boolean markSpans) {}

    static final class Spelling {
        final String text;
        final int id;
        /** The file and line of its first use. */
        final String place;

        long count;

        Spelling(String text, int id, String place) {
            this.place = place;
            this.text = text;
            this.id = id;
        }
    }

    int idOf(String label, Origin origin, long line) {
        Spelling spelling = spellings.computeIfAbsent(
                Normalizer.normalize(label, Normalizer.Form.NFC),
                text -> new Spelling(text, spellings.size(), origin.at(line)));
        spelling.count++;
        return spelling.id;
    }

    int size() {
        return spellings.size();
    }

    /** Lookalike classes become one, named by the commonest. Tags stay apart, since B- and I- must agree. */
    Sorted sort(Task task, Consumer<String> notes) {
        if (task == Task.CLASSIFICATION) {
            LabelChecks.requireClasses(spellings.values());
        }
        boolean spans = task == Task.TAGGING && LabelChecks.markSpans(spellings.values());
        Function<Spelling, String> tidy = spelling -> spans ? Tags.tidy(spelling.text) : spelling.text;
        Map<String, List<Spelling>> groups = spellings.values().stream()
                .sorted(Comparator.<Spelling>comparingLong(spelling -> -spelling.count)
                        .thenComparing(spelling -> spelling.text))
                .collect(Collectors.groupingBy(
                        spelling -> plain(tidy.apply(spelling)), LinkedHashMap::new, Collectors.toList()));
        String[] nameOf = new String[size()];
        for (List<Spelling> group : groups.values()) {
            List<String> alike = group.stream().map(tidy).distinct().toList();
            boolean merged = task == Task.CLASSIFICATION;
            group.forEach(spelling -> nameOf[spelling.id] = merged ? alike.get(0) : tidy.apply(spelling));
            if (alike.size() > 1) {
                notes.accept("warning: the labels " + Phrases.list(alike)
                        + " differ only in letter case, width or a final point, and count as "
                        + (merged ? "one class" : "different tags"));
            }
        }
        List<String> distinct = Arrays.stream(nameOf).distinct().toList();
        boolean numbers = distinct.stream().allMatch(name -> name.matches("-?[0-9]{1,18}"));
        List<String> names = distinct.stream()
                .sorted(numbers ? Comparator.comparingLong(Long::parseLong) : Comparator.naturalOrder())
                .toList();
        Map<String, Integer> ids = new HashMap<>();
        names.forEach(name -> ids.put(name, ids.size()));
        return new Sorted(names, Arrays.stream(nameOf).mapToInt(ids::get).toArray(), spans);
    }

    /** A label of one letter keeps its case, which may be all that it means. */
    private static String plain(String label) {
        String folded = Normalizer.normalize(label, Normalizer.Form.NFKC).replaceFirst("(?<=[^.])\\.0*$", "");
        return folded.length() == 1 ? folded : folded.toLowerCase(Locale.ROOT);
    }
}
