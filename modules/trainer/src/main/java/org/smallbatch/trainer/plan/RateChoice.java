package org.smallbatch.trainer.plan;

/** How a cell comes by its learning rate. */
public enum RateChoice {
    /** It has one rate, named or the default, though {@code lr_scaling} may scale it. */
    SHARED,
    /** Dev chooses among rates that the experiment lists or samples. */
    LISTED,
    /** Dev chooses on a {@link Ladder}. */
    SEARCHED
}
