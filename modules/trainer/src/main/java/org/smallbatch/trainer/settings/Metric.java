package org.smallbatch.trainer.settings;

/** How a trial is scored. All but perplexity are percentages. */
public enum Metric {
    ACCURACY(Model.CNN),
    MACRO_F1(Model.CNN),
    PERPLEXITY(Model.LSTM),
    F1(Model.BILSTM);

    private final Model model;

    Metric(Model model) {
        this.model = model;
    }

    Model model() {
        return model;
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
}
