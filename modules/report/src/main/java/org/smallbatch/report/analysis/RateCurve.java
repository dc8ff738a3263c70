package org.smallbatch.report.analysis;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import org.smallbatch.figures.Summary;
import org.smallbatch.trainer.plan.RateChoice;
import org.smallbatch.trainer.result.Outcome;
import org.smallbatch.trainer.result.RunResults;

/**
 * A cell's dev score at each rate that a repeat tried, after {@code lr_scaling}.
 *
 * @param scores of those repeats; NaN for one that diverged
 */
public record RateCurve(NavigableMap<Double, List<Double>> scores) {
    /** Empty at a shared rate. */
    public static RateCurve of(RunResults results, CellSummary cell) {
        NavigableMap<Double, List<Double>> scores = new TreeMap<>();
        for (int repeat = 0;
                cell.cell().rateChoice() != RateChoice.SHARED
                        && repeat < cell.picks().size();
                repeat++) {
            for (RunResults.Pick tried : results.rates(cell.cell(), repeat).trials()) {
                if (!tried.failed()) {
                    scores.computeIfAbsent(rate(results, tried), first -> new ArrayList<>())
                            .add(tried.trial().outcome() instanceof Outcome.Done done ? done.dev() : Double.NaN);
                }
            }
        }
        return new RateCurve(scores);
    }

    /** The rate of each repeat that finished; none at a shared rate. */
    public static DoubleStream chosen(RunResults results, CellSummary cell) {
        return cell.finished().stream()
                .filter(repeat -> cell.cell().rateChoice() != RateChoice.SHARED)
                .mapToDouble(repeat -> rate(results, repeat.pick()));
    }

    private static double rate(RunResults results, RunResults.Pick pick) {
        return results.effectiveRate(pick.candidate(), pick.trial().repeat()).orElse(pick.rate());
    }

    /** Over the repeats that tried it and did not diverge. */
    public Summary at(double rate) {
        return Summary.of(scores.getOrDefault(rate, List.of()).stream()
                .mapToDouble(score -> score)
                .filter(Double::isFinite));
    }

    public int divergedAt(double rate) {
        return scores.getOrDefault(rate, List.of()).size() - at(rate).n();
    }
}
