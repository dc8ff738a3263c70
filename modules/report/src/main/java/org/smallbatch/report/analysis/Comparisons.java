package org.smallbatch.report.analysis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Every cell against the top one of its column, on one score. They are corrected as one family. */
public final class Comparisons {
    private final ScoreKind split;
    private final List<Comparison> all;

    @SuppressWarnings("IdentityHashMapUsage") // A cell's own hash would walk all its trials.
    private final Map<CellSummary, Comparison> byCell = new IdentityHashMap<>();

    Comparisons(Grid grid, ScoreKind split) {
        List<Comparison> family = new ArrayList<>();
        for (Column column : grid.columns()) {
            CellSummary reference = column.cells().values().iterator().next();
            column.cells().entrySet().stream()
                    .skip(1)
                    .forEach(row ->
                            family.add(Comparison.paired(column, row.getKey(), row.getValue(), reference, split)));
        }
        this.split = split;
        this.all = holmCorrected(family);
        all.forEach(comparison -> byCell.put(comparison.cell(), comparison));
    }

    /** Holm (1979): the k-th smallest of m values of p is multiplied by m - k + 1, and their order is kept. */
    private static List<Comparison> holmCorrected(List<Comparison> family) {
        List<Integer> rising = IntStream.range(0, family.size())
                .boxed()
                .filter(i -> !Double.isNaN(family.get(i).p()))
                .sorted(Comparator.comparingDouble(i -> family.get(i).p()))
                .toList();
        List<Comparison> corrected = new ArrayList<>(family);
        double floor = 0;
        for (int rank = 0; rank < rising.size(); rank++) {
            Comparison comparison = family.get(rising.get(rank));
            floor = Math.max(floor, Math.min(1, (rising.size() - rank) * comparison.p()));
            corrected.set(rising.get(rank), comparison.withHolm(floor));
        }
        return List.copyOf(corrected);
    }

    public ScoreKind split() {
        return split;
    }

    public List<Comparison> all() {
        return all;
    }

    /** Empty for the top cell of a column. */
    public Optional<Comparison> of(CellSummary cell) {
        return Optional.ofNullable(byCell.get(cell));
    }
}
