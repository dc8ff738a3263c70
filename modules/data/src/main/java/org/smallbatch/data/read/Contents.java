package org.smallbatch.data.read;

import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.smallbatch.base.InputException;
import org.smallbatch.base.Phrases;
import org.smallbatch.data.Task;
import org.smallbatch.data.text.TextLines;

/**
 * What a file or folder was found to hold.
 *
 * @param choices the format and the columns, for the user to check
 * @param examples reads them all
 */
public record Contents(String name, Task task, String choices, Consumer<Sink> examples) {
    static Contents ofLines(
            String name, Task task, String choices, Supplier<TextLines> opener, BiConsumer<TextLines, Sink> reader) {
        return new Contents(name, task, choices, sink -> {
            try (TextLines lines = opener.get()) {
                sink.from(lines.origin());
                reader.accept(lines, sink);
            }
        });
    }

    public static InputException none(String name) {
        return new InputException(name + " holds no examples: it is empty, or has only a header");
    }

    Contents require(Task wanted) {
        if (task != wanted) {
            throw new InputException(
                    name + " is read as " + task.examples() + " (" + choices + "), which is another task than "
                            + Phrases.name(wanted) + "; check `task`, `format` and the columns");
        }
        return this;
    }
}
