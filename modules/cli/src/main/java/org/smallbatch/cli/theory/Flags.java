package org.smallbatch.cli.theory;

import java.util.Comparator;
import java.util.List;
import org.smallbatch.base.InputException;
import org.smallbatch.studies.LogRange;
import org.smallbatch.studies.Notation;

/** Checks of flag values. Each returns what it was given, or refuses it in a line that names the flag and its range. */
final class Flags {
    /** Far beyond any useful setting, and far from overflow. */
    private static final double SMALLEST = 1e-9;

    private static final double LARGEST = 1e9;

    /** A chart has no more colours. */
    private static final int MOST_VALUES = 8;

    private Flags() {}

    static int between(String flag, int value, int low, int high) {
        return (int) between(flag, (double) value, low, high);
    }

    static double between(String flag, double value, double low, double high) {
        if (!(value >= low && value <= high)) {
            throw new InputException(flag + " must be from " + Notation.brief(low) + " to " + Notation.brief(high)
                    + ", not " + exactly(value));
        }
        return value;
    }

    static double positive(String flag, double value) {
        return between(flag, value, SMALLEST, LARGEST);
    }

    static double nonNegative(String flag, double value) {
        return between(flag, value, 0, LARGEST);
    }

    /** The flags {@code NAME-min} and {@code NAME-max}. */
    static LogRange span(String name, double low, double high) {
        positive(name + "-min", low);
        positive(name + "-max", high);
        if (low >= high) {
            throw new InputException(name + "-min must be below " + name + "-max");
        }
        return new LogRange(low, high);
    }

    /** Without repeats, smallest first. */
    static List<Integer> ascending(String flag, List<Integer> values, int low, int high) {
        values.forEach(value -> between(flag, value, low, high));
        return few(flag, values.stream().distinct().sorted().toList());
    }

    /** Positive and without repeats, largest first. */
    static List<Double> descending(String flag, List<Double> values) {
        values.forEach(value -> positive(flag, value));
        return few(
                flag,
                values.stream().distinct().sorted(Comparator.reverseOrder()).toList());
    }

    /** Flags that are each in range can still ask for hours together. */
    static void limitWork(String product, double amount, double limit) {
        if (amount > limit) {
            throw new InputException(
                    product + " is " + Notation.brief(amount) + ", above the limit of " + Notation.brief(limit));
        }
    }

    private static <T> List<T> few(String flag, List<T> values) {
        if (values.isEmpty() || values.size() > MOST_VALUES) {
            throw new InputException(flag + " takes from 1 to " + MOST_VALUES + " values, not " + values.size());
        }
        return values;
    }

    /** Rounded, a value just past a limit would look like the limit. */
    private static String exactly(double value) {
        String brief = Notation.brief(value);
        return Double.parseDouble(brief) == value ? brief : Double.toString(value);
    }
}
