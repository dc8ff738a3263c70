package org.smallbatch.trainer.result;

import static org.smallbatch.trainer.settings.KnownSettings.BATCH_SIZE;
import static org.smallbatch.trainer.settings.KnownSettings.LEARNING_RATE;
import static org.smallbatch.trainer.settings.KnownSettings.LR_SCALING;
import static org.smallbatch.trainer.settings.KnownSettings.STOP_AT_DEV;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.smallbatch.trainer.plan.Candidate;
import org.smallbatch.trainer.plan.Cell;
import org.smallbatch.trainer.plan.Plan;
import org.smallbatch.trainer.plan.PlannedTrial;
import org.smallbatch.trainer.plan.TrialId;
import org.smallbatch.trainer.settings.BatchSize;
import org.smallbatch.trainer.settings.RateScaling;
import org.smallbatch.trainer.settings.Settings;

/**
 * A plan, and those of its trials that have ended.
 *
 * @param splits what each of the plan's trials is scored on, ended or not
 * @param curves reads a trial's curve when asked; empty if it has none
 * @param baselines under the trial of each cell's {@link Cell#first() first} candidate
 * @param published a CSV of published values to set beside ours
 */
public record RunResults(
        Plan plan,
        Map<TrialId, Splits> splits,
        Map<TrialId, TrialRecord> records,
        Function<TrialId, List<Evaluation>> curves,
        Map<TrialId, List<Baseline>> baselines,
        Optional<Path> published) {

    /** An ended trial, and the candidate that it ran. */
    public record Pick(Candidate candidate, TrialRecord trial) {
        /** Before {@code lr_scaling}. */
        public double rate() {
            return candidate.settings().get(LEARNING_RATE);
        }

        /** This one, unless the challenger beats it on dev. */
        public Pick better(Pick challenger) {
            return Ranking.beats(challenger.trial, trial) ? challenger : this;
        }

        public boolean failed() {
            return trial.outcome() instanceof Outcome.Failed;
        }
    }

    public Optional<TrialRecord> record(TrialId id) {
        return Optional.ofNullable(records.get(id));
    }

    public Splits splits(TrialId id) {
        return Objects.requireNonNull(splits.get(id), "the trial is not of this plan");
    }

    public Splits splits(Candidate candidate, int repeat) {
        return splits(candidate.trials().get(repeat));
    }

    /** One for each of the cell's ladders. */
    public List<RateSearch> searches(Cell cell, int repeat) {
        return cell.ladders().stream()
                .map(ladder -> RateSearch.of(ladder, repeat, this::record))
                .toList();
    }

    /** The candidates that count in this repeat, ended or not: all the cell's, or those that its search has asked for. */
    public List<Candidate> asked(Cell cell, int repeat) {
        return searches(cell, repeat).stream()
                .flatMap(search -> search.asked().stream())
                .toList();
    }

    /** The plan's trials that count, ended or not. A search under way will add to them. */
    public List<PlannedTrial> trials() {
        Set<TrialId> asked = new HashSet<>();
        for (Cell cell : plan.cells()) {
            for (int repeat = 0; repeat < plan.repeats(); repeat++) {
                for (Candidate candidate : asked(cell, repeat)) {
                    asked.add(candidate.trials().get(repeat));
                }
            }
        }
        return plan.trials().stream()
                .filter(trial -> asked.contains(trial.id()))
                .toList();
    }

    /** The candidates that tuning chooses among: those asked for that are scored as the cell's first one is. */
    public List<Candidate> rivals(Cell cell, int repeat) {
        Splits first = splits(cell.first(), repeat);
        return asked(cell, repeat).stream()
                .filter(candidate -> splits(candidate, repeat).scoresLike(first))
                .toList();
    }

    /**
     * The rival that is best on this repeat's own dev set, since under folds another repeat's dev holds this one's
     * test examples. The first of equals wins, and a diverged one ranks last. Empty until every rival has ended.
     * While one has failed the winner is unknown, and the failed one is the answer.
     */
    public Optional<Pick> pick(Cell cell, int repeat) {
        List<Pick> ended = ended(cell, repeat);
        if (ended.size() < rivals(cell, repeat).size()) {
            return Optional.empty();
        }
        return ended.stream()
                .filter(Pick::failed)
                .findFirst()
                .or(() -> ended.stream().reduce(Pick::better));
    }

    private List<Pick> ended(Cell cell, int repeat) {
        return rivals(cell, repeat).stream()
                .flatMap(candidate ->
                        record(candidate.trials().get(repeat)).map(trial -> new Pick(candidate, trial)).stream())
                .toList();
    }

    public RatesTried rates(Cell cell, int repeat) {
        return RatesTried.of(ended(cell, repeat), pick(cell, repeat).filter(pick -> !pick.failed()));
    }

    /** After {@code lr_scaling}. Empty for a scaled full batch in a folder that has no record of train's size. */
    public OptionalDouble effectiveRate(Candidate candidate, int repeat) {
        Settings settings = candidate.settings();
        Optional<Integer> batchSize = settings.get(BATCH_SIZE) instanceof BatchSize.Of size
                ? Optional.of(size.examples())
                : splits(candidate, repeat).sizes().map(sizes -> sizes.train().sentences());
        if (batchSize.isEmpty() && settings.get(LR_SCALING) != RateScaling.NONE) {
            return OptionalDouble.empty();
        }
        return OptionalDouble.of(settings.get(LR_SCALING).scale(settings.get(LEARNING_RATE), batchSize.orElse(1)));
    }

    /** Empty if it failed. */
    public Optional<StoppedBy> stoppedBy(TrialRecord trial) {
        return StoppedBy.of(trial, () -> curves.apply(trial.id()));
    }

    /** Empty if it has no target, or never reached it. */
    public Optional<ToTarget> toTarget(TrialRecord trial) {
        StoppedBy target = trial.settings().find(STOP_AT_DEV).isPresent() ? StoppedBy.DEV : StoppedBy.TRAIN_LOSS;
        return trial.outcome() instanceof Outcome.Done done
                        && ToTarget.isAskedBy(trial.settings())
                        && stoppedBy(trial).equals(Optional.of(target))
                ? Optional.of(new ToTarget(
                        done.effort().steps(), done.examples(), done.effort().trainSeconds()))
                : Optional.empty();
    }

    /** Of this repeat's quickest rate. Empty until the repeat has chosen, and if no rate reached the target. */
    public Optional<ToTarget> toTarget(Cell cell, int repeat) {
        return pick(cell, repeat)
                .filter(pick -> !pick.failed())
                .flatMap(chosen -> Stream.concat(Stream.of(chosen), ended(cell, repeat).stream())
                        .flatMap(pick -> toTarget(pick.trial()).stream())
                        .min(Comparator.comparingLong(ToTarget::steps)));
    }

    /** The weakest first. None in a folder that no run of this release has had the data for. */
    public List<Baseline> baselines(Cell cell, int repeat) {
        return baselines.getOrDefault(cell.first().trials().get(repeat), List.of());
    }
}
