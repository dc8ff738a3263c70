package org.smallbatch.engine.gpu;

import java.util.List;

/** The outcome of looking for one host's cards. */
sealed interface CardSearch {

    /**
     * At least one card.
     *
     * @param passedOver the names of cards that this host sees and cannot use
     */
    record Found(List<Card> cards, List<String> passedOver) implements CardSearch {}

    /** The host's library is not on this machine. */
    record Absent() implements CardSearch {}

    /** No card, with the two clauses that tell the user why. */
    record Unusable(String finding, String advice) implements CardSearch {

        String sentence() {
            return "engine gpu found " + finding + "; " + advice;
        }
    }
}
