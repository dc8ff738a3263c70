package org.smallbatch.trainer.sweep;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.smallbatch.trainer.plan.Candidate;
import org.smallbatch.trainer.plan.Cell;
import org.smallbatch.trainer.plan.Plan;
import org.smallbatch.trainer.plan.PlannedTrial;
import org.smallbatch.trainer.plan.RateChoice;
import org.smallbatch.trainer.plan.TrialId;
import org.smallbatch.trainer.result.Outcome;
import org.smallbatch.trainer.result.TrialRecord;
import org.smallbatch.trainer.storage.RunFolder;

/**
 * Which of a plan's trials a shard must run, given those that have ended in the folder, whoever ran them. Not
 * thread-safe.
 */
final class Contests {
    private final Shard shard;
    private final RunFolder folder;
    private final Map<TrialId, PlannedTrial> planned;
    private final Set<TrialId> atSharedRates = new HashSet<>();
    private final List<Contest> contests = new ArrayList<>();
    private final ListMultimap<TrialId, Contest> byTrial = ArrayListMultimap.create();
    private final Map<TrialId, TrialRecord> ended = new HashMap<>();

    Contests(Plan plan, Shard shard, RunFolder folder) {
        this.shard = shard;
        this.folder = folder;
        this.planned = Maps.uniqueIndex(plan.trials(), PlannedTrial::id);
        for (Cell cell : plan.cells()) {
            if (cell.rateChoice() == RateChoice.SHARED) {
                cell.candidates().forEach(candidate -> atSharedRates.addAll(candidate.trials()));
                continue;
            }
            for (int repeat = 0; repeat < plan.repeats(); repeat++) {
                Contest contest = new Contest(cell, repeat, this::record);
                contests.add(contest);
                cell.candidates().forEach(candidate -> byTrial.put(contest.id(candidate), contest));
            }
        }
    }

    private Optional<TrialRecord> record(TrialId id) {
        return Optional.ofNullable(ended.computeIfAbsent(
                id,
                unread -> folder.trial(id)
                        .record()
                        .filter(record -> !(record.outcome() instanceof Outcome.Failed))
                        .orElse(null)));
    }

    PlannedTrial planned(TrialId id) {
        return Objects.requireNonNull(planned.get(id));
    }

    /** In the plan's order. */
    List<PlannedTrial> asked() {
        Map<TrialId, PlannedTrial> asked = new HashMap<>();
        atSharedRates.stream().filter(shard::holds).forEach(id -> asked.put(id, planned(id)));
        asked.putAll(askedBy(contests));
        return planned.keySet().stream()
                .filter(asked::containsKey)
                .map(asked::get)
                .toList();
    }

    /** By the contests that this trial has a part in. */
    Collection<PlannedTrial> askedBeside(TrialId id) {
        return askedBy(of(id)).values();
    }

    private Map<TrialId, PlannedTrial> askedBy(List<Contest> some) {
        Map<TrialId, PlannedTrial> asked = new LinkedHashMap<>();
        for (Contest contest : some) {
            for (Candidate candidate : contest.asked()) {
                if (holds(contest, contest.id(candidate))) {
                    asked.putIfAbsent(contest.id(candidate), planned(contest.id(candidate)));
                }
            }
            contest.winner()
                    .filter(id -> holds(contest, id))
                    .ifPresent(id -> asked.put(id, planned(id).chosen()));
        }
        return asked;
    }

    /** A whole search belongs to one shard, which so needs no other's results. */
    private boolean holds(Contest contest, TrialId id) {
        Cell cell = contest.cell();
        return shard.holds(cell.rateChoice() == RateChoice.SEARCHED ? contest.id(cell.first()) : id);
    }

    /** A trial like those that it may yet ask for, for each of this shard's searches that is under way. */
    List<PlannedTrial> underWay(List<Contest> some) {
        return some.stream()
                .flatMap(contest -> contest.underWay().stream().filter(id -> holds(contest, id)))
                .map(this::planned)
                .toList();
    }

    List<Contest> all() {
        return contests;
    }

    List<Contest> of(TrialId id) {
        return byTrial.get(id);
    }
}
