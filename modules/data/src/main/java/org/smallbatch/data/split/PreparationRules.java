package org.smallbatch.data.split;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.smallbatch.data.Task;
import org.smallbatch.data.corpus.Corpus;
import org.smallbatch.data.corpus.Grouping;
import org.smallbatch.data.vectors.WordVectors;

/**
 * The rules that a repeat's data is prepared under, where they depart from release 0.1.0 and no setting says so. They
 * are part of a trial's id.
 *
 * <p>A change to reading, splits or the vocabulary adds a name here, for just the data that it changes, so that other
 * stored trials are still found. A name never changes its meaning: a changed rule gets a new one.
 */
public final class PreparationRules {
    private PreparationRules() {}

    public static List<String> of(Corpus corpus, Optional<WordVectors> vectors, Preparation preparation) {
        List<String> rules = new ArrayList<>();
        if (corpus.grouping() instanceof Grouping.Groups) {
            rules.add("splits of whole groups");
        }
        if (corpus.grouping() instanceof Grouping.Blocks && corpus.task() == Task.TAGGING) {
            rules.add("splits of tagged blocks");
        }
        if (Partition.round(corpus, preparation) > 0) {
            rules.add("folds dealt for each round");
        }
        if (corpus.labelOrder().outputs() < corpus.labels().size()) {
            rules.add("no outputs for labels of test alone");
        }
        vectors.ifPresent(read -> rules.addAll(read.rules()));
        return rules;
    }
}
