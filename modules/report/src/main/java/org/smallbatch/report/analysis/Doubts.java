package org.smallbatch.report.analysis;

import static org.smallbatch.trainer.settings.KnownSettings.CLIP_NORM;
import static org.smallbatch.trainer.settings.KnownSettings.EPOCHS;
import static org.smallbatch.trainer.settings.KnownSettings.LEARNING_RATE;
import static org.smallbatch.trainer.settings.KnownSettings.STEPS;

import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.smallbatch.trainer.plan.Cell;
import org.smallbatch.trainer.plan.RateChoice;
import org.smallbatch.trainer.plan.Rates;
import org.smallbatch.trainer.result.RunResults;
import org.smallbatch.trainer.settings.Metric;
import org.smallbatch.trainer.settings.Numbers;
import org.smallbatch.trainer.settings.Settings;

/** The cells that no winner may rest on, why, and the change to the command that would settle it. */
final class Doubts {
    /** A repeat has trained once it is this far from a model that knows nothing towards its column's best, on train or dev. */
    private static final double TRAINED_SHARE = 0.5;

    /** And in any case it must be further from that model than this many points, or hundredths of a perplexity's logarithm. */
    private static final double LEAST_GAIN = 2;

    private enum Reason {
        DID_NOT_TRAIN,
        RATE_AT_EDGE,
        DIVERGED
    }

    private record Doubt(Reason reason, String name, CellSummary cell) {}

    private final RunResults results;
    private final List<Doubt> all = new ArrayList<>();
    private final Set<CellSummary> doubted = Sets.newIdentityHashSet();

    Doubts(Grid grid, RunResults results) {
        this.results = results;
        // Where rates are what is compared, one that fails is the finding.
        for (Column column : grid.side().equals(LEARNING_RATE.name()) ? List.<Column>of() : grid.columns()) {
            double bestTrain = gain(column, column.bestMean(ScoreKind.TRAIN));
            double bestDev = gain(column, column.bestMean(ScoreKind.DEV));
            column.cells().forEach((row, cell) -> {
                Optional<Reason> reason = Optional.of(Reason.DIVERGED)
                        .filter(any -> cell.diverged() > 0)
                        .or(() -> Optional.of(Reason.DID_NOT_TRAIN)
                                .filter(any -> cell.finished().stream()
                                        .anyMatch(repeat -> didNotTrain(column, cell, repeat, bestTrain, bestDev))))
                        .or(() -> Optional.of(Reason.RATE_AT_EDGE).filter(any -> cell.ratesAtEdge() > 0));
                if (reason.isPresent() && column.cells().size() > 1) {
                    all.add(new Doubt(reason.get(), grid.cellName(row, column), cell));
                    doubted.add(cell);
                }
            });
        }
    }

    private boolean didNotTrain(
            Column column, CellSummary cell, CellSummary.Finished repeat, double bestTrain, double bestDev) {
        // A tagger's baseline knows much. One that knows nothing finds no span.
        Optional<Double> blind = results
                .baselines(cell.cell(), repeat.pick().trial().repeat())
                .stream()
                .findFirst()
                .filter(baseline -> cell.metric() != Metric.F1)
                .map(baseline -> gain(column, baseline.dev()))
                .or(() -> Optional.of(0.0).filter(zero -> !cell.metric().lowerIsBetter()));
        return blind.filter(start -> fallsShort(gain(column, repeat.outcome().train()) - start, bestTrain - start)
                        && fallsShort(gain(column, repeat.outcome().dev()) - start, bestDev - start))
                .isPresent();
    }

    private static boolean fallsShort(double gain, double bestGain) {
        return gain < Math.max(LEAST_GAIN, TRAINED_SHARE * bestGain);
    }

    /** A score on a scale where more is better. */
    private static double gain(Column column, double score) {
        return column.basis().metric().lowerIsBetter() ? -100 * Math.log(score) : score;
    }

    boolean isEmpty() {
        return all.isEmpty();
    }

    boolean isSound(CellSummary cell) {
        return !doubted.contains(cell);
    }

    boolean isSound(Comparison comparison) {
        return isSound(comparison.cell()) && isSound(comparison.reference());
    }

    /** Such as "batch size 64 did not train". */
    String reasons() {
        List<String> clauses = new ArrayList<>();
        for (Reason reason : Reason.values()) {
            List<String> names = all.stream()
                    .filter(doubt -> doubt.reason == reason)
                    .map(Doubt::name)
                    .toList();
            if (!names.isEmpty()) {
                clauses.add(
                        switch (reason) {
                            case DID_NOT_TRAIN -> Wording.some(names) + " did not train";
                            case RATE_AT_EDGE ->
                                "the best rate was at the edge of those tried for " + Wording.some(names);
                            case DIVERGED -> "training diverged for " + Wording.some(names);
                        });
            }
        }
        return String.join(", and ", clauses);
    }

    /** The search, unless that has been had. */
    Optional<String> command() {
        if (all.isEmpty()) {
            return Optional.empty();
        }
        boolean searched = all.stream().allMatch(doubt -> doubt.cell.cell().rateChoice() == RateChoice.SEARCHED);
        // Typed again, repeats+=1 would add one more.
        String typed = results.plan()
                .command()
                .replaceAll("repeats\\+=\\d+", "repeats=" + results.plan().repeats());
        return Optional.of(typed + " " + (searched ? beyondTheSearch(all.get(0)) : "tune.learning_rate=auto"));
    }

    private static String beyondTheSearch(Doubt doubt) {
        Settings settings = doubt.cell.settings();
        return switch (doubt.reason) {
            case DID_NOT_TRAIN ->
                settings.find(STEPS)
                        .map(steps -> "steps=" + 4 * steps)
                        .orElseGet(() -> "epochs=" + Numbers.text(4 * settings.get(EPOCHS)));
            case DIVERGED ->
                "init_range=0.1 clip_norm="
                        + Numbers.text(settings.find(CLIP_NORM).orElse(10.0) / 10);
            // Every other rung, and four more on each side.
            case RATE_AT_EDGE ->
                IntStream.iterate(-Rates.REACH - 8, rung -> rung <= Rates.REACH + 8, rung -> rung + 2)
                        .mapToObj(rung -> Numbers.text(Math.scalb(settings.get(LEARNING_RATE), rung)))
                        .collect(Collectors.joining(",", "tune.learning_rate=", ""));
        };
    }

    boolean doubts(Cell cell) {
        return all.stream().anyMatch(doubt -> doubt.cell.cell().equals(cell));
    }
}
