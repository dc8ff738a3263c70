package org.smallbatch.report.analysis;

import static org.smallbatch.trainer.settings.KnownSettings.BATCH_SIZE;
import static org.smallbatch.trainer.settings.KnownSettings.DATASET;
import static org.smallbatch.trainer.settings.KnownSettings.TRAIN_FILE;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.smallbatch.trainer.plan.Axis;
import org.smallbatch.trainer.settings.Numbers;

/**
 * The cells, laid out with one axis down the side and the others across.
 *
 * @param side the name of that axis: the batch size if it is swept, or else the first axis along which some cells have
 *     one {@link ScoreBasis}. With no such axis it is the batch size all the same, and each column has one cell
 * @param rows its values, from the top
 */
public record Grid(String side, List<String> rows, List<Column> columns) {
    private record Place(String label, List<String> coordinates, ScoreBasis basis) {}

    static Grid of(List<Axis> axes, List<CellSummary> cells) {
        Optional<Integer> side = sideAxis(axes, cells);
        String sideName = side.map(axis -> axes.get(axis).name()).orElse(BATCH_SIZE.name());
        Function<CellSummary, String> rowOf =
                cell -> side.map(cell.cell().coordinates()::get).orElseGet(cell::batchSize);
        List<String> rows = new ArrayList<>(cells.stream().map(rowOf).distinct().toList());
        rows.sort(
                sideName.equals(BATCH_SIZE.name())
                        ? Comparator.comparingDouble(Grid::batchRank)
                        : Comparator.comparing(
                                ranks(axes.get(side.orElseThrow()).values())::get));

        Map<Place, List<CellSummary>> byPlace = cells.stream()
                .collect(Collectors.groupingBy(
                        cell -> place(cell, axes, side.orElse(-1)), LinkedHashMap::new, Collectors.toList()));
        Map<String, List<String>> dataByLabel = new HashMap<>();
        byPlace.forEach((place, members) -> dataByLabel
                .computeIfAbsent(place.label(), label -> new ArrayList<>())
                .add(members.get(0).dataName()));
        Comparator<CellSummary> downwards = Comparator.comparing(rowOf.andThen(ranks(rows)::get));
        List<Column> columns = new ArrayList<>();
        byPlace.forEach((place, members) -> {
            Map<String, CellSummary> byRow = new LinkedHashMap<>();
            members.stream().sorted(downwards).forEach(cell -> byRow.put(rowOf.apply(cell), cell));
            // Rows may each bring their own basis, which no axis across names.
            List<String> data = dataByLabel.getOrDefault(place.label(), List.of());
            String own = Set.copyOf(data).size() == data.size()
                    ? members.get(0).dataName()
                    : "scored as " + name(sideName, byRow.keySet().iterator().next());
            columns.add(new Column(data.size() > 1 ? joined(own, place.label()) : place.label(), place.basis(), byRow));
        });
        return new Grid(sideName, List.copyOf(rows), List.copyOf(columns));
    }

    private static Optional<Integer> sideAxis(List<Axis> axes, List<CellSummary> cells) {
        return IntStream.range(0, axes.size())
                .boxed()
                .filter(i -> axes.get(i).values().size() > 1)
                .sorted(Comparator.comparing(i -> sideRank(axes.get(i).name())))
                .filter(i -> axes.get(i).name().equals(BATCH_SIZE.name())
                        || cells.stream()
                                        .map(cell -> place(cell, axes, i))
                                        .distinct()
                                        .count()
                                < cells.size())
                .findFirst();
    }

    /** Training sets may share a test set, but readers expect them across the top. */
    private static int sideRank(String axis) {
        if (axis.equals(BATCH_SIZE.name())) {
            return 0;
        }
        return axis.equals(DATASET.name()) || axis.equals(TRAIN_FILE.name()) ? 2 : 1;
    }

    /** Numbers in rising order, then the full batch, then a tuned size. */
    private static double batchRank(String size) {
        return Numbers.real(size).orElse(size.equals(Axis.TUNED) ? Double.POSITIVE_INFINITY : Double.MAX_VALUE);
    }

    private static Map<String, Integer> ranks(List<String> values) {
        Map<String, Integer> ranks = new HashMap<>();
        values.forEach(value -> ranks.putIfAbsent(value, ranks.size()));
        return ranks;
    }

    private static Place place(CellSummary cell, List<Axis> axes, int side) {
        List<String> coordinates = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (int i = 0; i < axes.size(); i++) {
            if (i != side) {
                coordinates.add(cell.cell().coordinates().get(i));
                names.add(name(axes.get(i).name(), cell.cell().coordinates().get(i)));
            }
        }
        return new Place(String.join(", ", names), coordinates, cell.basis());
    }

    static String name(String axis, String value) {
        return axis.equals(Axis.VARIANT) || axis.equals(DATASET.name()) ? value : Wording.setting(axis) + " " + value;
    }

    /** Both with a comma between, or whichever is not empty. */
    public static String joined(String first, String second) {
        return first.isEmpty() || second.isEmpty() ? first + second : first + ", " + second;
    }

    public boolean byBatchSize() {
        return side.equals(BATCH_SIZE.name());
    }

    /** Such as "batch size". */
    public String sideLabel() {
        return Wording.setting(side);
    }

    /** Such as "batch size 35". */
    public String rowName(String row) {
        return name(side, row);
    }

    /** Such as "batch size 35, dropout 0.2". */
    public String cellName(String row, Column column) {
        return joined(rowName(row), column.label());
    }

    /** What these columns' rows are compared with, such as "batch size 1". */
    public String referenceName(List<Column> among) {
        List<String> references = among.stream()
                .filter(column -> column.cells().size() > 1)
                .map(Column::referenceRow)
                .distinct()
                .toList();
        if (references.size() == 1) {
            return rowName(references.get(0));
        }
        return byBatchSize() ? "the smallest batch size" : "the first " + sideLabel();
    }

    /** The metric of these columns with its unit, or "score" if they have several. */
    public static String metricName(List<Column> among) {
        var metrics =
                among.stream().map(column -> column.basis().metric()).distinct().toList();
        return metrics.size() == 1 ? Wording.metricWithUnit(metrics.get(0)) : "score";
    }
}
