package org.smallbatch.trainer.sweep;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.smallbatch.trainer.plan.Candidate;
import org.smallbatch.trainer.plan.Cell;
import org.smallbatch.trainer.plan.RateChoice;
import org.smallbatch.trainer.plan.TrialId;
import org.smallbatch.trainer.result.RateSearch;
import org.smallbatch.trainer.result.RunResults.Pick;
import org.smallbatch.trainer.result.TrialRecord;

/** One repeat of a cell that chooses among rates, as the trials that have ended leave it. */
record Contest(Cell cell, int repeat, Function<TrialId, Optional<TrialRecord>> records) {
    TrialId id(Candidate candidate) {
        return candidate.trials().get(repeat);
    }

    List<Candidate> asked() {
        return cell.ladders().stream()
                .flatMap(ladder -> RateSearch.of(ladder, repeat, records).asked().stream())
                .toList();
    }

    /** The first guess of each ladder whose search may ask for more. */
    List<TrialId> underWay() {
        return cell.ladders().stream()
                .filter(ladder -> cell.rateChoice() == RateChoice.SEARCHED
                        && RateSearch.of(ladder, repeat, records).state() == RateSearch.State.UNDER_WAY)
                .map(ladder -> id(ladder.start()))
                .toList();
    }

    /** The best so far. One that is beaten never leads again. */
    Optional<TrialId> leader() {
        return ended().stream().reduce(Pick::better).map(pick -> pick.trial().id());
    }

    Optional<TrialId> winner() {
        return ended().size() == asked().size() ? leader() : Optional.empty();
    }

    List<Pick> ended() {
        return asked().stream()
                .flatMap(candidate -> records.apply(id(candidate)).map(trial -> new Pick(candidate, trial)).stream())
                .filter(pick -> !pick.failed())
                .toList();
    }
}
