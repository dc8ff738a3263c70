package org.smallbatch.studies;

import static org.smallbatch.studies.Notation.brief;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.smallbatch.base.Phrases;
import org.smallbatch.figures.Summary;
import org.smallbatch.studies.MoonsRuns.Data;
import org.smallbatch.studies.MoonsRuns.Outcome;
import org.smallbatch.theory.Stop;

/**
 * The batch sizes side by side, at one stop and on one kind of data.
 *
 * @param runs only those in which every batch size reached the stop, so that all means are over the same runs; each is
 *     in the order of the batch sizes
 */
record MoonsComparison(Stop stop, Data data, List<List<Outcome>> runs) {

    enum Order {
        SMALLER("<", "holds"),
        LARGER(">", "is reversed"),
        UNCLEAR("~", "is undecided");

        final String sign;

        /** What this order means for the claim that the smallest batch gives the smallest value. */
        final String verdict;

        Order(String sign, String verdict) {
            this.sign = sign;
            this.verdict = verdict;
        }
    }

    static MoonsComparison of(List<Outcome> outcomes, Stop stop, Data data, int batchSizes) {
        Map<Integer, List<Outcome>> byRun = outcomes.stream()
                .filter(outcome -> outcome.stop().equals(stop) && outcome.data() == data)
                .collect(Collectors.groupingBy(Outcome::run, LinkedHashMap::new, Collectors.toList()));
        return new MoonsComparison(
                stop,
                data,
                byRun.values().stream().filter(run -> run.size() == batchSizes).toList());
    }

    /** The mean for the batch size at this place in the list. */
    Summary mean(int place, ToDoubleFunction<Outcome> measure) {
        return Summary.of(runs.stream().map(run -> run.get(place)).mapToDouble(measure));
    }

    /** The smallest batch against the largest, by the 95% interval of their paired difference. */
    Order order(ToDoubleFunction<Outcome> measure) {
        Summary difference = Summary.of(runs.stream()
                .mapToDouble(
                        run -> measure.applyAsDouble(run.get(0)) - measure.applyAsDouble(run.get(run.size() - 1))));
        if (difference.ciHigh() < 0) {
            return Order.SMALLER;
        }
        return difference.ciLow() > 0 ? Order.LARGER : Order.UNCLEAR;
    }

    /** The kind of stop as files name it, and its value. */
    record StopName(String kind, double at, String inWords) {
        static StopName of(Stop stop) {
            if (stop instanceof Stop.Steps steps) {
                return new StopName("steps", steps.steps(), Phrases.count(steps.steps(), "step"));
            }
            if (stop instanceof Stop.Epochs epochs) {
                return new StopName("epochs", epochs.epochs(), Phrases.count(epochs.epochs(), "epoch"));
            }
            double loss = ((Stop.Loss) stop).loss();
            return new StopName("loss", loss, "loss " + brief(loss));
        }
    }
}
