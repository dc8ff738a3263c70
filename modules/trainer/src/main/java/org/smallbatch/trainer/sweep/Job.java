package org.smallbatch.trainer.sweep;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.smallbatch.trainer.plan.Materials;
import org.smallbatch.trainer.plan.PlannedTrial;
import org.smallbatch.trainer.settings.Settings;

/** A trial that is still to run, and what it takes. */
public record Job(PlannedTrial trial, Demand demand) {
    /** The repeats of a candidate share one demand. Not thread-safe. */
    static Function<PlannedTrial, Job> maker(Materials materials) {
        Map<Settings, Demand> demands = new HashMap<>();
        return trial -> new Job(
                trial,
                demands.computeIfAbsent(trial.settings(), settings -> Demand.of(settings, materials.shape(settings))));
    }
}
