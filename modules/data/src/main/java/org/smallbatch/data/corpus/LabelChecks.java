package org.smallbatch.data.corpus;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.smallbatch.base.InputException;
import org.smallbatch.base.Phrases;
import org.smallbatch.data.score.Tags;
import org.smallbatch.data.text.Spaces;

/** Refuses labels that are none: marks of a missing value, several labels in one cell, and stray tags. */
final class LabelChecks {
    /** What spreadsheets, pandas and databases write, and no one calls a class. */
    private static final Pattern MISSING =
            Pattern.compile("(?i)#(N/A|NA|VALUE!|REF!|DIV/0!|NAME\\?|NULL!|NUM!)|N/A|NaN|<NA>|\\\\N|null");

    /** These may be either. */
    private static final Pattern MAYBE_MISSING = Pattern.compile("NA|None|\\?|-|-1(\\.0)?");

    private static final Pattern NUMBER = Pattern.compile("[-+]?[0-9]+(\\.[0-9]+)?");

    /** A doubtful mark is a class unless it is this much rarer than every other. */
    private static final int RARER = 4;

    private LabelChecks() {}

    static void requireClasses(Collection<Labels.Spelling> labels) {
        Set<String> names = labels.stream().map(label -> label.text).collect(Collectors.toSet());
        boolean mixed = mixFreely(names);
        for (Labels.Spelling label : labels) {
            if (MISSING.matcher(label.text).matches()
                    || (MAYBE_MISSING.matcher(label.text).matches() && standsApart(label, labels))) {
                throw new InputException(label.place + ": the label is missing: " + Phrases.quote(label.text)
                        + " marks that in " + Phrases.count(label.count, "example")
                        + ". Fill those in or drop them; if it is a class, give it another name");
            }
            List<String> parts = partsOf(label.text);
            // Where the comma marks decimals, 1,0 is a number.
            if (parts.size() > 1
                    && (names.containsAll(parts) || (label.text.contains("|") && mixed))
                    && !label.text.matches("[0-9]+,0")) {
                throw new InputException(
                        label.place + ": an example has one label, but this has " + Phrases.list(parts));
            }
        }
    }

    private static List<String> partsOf(String label) {
        return Stream.of(label.split(label.matches("[^,;|]*") ? " +" : "[,;|]"))
                .map(Spaces::strip)
                .toList();
    }

    /** In a hierarchy such as sport|golf, labels are equally deep or a child has one parent. */
    private static boolean mixFreely(Set<String> labels) {
        List<List<String>> parts =
                labels.stream().map(label -> List.of(label.split("\\|", -1))).toList();
        List<String> ends =
                parts.stream().map(each -> each.get(each.size() - 1)).toList();
        return parts.stream().map(List::size).distinct().count() > 1
                && Set.copyOf(ends).size() < ends.size();
    }

    private static boolean standsApart(Labels.Spelling label, Collection<Labels.Spelling> labels) {
        List<Labels.Spelling> others =
                labels.stream().filter(other -> !other.text.equals(label.text)).toList();
        boolean amongNumbers =
                others.stream().allMatch(other -> NUMBER.matcher(other.text).matches());
        boolean rare = others.stream().allMatch(other -> RARER * label.count < other.count);
        boolean number = NUMBER.matcher(label.text).matches();
        return others.size() > 1
                && (number
                        ? rare && others.stream().noneMatch(other -> other.text.startsWith("-"))
                        : rare || (amongNumbers && !label.text.equals("None")));
    }

    /** Whether the tags mark spans: by prefixes, or as bare types among an O that is commoner than any. */
    static boolean markSpans(Collection<Labels.Spelling> tags) {
        List<Labels.Spelling> bare =
                tags.stream().filter(tag -> !Tags.marksSpan(tag.text)).toList();
        long typed = tags.stream()
                .filter(tag -> tag.text.length() > 1 && Tags.marksSpan(tag.text))
                .mapToLong(tag -> tag.count)
                .sum();
        boolean mostlyOutside = tags.stream()
                .max(Comparator.comparingLong(tag -> tag.count))
                .filter(tag -> tag.text.equalsIgnoreCase("O"))
                .isPresent();
        if (!bare.isEmpty()
                && typed > 0
                && (mostlyOutside
                        || typed >= bare.stream().mapToLong(tag -> tag.count).sum()
                        || bare.size() == 1)) {
            throw new InputException(bare.get(0).place + ": " + Tags.notOfSpans(bare.get(0).text));
        }
        return bare.isEmpty() || mostlyOutside;
    }
}
