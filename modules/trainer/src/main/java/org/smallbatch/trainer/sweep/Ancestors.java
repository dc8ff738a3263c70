package org.smallbatch.trainer.sweep;

import static org.smallbatch.trainer.settings.KnownSettings.EVAL_EVERY;
import static org.smallbatch.trainer.settings.KnownSettings.KEEP_CHECKPOINTS;
import static org.smallbatch.trainer.settings.KnownSettings.STEPS;

import java.nio.file.Files;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.smallbatch.trainer.plan.PlannedTrial;
import org.smallbatch.trainer.plan.TrialId;
import org.smallbatch.trainer.result.Outcome;
import org.smallbatch.trainer.result.TrialRecord;
import org.smallbatch.trainer.storage.RunFolder;

/** The checkpoints that trials with a smaller budget left, as they stood when the sweep began. */
final class Ancestors {
    private final RunFolder folder;
    private final Map<String, List<TrialId>> byLineage;
    private final Set<TrialId> planned;

    Ancestors(RunFolder folder, List<PlannedTrial> plan) {
        this.folder = folder;
        this.byLineage = folder.storedTrials().stream()
                .filter(id -> Files.exists(folder.lastCheckpoint(id)))
                .collect(Collectors.groupingBy(TrialId::lineage));
        this.planned = plan.stream().map(PlannedTrial::id).collect(Collectors.toSet());
    }

    /** The furthest first. */
    List<TrialId> of(PlannedTrial trial) {
        boolean ownEvaluations = trial.settings().find(STEPS).isPresent()
                && trial.settings().find(EVAL_EVERY).isEmpty();
        return byLineage.getOrDefault(trial.id().lineage(), List.of()).stream()
                .filter(id -> id.budgetSize() < trial.id().budgetSize())
                .filter(id -> !ownEvaluations || mayShape(id, trial.id()))
                .sorted(Comparator.comparingDouble(TrialId::budgetSize).reversed())
                .toList();
    }

    /**
     * Where evaluations move with the budget, going on changes the result. So it must not hang on where a run was
     * stopped or on which of two in one sweep ran first, and a trial that runs again for an output goes its old way.
     */
    private boolean mayShape(TrialId ancestor, TrialId heir) {
        Optional<TrialRecord> earlier = done(heir);
        if (earlier.isPresent()) {
            return earlier.get().continuedFrom().equals(Optional.of(ancestor));
        }
        return !planned.contains(ancestor)
                && done(ancestor)
                        .filter(record -> record.settings().get(KEEP_CHECKPOINTS))
                        .isPresent();
    }

    private Optional<TrialRecord> done(TrialId id) {
        return folder.trial(id).record().filter(record -> record.outcome() instanceof Outcome.Done);
    }
}
