package org.smallbatch.studies;

import static org.smallbatch.base.Phrases.quote;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.smallbatch.base.InputException;
import org.smallbatch.base.Phrases;

/** The names of a {@link RegressionFile}'s columns, and which of them are the target and the features. */
record RegressionHeader(Path file, List<String> names) {
    /** What pandas calls the row numbers that it saved and read back, once or several times. */
    private static final Pattern SAVED_INDEX = Pattern.compile("Unnamed: 0(\\.\\d+)*");

    /** NumPy writes a header as a comment. */
    static RegressionHeader of(Path file, List<String> cells) {
        List<String> names = new ArrayList<>(cells);
        names.set(0, names.get(0).replaceFirst("^# +", ""));
        return new RegressionHeader(file, names);
    }

    /** By its exact name, or else in any letter case. */
    int find(String name, String flag) {
        boolean exact = names.contains(name);
        int[] matches = columns()
                .filter(column -> exact
                        ? names.get(column).equals(name)
                        : names.get(column).equalsIgnoreCase(name.strip()))
                .toArray();
        if (matches.length > 1) {
            throw new InputException(
                    file + " has " + matches.length + " columns named " + quote(name) + "; rename all but one");
        }
        if (matches.length == 0) {
            throw new InputException(file + " has no column " + quote(name) + " for " + flag + "; its columns are "
                    + Phrases.list(names) + likelyCause());
        }
        return matches[0];
    }

    /** Every named column but the target, the ignored ones and row labels. */
    int[] features(int target, List<String> ignored, Consumer<String> notes) {
        Set<Integer> skipped = new HashSet<>(Set.of(target));
        ignored.forEach(name -> skipped.add(find(name, "--ignore")));
        if (names.get(0).isEmpty() && skipped.add(0)) {
            notes.accept("note: the first column has no name, so it is taken for row labels and left out");
        }
        for (int column = 0; column < names.size(); column++) {
            if (SAVED_INDEX.matcher(names.get(column)).matches() && skipped.add(column)) {
                notes.accept("note: the column " + quote(names.get(column)) + " is taken for row labels and left out");
            }
        }
        int[] features = columns()
                .filter(column ->
                        !skipped.contains(column) && !names.get(column).isEmpty())
                .toArray();
        if (features.length == 0) {
            throw new InputException(file + " has no feature columns beside the target " + quote(names.get(target)));
        }
        Set<String> seen = new HashSet<>();
        for (int column : features) {
            if (!seen.add(names.get(column))) {
                throw new InputException(file + " has two columns named " + quote(names.get(column)) + "; rename one");
            }
        }
        return features;
    }

    /** Columns with no name, but for the first, which may hold row labels. */
    int[] unnamed() {
        return columns().skip(1).filter(column -> names.get(column).isEmpty()).toArray();
    }

    private IntStream columns() {
        return IntStream.range(0, names.size());
    }

    /** A header that names too few columns passes for a title, and a row of data takes its place. */
    private String likelyCause() {
        if (names.size() == 1) {
            return "; separate the columns by commas, semicolons, tabs or bars";
        }
        return names.stream().skip(1).allMatch(DecimalMark::isNumber)
                ? "; a row above the numbers must name every column (in R, save with write.csv)"
                : "";
    }
}
