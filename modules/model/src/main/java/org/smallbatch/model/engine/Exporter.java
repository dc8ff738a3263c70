package org.smallbatch.model.engine;

import java.nio.file.Path;
import java.util.List;
import org.smallbatch.model.Parameters;

/**
 * Writes a trained network in another library's format. Found with {@link java.util.ServiceLoader}: like an
 * {@link Engine}, it must construct without touching its native libraries.
 */
public interface Exporter {

    /** The value of {@code export --format}. */
    String format();

    /** Whether this exporter wrote the file. Starts nothing. */
    boolean wrote(Path file);

    /**
     * Creates or replaces {@code out}.
     *
     * @param vocabulary the word of each token id
     * @param labels the name of each output
     * @throws java.io.UncheckedIOException if the file cannot be written
     * @throws EngineUnavailableException if the library cannot run on this machine
     */
    void write(Parameters parameters, List<String> vocabulary, List<String> labels, Path out);
}
