package org.smallbatch.trainer.result;

import static org.smallbatch.trainer.settings.KnownSettings.STOP_AT_DEV;
import static org.smallbatch.trainer.settings.KnownSettings.STOP_AT_TRAIN_LOSS;

import org.smallbatch.trainer.settings.Settings;

/**
 * What a trial took to reach its target: {@code stop_at_dev} if it has one, otherwise {@code stop_at_train_loss}.
 *
 * @param examples sentences, or tokens for a language model
 * @param seconds in steps only
 */
public record ToTarget(long steps, long examples, double seconds) {
    public static boolean isAskedBy(Settings settings) {
        return settings.find(STOP_AT_DEV).isPresent()
                || settings.find(STOP_AT_TRAIN_LOSS).isPresent();
    }
}
