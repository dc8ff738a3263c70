package org.smallbatch.data;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Optional;

/** Where a corpus comes from. */
public sealed interface Source {

    record Named(Benchmark benchmark) implements Source {}

    /**
     * The user's own files.
     *
     * @param task absent: the one that the train file clearly poses
     * @param format absent: by each file's extension or, failing that, its first lines
     * @param textColumn a column's name in any letter case, or its number counted from 1; absent: the usual names
     * @param groupColumn in the train file: rows with one value in it stay in one split
     */
    record OwnFiles(
            Path train,
            Optional<Path> dev,
            Optional<Path> test,
            Optional<Task> task,
            Optional<Format> format,
            Charset encoding,
            Optional<String> textColumn,
            Optional<String> labelColumn,
            Optional<String> groupColumn)
            implements Source {}
}
