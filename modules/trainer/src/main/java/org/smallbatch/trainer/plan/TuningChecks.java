package org.smallbatch.trainer.plan;

import static org.smallbatch.trainer.settings.KnownSettings.FOLDS;
import static org.smallbatch.trainer.settings.KnownSettings.SEED;

import java.util.List;
import org.smallbatch.base.InputException;
import org.smallbatch.trainer.experiment.Mention;
import org.smallbatch.trainer.settings.Settings;

/** Refuses tuning that would pick the easiest dev set or the luckiest draw, and report it as the best setting. */
final class TuningChecks {
    private TuningChecks() {}

    static void refuseLuck(List<Mention> tuned) {
        for (Mention mention : tuned) {
            if (mention.setting().equals(SEED) || mention.setting().equals(FOLDS)) {
                throw new InputException(mention.origin() + mention.setting()
                        + " cannot be tuned: the best on dev would only be the luckiest draw; give it one value, and"
                        + " set repeats to average over draws");
            }
        }
    }

    /** Looks at the data and not at names, since max_length, say, changes what a tagger is asked but not a classifier. */
    static void requireOneDev(List<Mention> tuned, List<Candidate> candidates, DataCache cache) {
        Settings first = candidates.get(0).settings();
        for (Candidate candidate : candidates) {
            Settings other = candidate.settings();
            if (cache.sameHeldOut(first, other)) {
                continue;
            }
            List<Mention> differing = tuned.stream()
                    .filter(mention -> !first.find(mention.setting()).equals(other.find(mention.setting())))
                    .toList();
            Mention cause = differing.stream()
                    .filter(mention -> DataCache.READING.contains(mention.setting()))
                    .findFirst()
                    .orElse(differing.get(0));
            throw new InputException(cause.origin() + cause.setting()
                    + " cannot be tuned here: its values change the dev or test data, so their scores cannot be"
                    + " compared; give it one value, or sweep it instead");
        }
    }
}
