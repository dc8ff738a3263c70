package org.smallbatch.trainer.job;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.smallbatch.trainer.plan.DataCache;
import org.smallbatch.trainer.plan.PlannedTrial;
import org.smallbatch.trainer.settings.Settings;

/** A trial that is still to run, and what it takes. */
public record Job(PlannedTrial trial, Requirements requirements) {
    /** The repeats of a candidate share one demand. Not thread-safe. */
    public static Function<PlannedTrial, Job> maker(DataCache cache) {
        Map<Settings, Requirements> known = new HashMap<>();
        return trial -> new Job(
                trial,
                known.computeIfAbsent(trial.settings(), settings -> Requirements.of(settings, cache.shape(settings))));
    }
}
