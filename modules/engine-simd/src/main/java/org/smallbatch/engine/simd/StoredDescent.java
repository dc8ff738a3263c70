package org.smallbatch.engine.simd;

import java.util.List;

/** Moves all {@link Weights} with a stored gradient in one job, in which a core takes the part of each that it made. */
final class StoredDescent implements Crew.Job {
    /** An optimizer takes about as long over a weight as so many multiply-adds. */
    private static final int UPDATE_WORK = 16;

    private final Crew crew;
    private final Weights[] tensors;
    private final Descent descent;

    StoredDescent(Crew crew, List<Weights> tensors, Descent descent) {
        this.crew = crew;
        this.tensors = tensors.toArray(Weights[]::new);
        this.descent = descent;
    }

    void descend() {
        long count = 0;
        for (Weights weights : tensors) {
            count += weights.isStored() ? (long) weights.value.rows * weights.value.width : 0;
        }
        crew.run(this, UPDATE_WORK * count);
    }

    @Override
    public void run(Hand hand, double from, double to) {
        for (Weights weights : tensors) {
            if (weights.isStored()) {
                weights.descendStored(descent, from, to);
            }
        }
    }
}
