package org.smallbatch.trainer.result;

import static org.smallbatch.trainer.settings.KnownSettings.EMBEDDINGS;
import static org.smallbatch.trainer.settings.KnownSettings.FOLDS;
import static org.smallbatch.trainer.settings.KnownSettings.LABEL_CORRUPTION;
import static org.smallbatch.trainer.settings.KnownSettings.METRIC;
import static org.smallbatch.trainer.settings.KnownSettings.MIN_COUNT;
import static org.smallbatch.trainer.settings.KnownSettings.SEED;
import static org.smallbatch.trainer.settings.KnownSettings.TRAIN_FRACTION;

import java.util.List;
import java.util.stream.Stream;
import org.smallbatch.trainer.plan.DataCache;
import org.smallbatch.trainer.settings.Setting;

/**
 * A simple model's scores on one repeat's splits, by the trials' metric.
 *
 * @param name such as "majority class"
 */
public record Baseline(String name, double dev, double test) {
    /** The settings that a baseline's scores depend on. */
    public static final List<Setting<?>> SETTINGS = Stream.concat(
                    DataCache.READING.stream(),
                    Stream.of(MIN_COUNT, FOLDS, TRAIN_FRACTION, LABEL_CORRUPTION, EMBEDDINGS, METRIC, SEED))
            .toList();
}
