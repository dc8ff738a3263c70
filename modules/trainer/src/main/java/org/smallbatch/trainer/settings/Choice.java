package org.smallbatch.trainer.settings;

import java.nio.file.Path;
import java.util.Optional;

/** A setting with one of its values. An empty value is the user's {@code none}. */
public record Choice<T>(Setting<T> setting, Optional<T> value) {

    /** The same for equal values, however they were typed. */
    public String text() {
        return value.map(setting::format).orElse(Setting.NONE);
    }

    /** The file that it names, if any. */
    public Optional<Path> file() {
        Object named = value.orElse(null);
        return named instanceof Embeddings.FromFile vectors
                ? Optional.of(vectors.file())
                : value.filter(Path.class::isInstance).map(Path.class::cast);
    }

    @Override
    public String toString() {
        return setting.name() + "=" + text();
    }
}
