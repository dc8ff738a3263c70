package org.smallbatch.trainer.result;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.Locale;
import java.util.Optional;

/** How a trial ended. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "status")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Outcome.Done.class, name = "done"),
    @JsonSubTypes.Type(value = Outcome.Diverged.class, name = "diverged"),
    @JsonSubTypes.Type(value = Outcome.Failed.class, name = "failed")
})
public sealed interface Outcome {

    /** {@code done}, {@code diverged} or {@code failed}. */
    default String status() {
        return this instanceof Done ? "done" : this instanceof Diverged ? "diverged" : "failed";
    }

    /** Its scores or its cause, for a message. */
    String summary();

    /**
     * It trained to its end.
     *
     * @param train the score of the selected weights on the labels as trained on, as are dev and test on theirs
     * @param testLast the score of the final weights
     * @param testWithoutOverlap the score of the selected weights on the test sentences that do not occur in train; empty
     *     if that is all of them or none
     * @param selected the evaluation whose weights were selected
     */
    record Done(
            double train,
            double test,
            double testLast,
            Optional<Double> testWithoutOverlap,
            Evaluation selected,
            Effort effort,
            Optional<Diagnostics> diagnostics)
            implements Outcome {

        public double dev() {
            return selected.dev();
        }

        /** In all its steps: sentences, or tokens for a language model. */
        public long examples() {
            return Math.round(effort.epochs() * examplesPerEpoch());
        }

        long examplesPerEpoch() {
            return Math.round(selected.examples() / selected.epoch());
        }

        @Override
        public String summary() {
            return String.format(
                    Locale.ROOT, "dev %.2f, test %.2f, %.1f s of steps", dev(), test, effort.trainSeconds());
        }

        /** Whether the two are the same training, whatever time it took. */
        public boolean scoresAs(Done other) {
            return test == other.test && testLast == other.testLast && selected.devLoss() == other.selected.devLoss();
        }

        /** With what the same training measured when it ran again. Its time is kept. */
        public Done completedBy(Done again) {
            return new Done(
                    train,
                    test,
                    testLast,
                    again.testWithoutOverlap,
                    selected,
                    effort,
                    again.diagnostics.or(this::diagnostics));
        }
    }

    /** The loss blew up. This is a finding, and is not tried again. */
    record Diverged(String cause, Effort effort) implements Outcome {
        @Override
        public String summary() {
            return status() + ": " + cause;
        }
    }

    /** The machine or the program was at fault. The next run tries again. */
    record Failed(String cause) implements Outcome {
        @Override
        public String summary() {
            return status() + ": " + cause;
        }
    }

    /** How far training went. The seconds count SGD steps only. */
    record Effort(long steps, double epochs, double trainSeconds) {}

    /**
     * Measured at the selected weights.
     *
     * @param noiseScale the trace of the per-example gradient covariance over the squared mean gradient; NaN if that is 0
     * @param sharpness the top eigenvalue of the Hessian of the training loss
     */
    record Diagnostics(double noiseScale, double sharpness) {}
}
