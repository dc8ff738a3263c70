package org.smallbatch.trainer.folder;

import static org.smallbatch.trainer.settings.Declared.EMBEDDINGS;
import static org.smallbatch.trainer.settings.Declared.FOLDS;
import static org.smallbatch.trainer.settings.Declared.LABEL_CORRUPTION;
import static org.smallbatch.trainer.settings.Declared.METRIC;
import static org.smallbatch.trainer.settings.Declared.MIN_COUNT;
import static org.smallbatch.trainer.settings.Declared.SEED;
import static org.smallbatch.trainer.settings.Declared.TRAIN_FRACTION;

import java.util.List;
import java.util.stream.Stream;
import org.smallbatch.trainer.plan.Materials;
import org.smallbatch.trainer.settings.Setting;

/**
 * A simple model's scores on one repeat's splits, by the trials' metric.
 *
 * @param name such as "majority class"
 */
public record Baseline(String name, double dev, double test) {
    /** The settings that a baseline's scores depend on. */
    public static final List<Setting<?>> SETTINGS = Stream.concat(
                    Materials.READING.stream(),
                    Stream.of(MIN_COUNT, FOLDS, TRAIN_FRACTION, LABEL_CORRUPTION, EMBEDDINGS, METRIC, SEED))
            .toList();
}
