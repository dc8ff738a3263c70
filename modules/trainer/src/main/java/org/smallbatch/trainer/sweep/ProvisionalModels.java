package org.smallbatch.trainer.sweep;

import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.smallbatch.base.AtomicFile;
import org.smallbatch.trainer.plan.PlannedTrial;
import org.smallbatch.trainer.plan.TrialId;
import org.smallbatch.trainer.storage.RunFolder;
import org.smallbatch.trainer.storage.TrialFolder;

/**
 * The models of rates that have not won yet. Each is written as its trial ends, so that the winner need not be trained
 * again, and goes once it is beaten. A mark tells them from the models that an earlier run owed, which stay.
 */
record ProvisionalModels(RunFolder folder, Contests contests) {
    /** For the holder of the trial's lock, before training. */
    static void mark(PlannedTrial trial, TrialFolder stored) {
        if (trial.keepsModel() && !trial.owesModel() && !Files.exists(stored.model())) {
            AtomicFile.write(markOf(stored), "");
        }
    }

    private static Path markOf(TrialFolder stored) {
        return stored.path().resolve("provisional");
    }

    /** Keeps for good the models that these trials owe, and drops those that are beaten in these contests. */
    void tidy(Collection<PlannedTrial> asked, List<Contest> some) {
        try {
            asked.stream()
                    .filter(PlannedTrial::owesModel)
                    .forEach(trial -> AtomicFile.delete(markOf(folder.trial(trial.id()))));
            for (Contest contest : some) {
                contest.ended().forEach(pick -> dropIfBeaten(pick.trial().id()));
            }
        } catch (UncheckedIOException onlySpaceIsLost) {
            // The next run tries again.
        }
    }

    /** One that is locked is still being stored, and whoever stores it tidies up after. */
    private void dropIfBeaten(TrialId id) {
        TrialFolder stored = folder.trial(id);
        if (!Files.exists(markOf(stored))
                || contests.planned(id).owesModel()
                || contests.of(id).stream().anyMatch(contest -> contest.leader().equals(Optional.of(id)))) {
            return;
        }
        stored.tryLock().ifPresent(lock -> {
            try (lock) {
                AtomicFile.delete(stored.model());
                AtomicFile.delete(markOf(stored));
            }
        });
    }
}
