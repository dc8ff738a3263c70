package org.smallbatch.trainer.result;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.smallbatch.trainer.plan.Candidate;
import org.smallbatch.trainer.plan.Ladder;
import org.smallbatch.trainer.plan.TrialId;

/**
 * How far one repeat has come on one ladder. It is replayed from the start over the trials that have ended, so it does
 * not depend on the order in which they did, nor on other trials that the folder happens to hold.
 *
 * @param asked the rungs tried so far and those to try next, in rising order
 */
public record RateSearch(List<Candidate> asked, State state) {
    /** Dev losses within this share of each other, over a factor of 4 in the rate. */
    private static final double PLATEAU = 0.01;

    public enum State {
        /** A rung that it asks for has not ended, or has failed. */
        UNDER_WAY,
        /** The best rate has a worse one on each side. */
        BRACKETED,
        /** It gave up: the best rate is the ladder's lowest, or all diverged. */
        AT_LOWEST,
        /** It gave up: the best rate is the ladder's highest. */
        AT_HIGHEST
    }

    public static RateSearch of(Ladder ladder, int repeat, Function<TrialId, Optional<TrialRecord>> records) {
        List<Candidate> rungs = ladder.rungs();
        int top = rungs.size() - 1;
        int low = Math.max(0, ladder.middle() - 1);
        int high = Math.min(top, ladder.middle() + 1);
        while (true) {
            List<Candidate> asked = rungs.subList(low, high + 1);
            List<TrialRecord> ended = asked.stream()
                    .flatMap(rung -> records.apply(rung.trials().get(repeat)).stream())
                    .filter(trial -> !(trial.outcome() instanceof Outcome.Failed))
                    .toList();
            if (ended.size() < asked.size()) {
                return new RateSearch(asked, State.UNDER_WAY);
            }
            int best = low + best(ended);
            if (best == 0 || best == top) {
                return new RateSearch(asked, best == 0 ? State.AT_LOWEST : State.AT_HIGHEST);
            } else if (best == low) {
                low--;
            } else if (best == high || (high < top && isOnPlateau(ended))) {
                high++;
            } else {
                return new RateSearch(asked, State.BRACKETED);
            }
        }
    }

    /** Before a network has learnt anything its best score is luck, and its loss creeps down as the rate rises. */
    private static boolean isOnPlateau(List<TrialRecord> trials) {
        double[] losses = trials.subList(trials.size() - 3, trials.size()).stream()
                .mapToDouble(trial -> trial.outcome() instanceof Outcome.Done done
                        ? done.selected().devLoss()
                        : Double.NaN)
                .toArray();
        return losses[2] < losses[0]
                && Arrays.stream(losses).allMatch(loss -> Math.abs(loss - losses[0]) < PLATEAU * losses[0]);
    }

    /** The first of equals, so that a search in which all diverge goes down. */
    private static int best(List<TrialRecord> trials) {
        return IntStream.range(0, trials.size())
                .reduce((best, next) -> Ranking.beats(trials.get(next), trials.get(best)) ? next : best)
                .orElseThrow();
    }
}
