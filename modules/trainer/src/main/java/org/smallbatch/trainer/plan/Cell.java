package org.smallbatch.trainer.plan;

import static org.smallbatch.trainer.settings.KnownSettings.LEARNING_RATE;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.Optional;

/**
 * One cell of the table.
 *
 * @param coordinates its value on each of the plan's axes
 * @param candidates just one unless it has tunings; each repeat reports the one that is best on its dev set. Where the
 *     rate is searched these are all the rungs of its ladders, of which a repeat tries only a few
 * @param rungs of each ladder; 1 where the rate is not searched
 */
public record Cell(
        List<String> coordinates,
        Optional<String> variant,
        List<Tuning> tunings,
        List<Candidate> candidates,
        int rungs) {

    /** One for each combination of the other tuned settings. */
    public List<Ladder> ladders() {
        return Lists.partition(candidates, rungs).stream().map(Ladder::new).toList();
    }

    public RateChoice rateChoice() {
        if (rungs > 1) {
            return RateChoice.SEARCHED;
        }
        return tunings.stream()
                        .anyMatch(tuning -> tuning.setting().equals(LEARNING_RATE)
                                && tuning.values().size() > 1)
                ? RateChoice.LISTED
                : RateChoice.SHARED;
    }

    /** A candidate that every repeat tries. */
    public Candidate first() {
        return new Ladder(candidates.subList(0, rungs)).start();
    }
}
