package org.smallbatch.data.score;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Adds up, sentence by sentence, the predicted spans that match a gold span exactly. */
public final class SpanScores {
    private final SortedMap<String, Counts> byType = new TreeMap<>();
    private long tokens;

    /** The scores are percentages, and 0 where they are undefined. */
    public record Counts(long gold, long predicted, long correct) {

        public double precision() {
            return Metrics.percent(correct, predicted);
        }

        public double recall() {
            return Metrics.percent(correct, gold);
        }

        public double f1() {
            return Metrics.percent(2 * correct, gold + predicted);
        }

        private Counts plus(Counts other) {
            return new Counts(gold + other.gold, predicted + other.predicted, correct + other.correct);
        }
    }

    public void add(List<String> goldTags, List<String> predictedTags) {
        tokens += goldTags.size();
        Set<Span> gold = new HashSet<>(Span.of(goldTags));
        for (Span span : gold) {
            byType.merge(span.type(), new Counts(1, 0, 0), Counts::plus);
        }
        for (Span span : Span.of(predictedTags)) {
            byType.merge(span.type(), new Counts(0, 1, gold.contains(span) ? 1 : 0), Counts::plus);
        }
    }

    public long tokens() {
        return tokens;
    }

    public Counts total() {
        return byType.values().stream().reduce(new Counts(0, 0, 0), Counts::plus);
    }

    public SortedMap<String, Counts> byType() {
        return Collections.unmodifiableSortedMap(byType);
    }
}
