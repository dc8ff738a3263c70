package org.smallbatch.trainer.sweep;

import static org.smallbatch.trainer.settings.KnownSettings.BATCH_SIZE;

import java.util.List;
import java.util.function.Consumer;
import org.smallbatch.base.InputException;
import org.smallbatch.trainer.experiment.Experiment;
import org.smallbatch.trainer.experiment.ExperimentFile;
import org.smallbatch.trainer.experiment.Mention;
import org.smallbatch.trainer.plan.Plan;
import org.smallbatch.trainer.settings.KnownSettings;
import org.smallbatch.trainer.settings.Setting;
import org.smallbatch.trainer.storage.RunFolder;

/** A shared rate would decide which batch size or optimizer wins. So where none is named, each cell's is searched. */
final class FairRate {
    private static final List<Setting<?>> NEED_THEIR_OWN_RATE = List.of(BATCH_SIZE, KnownSettings.OPTIMIZER);

    private FairRate() {}

    /** @param plan of the experiment as it stands */
    static Experiment applied(Experiment experiment, Plan plan, RunFolder folder, Consumer<String> notes) {
        if (!isUnfair(experiment, plan)) {
            return experiment;
        }
        if (sharesUnnamedRate(folder)) {
            notes.accept(folder.path() + " was begun by release 0.1.0, so it goes on at its shared rate;"
                    + " add tune.learning_rate=auto to search one for each cell");
            return experiment;
        }
        return experiment.with(new Mention.Searched(""));
    }

    private static boolean isUnfair(Experiment experiment, Plan plan) {
        return !experiment.namesRate()
                && NEED_THEIR_OWN_RATE.stream()
                        .anyMatch(setting -> experiment.mentions(setting) && varies(setting, plan));
    }

    private static boolean varies(Setting<?> setting, Plan plan) {
        return plan.cells().stream()
                        .flatMap(cell -> cell.candidates().stream())
                        .map(candidate -> candidate.settings().find(setting))
                        .distinct()
                        .count()
                > 1;
    }

    /** A search is spelled out in the stored experiment, so an unfair one there has come down from format 1. */
    private static boolean sharesUnnamedRate(RunFolder folder) {
        try {
            Experiment stored = ExperimentFile.read(folder.experimentFile());
            return folder.hasFormat(1) ? !stored.namesRate() : isUnfair(stored, folder.plan());
        } catch (InputException missingOrDamaged) {
            return folder.hasFormat(1);
        }
    }
}
