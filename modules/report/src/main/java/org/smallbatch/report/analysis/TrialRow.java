package org.smallbatch.report.analysis;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.smallbatch.trainer.plan.Candidate;
import org.smallbatch.trainer.plan.Cell;
import org.smallbatch.trainer.result.Outcome;
import org.smallbatch.trainer.result.RunResults;
import org.smallbatch.trainer.result.TrialRecord;

/**
 * An ended trial in one cell. A trial that two cells share has a row in each.
 *
 * @param chosen whether it stands for its cell in its repeat; empty while tuning has not decided
 */
public record TrialRow(Cell cell, Candidate candidate, TrialRecord trial, Optional<Boolean> chosen) {
    /** By cell, then repeat, then candidate. */
    public static List<TrialRow> allIn(RunResults results) {
        List<TrialRow> rows = new ArrayList<>();
        for (Cell cell : results.plan().cells()) {
            for (int repeat = 0; repeat < results.plan().repeats(); repeat++) {
                Optional<Candidate> winner = results.pick(cell, repeat)
                        .filter(pick -> !(pick.trial().outcome() instanceof Outcome.Failed))
                        .map(RunResults.Pick::candidate);
                for (Candidate candidate : results.asked(cell, repeat)) {
                    results.record(candidate.trials().get(repeat))
                            .ifPresent(trial ->
                                    rows.add(new TrialRow(cell, candidate, trial, winner.map(candidate::equals))));
                }
            }
        }
        return rows;
    }

    public Optional<Outcome.Done> done() {
        return trial.outcome() instanceof Outcome.Done done ? Optional.of(done) : Optional.empty();
    }

    /** Empty if it failed. */
    public Optional<Outcome.Effort> effort() {
        return trial.outcome() instanceof Outcome.Diverged diverged
                ? Optional.of(diverged.effort())
                : done().map(Outcome.Done::effort);
    }

    /** Why it diverged or failed; empty if it is done. */
    public String cause() {
        if (trial.outcome() instanceof Outcome.Diverged diverged) {
            return diverged.cause();
        }
        return trial.outcome() instanceof Outcome.Failed failed ? failed.cause() : "";
    }
}
