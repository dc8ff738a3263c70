package org.smallbatch.data.read;

import java.util.List;
import org.smallbatch.data.text.Origin;

/** Takes a file's examples from its reader, each with the line on which it starts. */
public interface Sink {
    /** What to do about a file without labels. */
    String UNLABELLED_ADVICE =
            "A file with no labels, such as a GLUE test file, cannot be scored: give the dev file as test_file instead";

    /** The lines from here on are those of this file. */
    void from(Origin origin);

    default void count(long line, Oddity oddity) {}

    /** Names the group of the example that comes next. A reader names that of every example, or of none. */
    default void group(long line, String name) {}

    /** The examples from here on are of another document than those before. */
    default void nextDocument() {}

    void labelled(long line, String label, String text);

    void tagged(long line, List<String> words, List<String> tags);

    /** A sentence whose tokens each have a line. */
    default void tagged(List<Long> lines, List<String> words, List<String> tags) {
        tagged(lines.get(0), words, tags);
    }

    /** A line of running text or, unless it {@code endsLine}, a piece of a very long one. */
    void running(long line, String text, boolean endsLine);
}
