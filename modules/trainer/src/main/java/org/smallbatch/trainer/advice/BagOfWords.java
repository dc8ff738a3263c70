package org.smallbatch.trainer.advice;

import com.google.common.primitives.Doubles;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.smallbatch.base.Draws;
import org.smallbatch.data.Examples;

/** Softmax regression on a text's words, each counted as 1 over the root of its length, trained by AdaGrad. */
final class BagOfWords {
    private static final int MOST_EPOCHS = 10;

    /** It is a baseline, and must not take long. Past these, there are fewer epochs and words share weights. */
    private static final double MOST_OPERATIONS = 2e8;

    private static final int MOST_WEIGHTS = 1 << 23;
    private static final double RATE = 0.3;
    private static final double FIRST_SQUARE = 0.01;

    private final Examples train;
    private final int classes;

    /** Row 0 is the bias, since token 0 is padding. */
    private final int rows;

    private final float[] weights; // [rows, classes]
    private final float[] squares;

    BagOfWords(Examples train, int vocabulary, int classes) {
        this.train = train;
        this.classes = classes;
        this.rows = Math.max(2, Math.min(vocabulary, MOST_WEIGHTS / classes));
        this.weights = new float[rows * classes];
        this.squares = new float[weights.length];
    }

    int epochs() {
        return (int) Math.max(
                1, Math.min(MOST_EPOCHS, MOST_OPERATIONS / classes / (train.tokens().length + train.sentences())));
    }

    void train(int epoch) {
        int[] order = new int[train.sentences()];
        new Draws(epoch).permute(order);
        for (int sentence : order) {
            double[] errors = scores(train, sentence);
            double largest = Doubles.max(errors);
            Arrays.setAll(errors, label -> StrictMath.exp(errors[label] - largest));
            double sum = Arrays.stream(errors).sum();
            Arrays.setAll(errors, label -> errors[label] / sum - (label == train.labels()[sentence] ? 1 : 0));
            forEachFeature(train, sentence, (at, value) -> {
                for (int label = 0; label < classes; label++) {
                    double gradient = errors[label] * value;
                    squares[at + label] += (float) (gradient * gradient);
                    weights[at + label] -= (float) (RATE * gradient / Math.sqrt(FIRST_SQUARE + squares[at + label]));
                }
            });
        }
    }

    int[] predict(Examples examples) {
        return IntStream.range(0, examples.sentences())
                .mapToObj(sentence -> scores(examples, sentence))
                .mapToInt(scores -> Doubles.indexOf(scores, Doubles.max(scores)))
                .toArray();
    }

    private double[] scores(Examples examples, int sentence) {
        double[] scores = new double[classes];
        forEachFeature(examples, sentence, (at, value) -> {
            for (int label = 0; label < classes; label++) {
                scores[label] += value * weights[at + label];
            }
        });
        return scores;
    }

    @FunctionalInterface
    private interface Feature {
        void accept(int firstWeight, double value);
    }

    private void forEachFeature(Examples examples, int sentence, Feature feature) {
        feature.accept(0, 1);
        double value = 1 / Math.sqrt(examples.length(sentence));
        for (int at = examples.offsets()[sentence]; at < examples.offsets()[sentence + 1]; at++) {
            feature.accept((1 + examples.tokens()[at] % (rows - 1)) * classes, value);
        }
    }
}
