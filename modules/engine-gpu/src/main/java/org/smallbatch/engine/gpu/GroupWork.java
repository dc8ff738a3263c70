package org.smallbatch.engine.gpu;

import org.smallbatch.data.Examples;

/** One work-group's part in a call. It is recorded piece by piece, only as far ahead as the next launch needs. */
final class GroupWork {
    /** Tiny networks would otherwise fill the host's memory with one launch's steps. */
    private static final int LAUNCH_WORDS = 1 << 15;

    /** Records a step, or a whole evaluation. */
    @FunctionalInterface
    interface Recorder {
        void record(Tape tape, int piece);
    }

    private final GpuSlot slot;
    private final Examples examples;
    private final int pieces;
    private final Recorder recorder;
    private final Tape tape = new Tape();
    private final WordBuffer launch = new WordBuffer();
    private int recorded;

    GroupWork(GpuSlot slot, Examples examples, int pieces, Recorder recorder) {
        this.slot = slot;
        this.examples = examples;
        this.pieces = pieces;
        this.recorder = recorder;
    }

    GpuSlot slot() {
        return slot;
    }

    Examples examples() {
        return examples;
    }

    boolean isDone() {
        return recorded == pieces && tape.isEmpty();
    }

    /** Its instructions for the next launch, of about this cost. They are valid until the next call. */
    WordBuffer next(long budget) {
        launch.clear();
        long left = budget;
        while (left > 0 && launch.size() < LAUNCH_WORDS && !isDone()) {
            if (tape.isEmpty()) {
                recorder.record(tape, recorded++);
            }
            left = tape.moveTo(launch, left);
        }
        return launch;
    }
}
