package org.smallbatch.trainer.settings;

/** How the rate falls over the budget, after any warm-up. */
public enum ScheduleShape {
    CONSTANT,
    LINEAR,
    COSINE
}
