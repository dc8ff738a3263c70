package org.smallbatch.trainer.settings;

import java.util.List;
import org.smallbatch.data.Examples;
import org.smallbatch.data.Task;
import org.smallbatch.data.score.Metrics;

/** How a trial is scored. All but perplexity are percentages. */
public enum Metric {
    ACCURACY,
    MACRO_F1,
    PERPLEXITY,
    F1;

    boolean suits(Task task, boolean hasSpans) {
        return switch (this) {
            case ACCURACY, MACRO_F1 -> task != Task.LANGUAGE_MODELLING && !hasSpans;
            case PERPLEXITY -> task == Task.LANGUAGE_MODELLING;
            case F1 -> hasSpans;
        };
    }

    public boolean lowerIsBetter() {
        return this == PERPLEXITY;
    }

    /** Whether {@code score} is strictly better than {@code other}. */
    public boolean beats(double score, double other) {
        return lowerIsBetter() ? score < other : score > other;
    }

    public boolean reaches(double score, double target) {
        return !beats(target, score);
    }

    /** The mean loss is the mean negative log probability of a label. */
    public double score(List<String> labels, Examples gold, int[] predicted, double meanLoss) {
        return switch (this) {
            case ACCURACY -> Metrics.accuracy(gold.labels(), predicted);
            case MACRO_F1 -> Metrics.macroF1(gold.labels(), predicted, labels.size());
            case F1 -> Metrics.spanF1(gold, predicted, labels);
            case PERPLEXITY -> StrictMath.exp(meanLoss);
        };
    }
}
