package org.smallbatch.report.analysis;

import java.util.List;
import java.util.function.Function;
import org.smallbatch.data.split.Fingerprint;
import org.smallbatch.trainer.settings.Metric;

/**
 * What a cell's test score is a score of. Cells that differ in this are never compared, nor drawn on one axis.
 *
 * @param tests by repeat
 */
public record ScoreBasis(Metric metric, List<Fingerprint> tests) {
    List<String> units() {
        return each(Fingerprint::units);
    }

    /** What sets it apart from an unequal one. Labels come last, since they change with either of the others. */
    String differenceFrom(ScoreBasis other) {
        if (metric != other.metric) {
            return "are in different metrics";
        }
        if (!each(Fingerprint::examples).equals(other.each(Fingerprint::examples))) {
            return "are of different test examples";
        }
        if (!units().equals(other.units())) {
            return "are perplexities over different tokens or vocabularies";
        }
        return metric == Metric.PERPLEXITY ? "are of different test text" : "are of different labels";
    }

    private List<String> each(Function<Fingerprint, String> part) {
        return tests.stream().map(part).toList();
    }
}
