package org.smallbatch.report.analysis;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.smallbatch.trainer.plan.Axis;

/**
 * An axis that changes what is scored.
 *
 * @param difference such as "are of different labels"
 */
record Mismatch(String axis, String difference) {
    static List<Mismatch> among(List<Axis> axes, List<CellSummary> cells) {
        Set<Mismatch> found = new LinkedHashSet<>();
        for (int axis = 0; axis < axes.size(); axis++) {
            Map<List<String>, ScoreBasis> firstInLine = new HashMap<>();
            for (CellSummary cell : cells) {
                List<String> line = new ArrayList<>(cell.cell().coordinates());
                line.remove(axis);
                ScoreBasis basis = cell.basis();
                ScoreBasis first = firstInLine.computeIfAbsent(line, unseen -> basis);
                if (!first.equals(basis)) {
                    found.add(new Mismatch(axes.get(axis).name(), first.differenceFrom(basis)));
                }
            }
        }
        return List.copyOf(found);
    }

    static List<String> notes(List<Mismatch> mismatches, List<CellSummary> cells) {
        List<String> notes = new ArrayList<>();
        mismatches.forEach(
                mismatch -> notes.add(Wording.capitalised(mismatch.clause()) + ", so they are not compared."));
        if (!notes.isEmpty() && cells.get(0).sizes().isEmpty()) {
            notes.add("That is judged from the settings, since this folder has no record of what was scored.");
        }
        return List.copyOf(notes);
    }

    String clause() {
        return "scores across " + Wording.setting(axis) + " " + difference;
    }
}
