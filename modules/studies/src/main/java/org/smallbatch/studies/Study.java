package org.smallbatch.studies;

import java.util.Optional;

/** One question of the theory, with its settings. Creating one is cheap, and the work is done by {@link #run}. */
public interface Study {
    Section run();

    /** A line to show first, if the run takes more than a few seconds. */
    default Optional<String> notice() {
        return Optional.empty();
    }
}
