package org.smallbatch.trainer.advice;

import static org.smallbatch.trainer.settings.KnownSettings.METRIC;
import static org.smallbatch.trainer.settings.KnownSettings.SEED;

import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.smallbatch.base.InputException;
import org.smallbatch.data.split.Fingerprint;
import org.smallbatch.trainer.plan.PlannedTrial;
import org.smallbatch.trainer.plan.TrialId;
import org.smallbatch.trainer.result.Outcome;
import org.smallbatch.trainer.result.RunResults;
import org.smallbatch.trainer.result.TrialRecord;
import org.smallbatch.trainer.settings.Metric;
import org.smallbatch.trainer.storage.RunFolder;

/** Finds the trial that a user means among those of a run folder. */
public final class ModelChoice {
    private static final int MAX_LISTED = 12;

    private record Kept(PlannedTrial trial, double dev) {}

    private ModelChoice() {}

    /** The one trial whose id starts so, in the current plan or not. */
    public static TrialId named(RunFolder folder, String start) {
        List<TrialId> stored = folder.storedTrials();
        List<TrialId> matches = TrialId.parse(start)
                .filter(stored::contains)
                .map(List::of)
                .orElseGet(() -> stored.stream()
                        .filter(id -> id.toString().startsWith(start))
                        .toList());
        if (matches.size() != 1) {
            throw new InputException(
                    "%s has %s trials whose id starts with '%s'; take one from the trial column of results.csv"
                            .formatted(folder.path(), matches.isEmpty() ? "no" : matches.size(), start));
        }
        return matches.get(0);
    }

    /**
     * The model of the recommended cell. Until there is one: of the plan's trials that kept a model, the best on dev. The cells must have been scored alike. Where each repeat
     * or seed draws a dev set of its own, the choice is made in the first that has a model.
     */
    public static PlannedTrial best(RunFolder folder) {
        RunResults results = folder.results();
        List<Kept> kept = new ArrayList<>();
        for (PlannedTrial trial : results.trials()) {
            if (results.record(trial.id()).map(TrialRecord::outcome).orElse(null) instanceof Outcome.Done done
                    && Files.exists(folder.trial(trial.id()).model())) {
                kept.add(new Kept(trial, done.dev()));
            }
        }
        if (kept.isEmpty()) {
            throw new InputException(
                    folder.path() + " holds no model; run the experiment to its end with keep_models=first or all");
        }
        Optional<PlannedTrial> recommended =
                Recommendation.of(results).flatMap(advice -> recommended(results, advice, kept));
        if (recommended.isPresent()) {
            return recommended.get();
        }
        PlannedTrial first = kept.get(0).trial();
        Fingerprint dev = results.splits(first.id()).dev();
        Set<TrialId> ids = kept.stream().map(model -> model.trial().id()).collect(Collectors.toSet());
        boolean alike = results.plan().cells().stream()
                .flatMap(cell -> cell.candidates().stream())
                .filter(candidate -> candidate.trials().stream().anyMatch(ids::contains))
                .filter(candidate ->
                        candidate.settings().get(SEED).equals(first.settings().get(SEED)))
                .allMatch(candidate ->
                        results.splits(candidate, first.repeat()).dev().equals(dev));
        if (!alike) {
            throw new InputException(folder.path()
                    + " has models of different data or metrics: their dev scores differ in examples, labels or units,"
                    + " so none is the best; name a trial, such as:"
                    + kept.stream()
                            .limit(MAX_LISTED)
                            .map(model -> "\n  " + model.trial().id() + "  "
                                    + model.trial().description())
                            .collect(Collectors.joining()));
        }
        Metric metric = first.settings().get(METRIC);
        return kept.stream()
                .filter(model -> results.splits(model.trial().id()).dev().equals(dev))
                .reduce((best, next) -> metric.beats(next.dev(), best.dev()) ? next : best)
                .orElseThrow()
                .trial();
    }

    /** What the cell chose in the first repeat that kept its model. */
    private static Optional<PlannedTrial> recommended(RunResults results, Recommendation advice, List<Kept> kept) {
        return IntStream.range(0, results.plan().repeats())
                .boxed()
                .flatMap(repeat -> results.pick(advice.cell(), repeat).stream())
                .flatMap(pick -> kept.stream()
                        .map(Kept::trial)
                        .filter(trial -> trial.id().equals(pick.trial().id())))
                .findFirst();
    }
}
