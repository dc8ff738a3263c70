package org.smallbatch.trainer.settings;

import java.util.Arrays;
import java.util.List;
import org.smallbatch.data.Task;

/** The values of the {@code model} setting. */
public enum Architecture {
    CNN(Task.CLASSIFICATION),
    LSTM(Task.LANGUAGE_MODELLING),
    BILSTM(Task.TAGGING, Task.CLASSIFICATION),
    TRANSFORMER(Task.LANGUAGE_MODELLING, Task.CLASSIFICATION, Task.TAGGING),
    /** The one in {@code network_file}. */
    OWN(Task.CLASSIFICATION, Task.TAGGING);

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<Task> tasks;

    /** @param tasks that it can learn, its usual one first */
    Architecture(Task... tasks) {
        this.tasks = List.of(tasks);
    }

    public Task usualTask() {
        return tasks.get(0);
    }

    /** Those that can learn it. The first is its default. */
    static List<Architecture> forTask(Task task) {
        return Arrays.stream(values())
                .filter(model -> model.tasks.contains(task))
                .toList();
    }
}
