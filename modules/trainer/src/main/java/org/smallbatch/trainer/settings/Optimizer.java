package org.smallbatch.trainer.settings;

/** The values of the {@code optimizer} setting. */
public enum Optimizer {
    SGD,
    NESTEROV,
    ADAM,
    ADAMW,
    ADADELTA
}
