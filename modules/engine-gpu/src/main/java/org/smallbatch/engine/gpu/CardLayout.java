package org.smallbatch.engine.gpu;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.smallbatch.model.Layout;
import org.smallbatch.model.Tensor;

/** Where a network's parameters lie on the card, from address 0, each padded as {@link UnitRows} says. */
final class CardLayout {

    /** A tensor [rows, columns, taps], as PyTorch orders it, lies on the card as [taps, padded rows, padded columns]. */
    private record Placement(Tensor tensor, UnitRows rows, UnitRows columns, int taps, Matrix matrix) {

        /** Calls back for each run of values that are neighbours both in the layout and on the card. */
        void forEachRun(Run run) {
            int rowCount = tensor.length() / taps / (columns.blocks() * columns.size());
            if (taps == 1 && matrix.size() == tensor.length()) {
                run.at(tensor.offset(), matrix.at(), tensor.length());
                return;
            }
            int length = taps == 1 ? columns.size() : 1;
            int tapStride = rows.padded() * matrix.columns();
            int inLayout = tensor.offset();
            for (int row = 0; row < rowCount; row++) {
                int rowAt = matrix.at() + rows.placeOf(row) * matrix.columns();
                for (int column = 0; column < columns.blocks() * columns.size(); column += length) {
                    int at = rowAt + columns.placeOf(column);
                    for (int tap = 0; tap < taps; tap++, inLayout += length) {
                        run.at(inLayout, at + tap * tapStride, length);
                    }
                }
            }
        }
    }

    @FunctionalInterface
    private interface Run {
        void at(int inLayout, int onCard, int length);
    }

    private final Map<String, Placement> placements = new LinkedHashMap<>();
    private final Layout layout;
    private long words;

    CardLayout(Layout layout) {
        this.layout = layout;
    }

    /** Gives a tensor the next place, if it has none yet. Any taps lie one below another. */
    Matrix matrix(String tensor, UnitRows rows, UnitRows columns) {
        return place(layout.tensor(tensor), rows, rows.padded(), columns);
    }

    /** One that has its place. */
    Matrix matrix(String tensor) {
        return Objects.requireNonNull(placements.get(tensor), tensor).matrix();
    }

    /** As one row. */
    Matrix vector(String tensor, UnitRows units) {
        return place(layout.tensor(tensor), UnitRows.of(1), 1, units);
    }

    private Matrix place(Tensor tensor, UnitRows rows, int rowCount, UnitRows columns) {
        Placement placement = placements.computeIfAbsent(tensor.name(), name -> {
            int taps = tensor.shape().size() == 3 ? tensor.shape().get(2) : 1;
            var matrix = Matrix.dense((int) words, taps * rowCount, columns.padded());
            words += (long) matrix.rows() * matrix.columns();
            return new Placement(tensor, rows, columns, taps, matrix);
        });
        return placement.matrix();
    }

    long words() {
        return words;
    }

    float[] toCard(float[] values) {
        float[] onCard = new float[(int) words];
        forEachRun((from, to, count) -> System.arraycopy(values, from, onCard, to, count));
        return onCard;
    }

    float[] fromCard(float[] onCard) {
        float[] values = new float[layout.length()];
        forEachRun((to, from, count) -> System.arraycopy(onCard, from, values, to, count));
        return values;
    }

    private void forEachRun(Run run) {
        placements.values().forEach(placement -> placement.forEachRun(run));
    }

    /** In the order of their addresses. */
    void forEachTensor(BiConsumer<Tensor, Matrix> action) {
        placements.values().forEach(placement -> action.accept(placement.tensor(), placement.matrix()));
    }
}
