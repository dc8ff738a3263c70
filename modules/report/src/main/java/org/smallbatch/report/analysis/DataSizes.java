package org.smallbatch.report.analysis;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.smallbatch.trainer.plan.Axis;
import org.smallbatch.trainer.result.Splits;

/**
 * The sizes of the splits that some cells share.
 *
 * @param label which cells, such as "train fraction 0.5"; empty if all
 */
public record DataSizes(String label, List<Splits.Sizes> repeats) {
    /** None for a folder that has no record of them. */
    public static List<DataSizes> of(List<Axis> axes, List<CellSummary> cells) {
        Map<List<Splits.Sizes>, List<CellSummary>> sharing = cells.stream()
                .collect(Collectors.groupingBy(CellSummary::sizes, LinkedHashMap::new, Collectors.toList()));
        return sharing.entrySet().stream()
                .filter(group -> !group.getKey().isEmpty())
                .map(group -> new DataSizes(label(axes, group.getValue()), group.getKey()))
                .toList();
    }

    static String label(List<Axis> axes, List<CellSummary> cells) {
        List<String> names = new ArrayList<>();
        for (int i = 0; i < axes.size(); i++) {
            int axis = i;
            List<String> values = cells.stream()
                    .map(cell -> cell.cell().coordinates().get(axis))
                    .distinct()
                    .toList();
            if (values.size() < axes.get(axis).values().size()) {
                names.add(Grid.name(axes.get(axis).name(), String.join(" or ", values)));
            }
        }
        return String.join(", ", names);
    }

    /** Over the repeats. */
    public double mean(DataSplit split, ToIntFunction<Splits.Size> count) {
        return repeats.stream().map(split::of).mapToInt(count).average().orElseThrow();
    }

    public boolean differsByRepeat() {
        return repeats.stream().distinct().count() > 1;
    }
}
