package org.smallbatch.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.smallbatch.report.Sweep.batch;
import static org.smallbatch.report.Sweep.done;
import static org.smallbatch.report.Sweep.setting;

import org.junit.jupiter.api.Test;
import org.smallbatch.trainer.plan.PlannedTrial;
import org.smallbatch.trainer.result.Outcome;

class FairnessTest {
    private static final Sweep TUNED = Sweep.of("batch_size=1,10", "tune.learning_rate=0.01,0.1,1", "repeats=2");

    /** Dev prefers the given rate, and test prefers any other. */
    private static Outcome.Done preferring(String rate, PlannedTrial trial, double train, long bestStep, long steps) {
        boolean best = setting(trial, "learning_rate").equals(rate);
        return done(train, best ? 90 : 80, best ? 70 : 95, bestStep, steps);
    }

    @Test
    void aTunedAndConvergedSweepAtEqualStepsGetsNoWarning() {
        Report report = TUNED.report(trial -> preferring("0.1", trial, 99, 200, 400));

        assertThat(report.fairness()).isEmpty();
        assertThat(report.text()).contains("best learning rate", "70.00").doesNotContain("95.00");
    }

    @Test
    void unequalSteps() {
        assertThat(TUNED.report(trial -> preferring("0.1", trial, 99, 100, 4000 / batch(trial)))
                        .fairness())
                .singleElement()
                .asString()
                .contains("unequal steps", "4,000 at batch size 1 against 400 at batch size 10");
    }

    @Test
    void aRateThatWasNotTuned() {
        assertThat(Sweep.of("batch_size=1,10").report(trial -> done(90)).fairness())
                .singleElement()
                .asString()
                .contains("not tuned", "shared by all");
        assertThat(Sweep.of("batch_size=1,10", "lr_scaling=linear")
                        .report(trial -> done(90))
                        .fairness())
                .singleElement()
                .asString()
                .contains("scaled with the batch size");
        assertThat(Sweep.of("dropout=0,0.5").report(trial -> done(90)).fairness())
                .isEmpty();
    }

    @Test
    void aWinnerAtTheEdgeOfItsRange() {
        Report report = TUNED.report(
                trial -> preferring(batch(trial) == 10 && trial.repeat() == 0 ? "1" : "0.1", trial, 99, 200, 400));

        assertThat(report.fairness())
                .singleElement()
                .asString()
                .contains("edge")
                .endsWith(": batch size 10.");
        assertThat(report.text()).contains("1 ×1, 0.1 ×1 (1 at the edge)");
    }

    @Test
    void zeroIsNoEdgeSinceNothingLiesBeyondIt() {
        Report report = Sweep.of("tune.dropout=0,0.2,0.5")
                .report(trial -> done(setting(trial, "dropout").equals("0") ? 90 : 80));

        assertThat(report.fairness()).isEmpty();
    }

    @Test
    void aCellStillImproving() {
        assertThat(Sweep.of("batch_size=1,10", "tune.learning_rate=0.01,0.1,1", "epochs=4")
                        .report(trial -> preferring("0.1", trial, batch(trial) == 10 ? 98 : 99, 200, 400))
                        .fairness())
                .singleElement()
                .asString()
                .startsWith("Still improving")
                .endsWith(": batch size 10.");
    }

    @Test
    void aCellThatFittedTrainPoorly() {
        assertThat(TUNED.report(trial -> preferring("0.1", trial, batch(trial) == 10 ? 85 : 99, 200, 400))
                        .fairness())
                .singleElement()
                .asString()
                .contains("Fitted train much less well", "batch size 10 (85.00 against 99.00)");
    }
}
