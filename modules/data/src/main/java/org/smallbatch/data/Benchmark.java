package org.smallbatch.data;

import org.smallbatch.base.Phrases;

/** The datasets known by name. All but the generated {@code DEMO} are in the catalogue. */
public enum Benchmark {
    MR(Task.CLASSIFICATION),
    SUBJ(Task.CLASSIFICATION),
    SST2(Task.CLASSIFICATION),
    SST2_PHRASES(Task.CLASSIFICATION),
    PTB(Task.LANGUAGE_MODELLING),
    SHAKESPEARE(Task.LANGUAGE_MODELLING),
    CONLL2003(Task.TAGGING),
    DEMO(Task.CLASSIFICATION);

    private final Task task;

    Benchmark(Task task) {
        this.task = task;
    }

    public Task task() {
        return task;
    }

    /** As the {@code dataset} setting and the catalogue spell it. */
    public String spelling() {
        return Phrases.name(this).replace('_', '-');
    }
}
