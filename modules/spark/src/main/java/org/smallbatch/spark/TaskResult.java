package org.smallbatch.spark;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.smallbatch.model.Network;
import org.smallbatch.model.Parameters;
import org.smallbatch.trainer.result.Evaluation;
import org.smallbatch.trainer.result.Outcome;
import org.smallbatch.trainer.storage.Json;
import org.smallbatch.trainer.trial.Ending;
import org.smallbatch.trainer.trial.History;
import org.smallbatch.trainer.trial.Snapshot;

/** A trial's state between machines: weights as they are, and the rest in the run folder's own JSON. */
sealed interface TaskResult extends Serializable {

    record Paused(Text<History> history, Map<String, float[]> arrays) implements TaskResult {
        static Paused of(Snapshot snapshot) {
            return new Paused(Text.of(snapshot.history(), History.class), snapshot.arrays());
        }

        Snapshot open(Network network) {
            return Snapshot.of(history.value(), network, arrays).orElseThrow();
        }
    }

    record Ended(
            Text<Outcome> outcome,
            Text<Evaluation[]> curve,
            float @Nullable [] model,
            @Nullable Paused last) implements TaskResult {

        /** Weights that would not be stored stay behind. */
        static Ended of(Ending ending, boolean keepsModel, boolean keepsCheckpoint) {
            return new Ended(
                    Text.of(ending.outcome(), Outcome.class),
                    Text.of(ending.curve().toArray(Evaluation[]::new), Evaluation[].class),
                    keepsModel ? ending.model().map(Parameters::values).orElse(null) : null,
                    keepsCheckpoint ? ending.last().map(Paused::of).orElse(null) : null);
        }

        Ending open(Network network) {
            return new Ending(
                    outcome.value(),
                    List.of(curve.value()),
                    Optional.ofNullable(model).map(values -> new Parameters(network, values)),
                    Optional.ofNullable(last).map(paused -> paused.open(network)));
        }
    }

    /** A value as JSON, which gives every double back bit for bit. */
    record Text<T>(String json, Class<T> type) implements Serializable {
        static <T> Text<T> of(T value, Class<T> type) {
            return new Text<>(Json.text(value), type);
        }

        T value() {
            try {
                return Json.MAPPER.readValue(json, type);
            } catch (JsonProcessingException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
