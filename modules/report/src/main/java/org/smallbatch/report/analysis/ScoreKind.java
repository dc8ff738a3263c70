package org.smallbatch.report.analysis;

import org.smallbatch.base.Phrases;
import org.smallbatch.trainer.result.Outcome;

/** The four scores of a finished trial. */
public enum ScoreKind {
    TRAIN,
    DEV,
    TEST,
    /** Test, scored with the final weights and not the selected ones. */
    TEST_LAST;

    public double of(Outcome.Done done) {
        return switch (this) {
            case TRAIN -> done.train();
            case DEV -> done.dev();
            case TEST -> done.test();
            case TEST_LAST -> done.testLast();
        };
    }

    /** Its name in CSV files. */
    public String column() {
        return Phrases.name(this);
    }

    /** Its name in prose. */
    public String label() {
        return this == TEST_LAST ? "last test" : column();
    }
}
