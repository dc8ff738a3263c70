package org.smallbatch.report.analysis;

import com.google.common.collect.ContiguousSet;
import com.google.common.collect.DiscreteDomain;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.smallbatch.base.Phrases;
import org.smallbatch.trainer.plan.PlannedTrial;
import org.smallbatch.trainer.plan.TrialId;
import org.smallbatch.trainer.result.Outcome;
import org.smallbatch.trainer.result.RunResults;
import org.smallbatch.trainer.result.TrialRecord;

/** How much of the plan has ended, and what has not. */
final class Shortfall {
    private static final String MISSING = "missing";
    private static final int LONGEST_CAUSE = 200;

    private final RunResults results;
    private final Grid grid;
    private final List<TrialId> trials;

    Shortfall(RunResults results, Grid grid) {
        this.results = results;
        this.grid = grid;
        this.trials = results.trials().stream().map(PlannedTrial::id).toList();
    }

    String progress() {
        Map<String, Long> counts = trials.stream()
                .collect(Collectors.groupingBy(
                        id -> outcome(id).map(Outcome::status).orElse(MISSING), Collectors.counting()));
        return Stream.of("done", "diverged", "failed", MISSING)
                .filter(counts::containsKey)
                .map(status -> Phrases.number(counts.getOrDefault(status, 0L)) + " " + status)
                .collect(Collectors.joining(", ", Phrases.count(trials.size(), "trial") + ": ", ""));
    }

    List<String> notes() {
        return Stream.of(missing(), failed()).flatMap(Optional::stream).toList();
    }

    private Optional<String> missing() {
        List<String> repeats = new ArrayList<>();
        List<String> named = new ArrayList<>();
        for (Column column : grid.columns()) {
            column.cells().forEach((row, cell) -> {
                if (cell.missing() > 0) {
                    String which = missingRepeats(cell);
                    repeats.add(which);
                    named.add(which + " of " + grid.cellName(row, column));
                }
            });
        }
        if (named.isEmpty()) {
            return Optional.empty();
        }
        boolean everywhere = named.size() > 1
                && named.size() == results.plan().cells().size()
                && repeats.stream().distinct().count() == 1;
        return Optional.of("Missing: " + (everywhere ? repeats.get(0) + " of every cell" : Wording.some(named))
                + ". Running the experiment again, or its unfinished shards, does what is left.");
    }

    /** Such as "repeats 0, 3–9". */
    private static String missingRepeats(CellSummary cell) {
        RangeSet<Integer> runs = TreeRangeSet.create();
        for (int repeat = 0; repeat < cell.picks().size(); repeat++) {
            if (cell.picks().get(repeat).isEmpty()) {
                runs.add(Range.closedOpen(repeat, repeat + 1));
            }
        }
        if (runs.asRanges().size() > Wording.MOST_NAMED) {
            return Phrases.count(cell.missing(), "repeat");
        }
        return runs.asRanges().stream()
                .map(run -> ContiguousSet.create(run, DiscreteDomain.integers()))
                .map(run -> run.first() + (run.size() == 1 ? "" : "–" + run.last()))
                .collect(Collectors.joining(", ", cell.missing() == 1 ? "repeat " : "repeats ", ""));
    }

    private Optional<String> failed() {
        Map<String, Long> byCause = new LinkedHashMap<>();
        for (TrialId id : trials) {
            if (outcome(id).orElse(null) instanceof Outcome.Failed failure) {
                byCause.merge(StringUtils.abbreviate(failure.cause(), LONGEST_CAUSE), 1L, Long::sum);
            }
        }
        List<String> causes = byCause.entrySet().stream()
                .map(cause -> cause.getKey() + " (" + Phrases.count(cause.getValue(), "trial") + ")")
                .toList();
        return causes.isEmpty()
                ? Optional.empty()
                : Optional.of("Failed: " + Wording.some(causes) + ". The next run tries again.");
    }

    private Optional<Outcome> outcome(TrialId id) {
        return results.record(id).map(TrialRecord::outcome);
    }
}
