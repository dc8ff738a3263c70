package org.smallbatch.trainer.plan;

import java.util.List;

/**
 * Candidates that differ in their rate alone, from the lowest to the highest. A search starts in the middle. A
 * candidate whose rate is not searched is a ladder of one rung.
 */
public record Ladder(List<Candidate> rungs) {
    public int middle() {
        return rungs.size() / 2;
    }

    public Candidate start() {
        return rungs.get(middle());
    }
}
