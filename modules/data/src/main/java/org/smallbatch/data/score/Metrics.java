package org.smallbatch.data.score;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.smallbatch.data.Examples;

/** Scores of predicted labels, in percent. */
public final class Metrics {
    private Metrics() {}

    public static double accuracy(int[] gold, int[] predicted) {
        long correct = IntStream.range(0, gold.length)
                .filter(i -> gold[i] == predicted[i])
                .count();
        return percent(correct, gold.length);
    }

    /** The mean F1 of the classes that occur in either array, as scikit-learn has it. */
    public static double macroF1(int[] gold, int[] predicted, int classes) {
        long[] correct = new long[classes];
        long[] goldOrPredicted = new long[classes];
        for (int i = 0; i < gold.length; i++) {
            goldOrPredicted[gold[i]]++;
            goldOrPredicted[predicted[i]]++;
            if (gold[i] == predicted[i]) {
                correct[gold[i]]++;
            }
        }
        return IntStream.range(0, classes)
                .filter(label -> goldOrPredicted[label] > 0)
                .mapToDouble(label -> percent(2 * correct[label], goldOrPredicted[label]))
                .average()
                .orElse(0);
    }

    /** F1 of exact spans; {@code predicted} has an index into {@code tags} for each token of {@code gold}. */
    public static double spanF1(Examples gold, int[] predicted, List<String> tags) {
        SpanScores scores = new SpanScores();
        for (int sentence = 0; sentence < gold.sentences(); sentence++) {
            int from = gold.offsets()[sentence];
            int to = gold.offsets()[sentence + 1];
            scores.add(named(gold.labels(), from, to, tags), named(predicted, from, to, tags));
        }
        return scores.total().f1();
    }

    public static List<String> named(int[] labels, int from, int to, List<String> tags) {
        return Arrays.stream(labels, from, to).mapToObj(tags::get).toList();
    }

    public static double percent(long part, long whole) {
        return whole == 0 ? 0 : 100.0 * part / whole;
    }
}
