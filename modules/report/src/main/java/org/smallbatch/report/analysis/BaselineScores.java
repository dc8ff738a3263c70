package org.smallbatch.report.analysis;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.smallbatch.figures.Summary;
import org.smallbatch.trainer.result.Baseline;
import org.smallbatch.trainer.result.RunResults;

/**
 * One baseline's scores for the cells that share their data.
 *
 * @param label which cells, such as "train fraction 0.5"; empty if all
 * @param repeats by repeat
 */
public record BaselineScores(String label, List<CellSummary> cells, List<Baseline> repeats) {
    static List<BaselineScores> of(RunResults results, List<CellSummary> cells) {
        Map<List<Optional<?>>, List<CellSummary>> sharing = cells.stream()
                .collect(Collectors.groupingBy(
                        cell -> Baseline.SETTINGS.stream()
                                .<Optional<?>>map(cell.settings()::find)
                                .toList(),
                        LinkedHashMap::new,
                        Collectors.toList()));
        List<BaselineScores> all = new ArrayList<>();
        for (List<CellSummary> alike : sharing.values()) {
            IntStream.range(0, results.plan().repeats())
                    .boxed()
                    .flatMap(repeat -> results.baselines(alike.get(0).cell(), repeat).stream())
                    .collect(Collectors.groupingBy(Baseline::name, LinkedHashMap::new, Collectors.toList()))
                    .values()
                    .forEach(repeats -> all.add(
                            new BaselineScores(DataSizes.label(results.plan().axes(), alike), alike, repeats)));
        }
        return all;
    }

    public String name() {
        return repeats.get(0).name();
    }

    public Summary score(ToDoubleFunction<Baseline> split) {
        return Summary.of(
                repeats.stream().mapToDouble(split).toArray(), cells.get(0).folds());
    }

    /** Whether some cell has a score, and none has a better test mean than this over the same repeats. */
    boolean isUnbeaten() {
        List<CellSummary> scored = cells.stream()
                .filter(cell -> !cell.finished().isEmpty() && cell.picks().size() == repeats.size())
                .toList();
        return !scored.isEmpty()
                && scored.stream()
                        .noneMatch(cell -> cell.metric()
                                .beats(
                                        cell.score(ScoreKind.TEST).mean(),
                                        cell.finished().stream()
                                                .mapToDouble(done -> repeats.get(done.pick()
                                                                .trial()
                                                                .repeat())
                                                        .test())
                                                .average()
                                                .orElseThrow()));
    }
}
