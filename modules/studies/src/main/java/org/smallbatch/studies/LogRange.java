package org.smallbatch.studies;

import static org.smallbatch.studies.Notation.brief;

import java.util.Arrays;
import java.util.stream.IntStream;

/** A range of positive values, which is sampled evenly in the logarithm. */
public record LogRange(double low, double high) {

    /** So many values from {@code low} to {@code high}, both included. */
    double[] values(int count) {
        return IntStream.range(0, count).mapToDouble(i -> at(i / (count - 1.0))).toArray();
    }

    /** The value this share of the way along. */
    double at(double share) {
        return Math.pow(low, 1 - share) * Math.pow(high, share);
    }

    /** At most {@code count} distinct whole steps from 1 to {@code last}, both included. */
    static int[] steps(int last, int count) {
        return Arrays.stream(new LogRange(1, last).values(count))
                .mapToInt(step -> (int) Math.round(step))
                .distinct()
                .toArray();
    }

    String inWords() {
        return brief(low) + " to " + brief(high);
    }
}
