package org.smallbatch.report.analysis;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.smallbatch.base.InputException;
import org.smallbatch.trainer.advice.Recommendation;
import org.smallbatch.trainer.plan.Plan;
import org.smallbatch.trainer.result.Baseline;
import org.smallbatch.trainer.result.RunResults;
import org.smallbatch.trainer.settings.KnownSettings;

/** All that a report says, before it takes the form of tables, plots and a page. */
public final class Analysis {
    private final RunResults results;
    private final List<CellSummary> cells;
    private final Grid grid;
    private final Comparisons selected;
    private final Comparisons last;
    private final List<String> notCompared;
    private final String progress;
    private final String verdict;
    private final List<String> fairness;
    private final Published published;
    private final Doubts doubts;
    private final List<BaselineScores> baselines;
    private final Map<String, Recommendation> recommendations = new LinkedHashMap<>();
    private final List<Map.Entry<Column, CriticalBatch>> criticalBatches;
    private final List<String> problems = new ArrayList<>();

    public Analysis(RunResults results) {
        this.results = results;
        cells = results.plan().cells().stream()
                .map(cell -> CellSummary.of(cell, results))
                .toList();
        grid = Grid.of(results.plan().axes(), cells);
        doubts = new Doubts(grid, results);
        selected = new Comparisons(grid, (cell, repeat) -> cell.score(ScoreKind.TEST, repeat), doubts::isSound);
        last = new Comparisons(grid, (cell, repeat) -> cell.score(ScoreKind.TEST_LAST, repeat), doubts::isSound);
        baselines = BaselineScores.of(results, cells);
        Recommendation.each(results)
                .forEach(each -> recommendations.put(
                        recommendations.isEmpty() ? "best.yaml" : "best-" + (recommendations.size() + 1) + ".yaml",
                        each));
        criticalBatches = grid.byBatchSize()
                ? grid.columns().stream()
                        .flatMap(column -> CriticalBatch.of(column).map(fit -> Map.entry(column, fit)).stream())
                        .toList()
                : List.of();
        List<Mismatch> mismatches = Mismatch.among(results.plan().axes(), cells);
        notCompared = Mismatch.notes(mismatches, cells);
        verdict = Verdict.of(grid, cells, selected, steps(), doubts, mismatches) + unbeatenBaseline();
        fairness = Fairness.notes(grid, results);
        var shortfall = new Shortfall(results, grid);
        progress = shortfall.progress();
        problems.addAll(shortfall.notes());
        Overlap.note(cells).ifPresent(problems::add);
        published = readPublished();
    }

    /** Cells that stop at one dev score differ in their steps, and not in their scores. */
    private Optional<Comparisons> steps() {
        boolean oneTarget = grid.columns().stream()
                        .allMatch(column -> column.cells().values().stream()
                                        .map(cell -> cell.settings().find(KnownSettings.STOP_AT_DEV))
                                        .distinct()
                                        .count()
                                == 1)
                && cells.stream().allMatch(cell -> cell.settings().has(KnownSettings.STOP_AT_DEV));
        return oneTarget
                ? Optional.of(new Comparisons(
                        grid,
                        (cell, repeat) -> cell.toTarget().get(repeat).stream()
                                .mapToDouble(cost -> Math.log((double) cost.steps()))
                                .findAny(),
                        cell -> false))
                : Optional.empty();
    }

    /** Of each data's, the strongest. Cells that stop at a target are not at their best. */
    private String unbeatenBaseline() {
        Map<String, String> unbeaten = new LinkedHashMap<>();
        baselines.stream()
                .filter(baseline -> baseline.isUnbeaten()
                        && !baseline.cells().get(0).settings().has(KnownSettings.STOP_AT_DEV))
                .forEach(baseline -> unbeaten.put(
                        baseline.label(),
                        "the " + baseline.name() + " ("
                                + Grid.joined(
                                        baseline.label(),
                                        Wording.score(
                                                baseline.score(Baseline::test).mean())) + ")"));
        return unbeaten.isEmpty() ? "" : " No cell beats " + Wording.some(List.copyOf(unbeaten.values())) + " on test.";
    }

    /** A fault in the published values must not cost the report of a night's work. */
    private Published readPublished() {
        if (results.published().isEmpty()) {
            return Published.NONE;
        }
        try {
            Published values = PublishedFile.read(results.published().get());
            if (cells.stream().allMatch(cell -> values.of(cell).isEmpty())) {
                problems.add("No published value has the settings of a cell of this table.");
            }
            return values;
        } catch (InputException unreadable) {
            problems.add("The published values are left out: " + unreadable.getMessage());
            return Published.NONE;
        }
    }

    public RunResults results() {
        return results;
    }

    public Plan plan() {
        return results.plan();
    }

    /** In the plan's order. */
    public List<CellSummary> cells() {
        return cells;
    }

    public Grid grid() {
        return grid;
    }

    /** On test, of the selected weights. The verdict rests on these. */
    public Comparisons comparisons() {
        return selected;
    }

    /** On test, of the final weights. */
    public Comparisons lastComparisons() {
        return last;
    }

    /** Along which axes scores cannot be compared, and why. */
    public List<String> notCompared() {
        return notCompared;
    }

    public String verdict() {
        return verdict;
    }

    /** What to run, if the verdict is inconclusive in whole or in part. */
    public Optional<String> settlingCommand() {
        return doubts.command();
    }

    public List<BaselineScores> baselines() {
        return baselines;
    }

    /** By the name of its experiment file: one for each group of cells that share their dev data. */
    public Map<String, Recommendation> recommendations() {
        return Collections.unmodifiableMap(recommendations);
    }

    /** The first few recommendations, in words. */
    public List<String> advice() {
        return recommendations.entrySet().stream()
                .limit(Wording.MOST_NAMED)
                .map(each -> Advice.of(
                        each.getValue(),
                        plan().axes(),
                        each.getKey(),
                        doubts.doubts(each.getValue().cell())))
                .toList();
    }

    /** For each column that has a target. */
    public List<Map.Entry<Column, CriticalBatch>> criticalBatches() {
        return criticalBatches;
    }

    public List<String> fairness() {
        return fairness;
    }

    public Published published() {
        return published;
    }

    /** What the report lacks and why, and what flatters its scores. */
    public List<String> problems() {
        return List.copyOf(problems);
    }

    /** Such as "48 trials: 40 done, 2 diverged, 6 missing". */
    public String progress() {
        return progress;
    }
}
