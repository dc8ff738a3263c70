package org.smallbatch.data;

import org.smallbatch.base.Phrases;

/** How a file holds its examples. The format decides the task. */
public enum Format {
    CSV(Task.CLASSIFICATION),
    TSV(Task.CLASSIFICATION),
    JSONL(Task.CLASSIFICATION),
    LABEL_FIRST(Task.CLASSIFICATION),
    TREES(Task.CLASSIFICATION),
    CONLL(Task.TAGGING),
    TEXT(Task.LANGUAGE_MODELLING);

    private final Task task;

    Format(Task task) {
        this.task = task;
    }

    public Task task() {
        return task;
    }

    /** As the {@code format} setting spells it. */
    public String spelling() {
        return Phrases.name(this).replace('_', '-');
    }
}
