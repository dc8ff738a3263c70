package org.smallbatch.trainer.advice;

import static org.smallbatch.trainer.settings.KnownSettings.LEARNING_RATE;
import static org.smallbatch.trainer.settings.KnownSettings.METRIC;
import static org.smallbatch.trainer.settings.KnownSettings.STOP_AT_DEV;

import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.smallbatch.trainer.advice.Recommendation.Reason;
import org.smallbatch.trainer.plan.Cell;
import org.smallbatch.trainer.result.Outcome;
import org.smallbatch.trainer.result.RunResults;
import org.smallbatch.trainer.result.RunResults.Pick;
import org.smallbatch.trainer.settings.Settings;

/** Makes a {@link Recommendation}. It reads no test score and no clock. */
final class Recommender {
    private static final Comparator<Contender> QUICKEST = Comparator.<Contender>comparingDouble(
                    contender -> contender.mean(done -> done.effort().steps()))
            .thenComparingDouble(contender -> contender.mean(Outcome.Done::examples))
            .thenComparingDouble(Contender::error);

    /** A cell that trained in every repeat compared, and what each chose. */
    private record Contender(Cell cell, List<Pick> picks) {
        double mean(ToDoubleFunction<Outcome.Done> measure) {
            return picks.stream()
                    .mapToDouble(pick ->
                            measure.applyAsDouble((Outcome.Done) pick.trial().outcome()))
                    .average()
                    .orElseThrow();
        }

        double dev() {
            return mean(Outcome.Done::dev);
        }

        boolean lowerIsBetter() {
            return cell.first().settings().get(METRIC).lowerIsBetter();
        }

        /** The dev score, such that lower is better. */
        double error() {
            return lowerIsBetter() ? dev() : -dev();
        }

        double margin() {
            return lowerIsBetter() ? dev() * Recommendation.MARGIN_PERCENT / 100 : Recommendation.MARGIN_POINTS;
        }

        Optional<Double> target() {
            return cell.first().settings().find(STOP_AT_DEV);
        }

        Settings typicalSettings() {
            List<Pick> commonest = Collections.max(
                    picks.stream()
                            .collect(Collectors.groupingBy(
                                    pick -> pick.candidate().settings().without(LEARNING_RATE),
                                    LinkedHashMap::new,
                                    Collectors.toList()))
                            .values(),
                    Comparator.comparingInt(List::size));
            return commonest.stream()
                    .sorted(Comparator.comparingDouble(Pick::rate))
                    .toList()
                    .get((commonest.size() - 1) / 2)
                    .candidate()
                    .settings();
        }
    }

    private Recommender() {}

    /** The cells, grouped by what their dev scores are of. */
    static Collection<List<Cell>> comparable(RunResults results) {
        return results.plan().cells().stream()
                .collect(Collectors.groupingBy(
                        cell -> IntStream.range(0, results.plan().repeats())
                                .mapToObj(repeat ->
                                        results.splits(cell.first(), repeat).dev())
                                .toList(),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values();
    }

    static Optional<Recommendation> choose(RunResults results, List<Cell> cells) {
        List<Contender> contenders = contenders(results, cells);
        if (contenders.isEmpty()) {
            return Optional.empty();
        }
        Contender best = Collections.min(
                contenders, Comparator.comparingDouble(Contender::error).thenComparing(QUICKEST));
        int repeats = best.picks().size();
        // A trial stops at its target, so how far it overshot says nothing.
        List<Contender> finalists = contenders.stream()
                .filter(contender ->
                        best.target().isPresent() && contender.target().equals(best.target()))
                .filter(contender -> contender.picks().stream()
                        .allMatch(pick -> results.toTarget(pick.trial()).isPresent()))
                .toList();
        Reason reason = Reason.QUICKEST_TO_TARGET;
        if (finalists.isEmpty()) {
            finalists = repeats == 1
                    ? List.of(best)
                    : contenders.stream()
                            .filter(contender -> contender.error() <= best.error() + best.margin())
                            .toList();
            reason = finalists.size() == 1 ? Reason.BEST_ON_DEV : Reason.QUICKEST_WITHIN_MARGIN;
        }
        Contender chosen = Collections.min(finalists, QUICKEST);
        return Optional.of(new Recommendation(
                chosen.cell(),
                chosen.typicalSettings(),
                chosen.dev(),
                best.cell(),
                best.dev(),
                reason,
                cells,
                repeats));
    }

    private static List<Contender> contenders(RunResults results, List<Cell> cells) {
        List<Integer> ended = IntStream.range(0, results.plan().repeats())
                .filter(repeat -> cells.stream()
                        .allMatch(cell -> results.pick(cell, repeat)
                                .filter(pick -> !pick.failed())
                                .isPresent()))
                .boxed()
                .toList();
        return cells.stream()
                .map(cell -> new Contender(
                        cell,
                        ended.stream()
                                .map(repeat -> results.pick(cell, repeat).orElseThrow())
                                .toList()))
                .filter(contender -> !ended.isEmpty()
                        && contender.picks().stream()
                                .allMatch(pick -> pick.trial().outcome() instanceof Outcome.Done))
                .toList();
    }
}
