package org.smallbatch.report.analysis;

import java.util.ArrayList;
import java.util.List;
import org.smallbatch.base.InputException;
import org.smallbatch.trainer.plan.Plan;
import org.smallbatch.trainer.result.RunResults;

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
    private final List<String> problems = new ArrayList<>();

    public Analysis(RunResults results) {
        this.results = results;
        cells = results.plan().cells().stream()
                .map(cell -> CellSummary.of(cell, results))
                .toList();
        grid = Grid.of(results.plan().axes(), cells);
        selected = new Comparisons(grid, ScoreKind.TEST);
        last = new Comparisons(grid, ScoreKind.TEST_LAST);
        List<Mismatch> mismatches = Mismatch.among(results.plan().axes(), cells);
        notCompared = Mismatch.notes(mismatches, cells);
        verdict = Verdict.of(grid, cells, selected.all(), mismatches);
        fairness = Fairness.notes(grid, results);
        var shortfall = new Shortfall(results, grid);
        progress = shortfall.progress();
        problems.addAll(shortfall.notes());
        Overlap.note(cells).ifPresent(problems::add);
        published = readPublished();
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
