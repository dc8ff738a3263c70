package org.smallbatch.trainer.plan;

import static org.smallbatch.trainer.settings.KnownSettings.DIAGNOSTICS;
import static org.smallbatch.trainer.settings.KnownSettings.KEEP_CHECKPOINTS;
import static org.smallbatch.trainer.settings.KnownSettings.KEEP_MODELS;

import com.google.common.collect.Comparators;
import org.smallbatch.trainer.settings.Settings;

/**
 * One network to train.
 *
 * @param label the settings that set it apart in its plan, for messages
 * @param owesModel whether it is incomplete without its model. A rate that has not won yet writes one, but does not owe it
 */
public record PlannedTrial(TrialId id, int repeat, Settings settings, String label, boolean owesModel) {

    public boolean keepsModel() {
        return settings.get(KEEP_MODELS).keeps(repeat);
    }

    /** This trial, now that its cell has chosen it. */
    public PlannedTrial chosen() {
        return new PlannedTrial(id, repeat, settings, label, keepsModel());
    }

    /** Its label and repeat. */
    public String description() {
        return (label + " repeat " + repeat).strip();
    }

    /** This trial, writing also the outputs that an equal trial of another cell asks for. */
    PlannedTrial alsoServing(PlannedTrial equal) {
        Settings other = equal.settings;
        Settings both = settings.with(
                KEEP_MODELS.is(Comparators.max(settings.get(KEEP_MODELS), other.get(KEEP_MODELS))),
                KEEP_CHECKPOINTS.is(settings.get(KEEP_CHECKPOINTS) || other.get(KEEP_CHECKPOINTS)),
                DIAGNOSTICS.is(settings.get(DIAGNOSTICS) || other.get(DIAGNOSTICS)));
        return new PlannedTrial(id, repeat, both, label, owesModel || equal.owesModel);
    }
}
