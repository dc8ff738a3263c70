package org.smallbatch.report.analysis;

import org.smallbatch.base.Phrases;
import org.smallbatch.trainer.result.Outcome;

/** The diagnostics of a finished trial, at its selected weights. */
public enum Measure {
    WEIGHT_NORM,
    DISTANCE_FROM_INIT,
    NOISE_SCALE,
    SHARPNESS;

    /** NaN if it was not measured. */
    public double of(Outcome.Done done) {
        return switch (this) {
            case WEIGHT_NORM -> done.selected().weightNorm();
            case DISTANCE_FROM_INIT -> done.selected().distance();
            case NOISE_SCALE ->
                done.diagnostics().map(Outcome.Diagnostics::noiseScale).orElse(Double.NaN);
            case SHARPNESS ->
                done.diagnostics().map(Outcome.Diagnostics::sharpness).orElse(Double.NaN);
        };
    }

    /** Its name in CSV files. */
    public String column() {
        return Phrases.name(this);
    }

    /** Its name in prose. */
    public String label() {
        return switch (this) {
            case WEIGHT_NORM -> "weight norm";
            case DISTANCE_FROM_INIT -> "distance from initialisation";
            case NOISE_SCALE -> "gradient noise scale";
            case SHARPNESS -> "sharpness";
        };
    }
}
