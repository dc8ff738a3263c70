package org.smallbatch.report.analysis;

import org.smallbatch.base.Phrases;
import org.smallbatch.trainer.result.Splits;

/** The three parts of a repeat's data. */
public enum DataSplit {
    TRAIN,
    DEV,
    TEST;

    public Splits.Size of(Splits.Sizes sizes) {
        return switch (this) {
            case TRAIN -> sizes.train();
            case DEV -> sizes.dev();
            case TEST -> sizes.test();
        };
    }

    public String label() {
        return Phrases.name(this);
    }
}
