package org.smallbatch.engine.simd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.smallbatch.engine.simd.Samples.assertMatrix;
import static org.smallbatch.engine.simd.Samples.snapshot;
import static org.smallbatch.engine.simd.Samples.sum;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.smallbatch.engine.simd.Samples.Element;

/** Each product against three plain loops in double precision. */
class ProductsTest {
    /** Activations [rows, inputs] and weights [inputs, outputs]. */
    record Shape(int rows, int inputs, int outputs) {
        /** The rounding of a float32 sum of unit-size terms grows about as their number. */
        double tolerance() {
            return 1e-6 * (5 + Math.max(rows, Math.max(inputs, outputs)));
        }
    }

    /** Every remainder of a tile and a vector, then each size past a block or a band, alone and in pairs. */
    static final List<Shape> SHAPES = Stream.concat(
                    IntStream.rangeClosed(1, 23).mapToObj(rows -> new Shape(rows, 24 - rows, 1 + 6 * rows)),
                    Stream.of(
                            new Shape(1, 407, 405),
                            new Shape(2, 11, 803),
                            new Shape(7, 803, 19),
                            new Shape(19, 243, 21),
                            new Shape(17, 41, 411),
                            new Shape(7, 243, 403),
                            new Shape(243, 3, 409),
                            new Shape(131, 3, 809),
                            new Shape(245, 243, 5),
                            new Shape(483, 7, 9),
                            new Shape(3, 5, 3301)))
            .toList();

    private final Samples samples = new Samples();
    private final Crew crew = new Crew(samples.arena());
    private final Segments segments = new Segments(crew);
    private final Products products = new Products(crew, segments);

    @ParameterizedTest
    @FieldSource("SHAPES")
    void addTimesChangesItsRowsAndNoOthers(Shape shape) {
        Matrix a = samples.matrix(shape.rows + 2, shape.inputs);
        Matrix w = samples.banded(shape.inputs, shape.outputs);
        Matrix c = samples.matrix(shape.rows + 2, shape.outputs);
        Element before = snapshot(c);

        products.addTimes(c, 1, a, 2, w, shape.rows);

        assertMatrix(
                c,
                (i, j) -> before.at(i, j)
                        + (i == 0 || i > shape.rows
                                ? 0
                                : sum(shape.inputs, k -> (double) a.get(i + 1, k) * w.get(k, j))),
                shape.tolerance());
    }

    @ParameterizedTest
    @FieldSource("SHAPES")
    void affineOverwritesItsRows(Shape shape) {
        Matrix a = samples.matrix(shape.rows, shape.inputs);
        Matrix w = samples.banded(shape.inputs, shape.outputs);
        Matrix bias = samples.matrix(1, shape.outputs);
        Matrix c = samples.matrix(shape.rows, shape.outputs);

        products.affine(c, a, w, bias, shape.rows);

        assertMatrix(
                c,
                (i, j) -> bias.get(0, j) + sum(shape.inputs, k -> (double) a.get(i, k) * w.get(k, j)),
                shape.tolerance());
    }

    @ParameterizedTest
    @FieldSource("SHAPES")
    void addTransposedTimesUsesItsRowsAndNoOthers(Shape shape) {
        Matrix a = samples.matrix(shape.rows + 2, shape.inputs);
        Matrix b = samples.matrix(shape.rows + 2, shape.outputs);
        Matrix w = samples.banded(shape.inputs, shape.outputs);
        Element before = snapshot(w);

        products.addTransposedTimes(w, -0.5f, a, b, 1, 1 + shape.rows);

        assertMatrix(
                w,
                (i, j) -> before.at(i, j) - 0.5 * sum(shape.rows, k -> (double) a.get(k + 1, i) * b.get(k + 1, j)),
                shape.tolerance());
    }

    @ParameterizedTest
    @FieldSource("SHAPES")
    void timesTransposedOverwritesItsRowsWhateverCameBefore(Shape shape) {
        leaveNaNInTheScratch();
        Matrix a = samples.matrix(shape.rows + 2, shape.outputs);
        Matrix w = samples.banded(shape.inputs, shape.outputs);
        Matrix c = samples.matrix(shape.rows + 2, shape.inputs);
        Element before = snapshot(c);

        products.timesTransposed(c, 1, a, 2, w, shape.rows);

        assertMatrix(
                c,
                (i, j) -> i == 0 || i > shape.rows
                        ? before.at(i, j)
                        : sum(shape.outputs, k -> (double) a.get(i + 1, k) * w.get(j, k)),
                shape.tolerance());
    }

    /** Inner units in one, two and four segments, with either operand transposed. */
    @ParameterizedTest
    @CsvSource({"5, 9, 21", "19, 21, 131", "2, 403, 131", "245, 3, 1030"})
    void innerUnitsAreMultipliedAcrossTheirBands(int rows, int outer, int units) {
        Matrix x = samples.matrix(rows, outer);
        Matrix up = samples.filled(Matrix.ofInnerColumns(samples.arena(), outer, units));
        Matrix down = samples.filled(Matrix.ofInnerRows(samples.arena(), units, outer));
        Matrix inner = samples.filled(Matrix.ofInnerColumns(samples.arena(), rows, units));
        Matrix wide = samples.filled(inner.twin(samples.arena()));
        Matrix narrow = samples.matrix(rows, outer);
        double tolerance = new Shape(rows, outer, units).tolerance();

        products.times(wide, x, up, rows);
        assertMatrix(wide, (i, j) -> sum(outer, k -> (double) x.get(i, k) * up.get(k, j)), tolerance);
        products.timesTransposed(wide, 0, x, 0, down, rows);
        assertMatrix(wide, (i, j) -> sum(outer, k -> (double) x.get(i, k) * down.get(j, k)), tolerance);
        products.times(narrow, inner, down, rows);
        assertMatrix(narrow, (i, j) -> sum(units, k -> (double) inner.get(i, k) * down.get(k, j)), tolerance);
        products.timesTransposed(narrow, 0, inner, 0, up, rows);
        assertMatrix(narrow, (i, j) -> sum(units, k -> (double) inner.get(i, k) * up.get(j, k)), tolerance);

        var upSquares = new Squares(crew, up);
        var downSquares = new Squares(crew, down);
        products.transposedTimes(up, x, inner, rows, upSquares);
        products.transposedTimes(down, inner, x, rows, downSquares);
        assertMatrix(up, (i, j) -> sum(rows, k -> (double) x.get(k, i) * inner.get(k, j)), tolerance);
        assertMatrix(down, (i, j) -> up.get(j, i), tolerance);
        double squares = squares(new Shape(rows, outer, units), up::get);
        assertThat(upSquares.sum()).isCloseTo(squares, withinPercentage(1e-3));
        assertThat(downSquares.sum()).isCloseTo(squares, withinPercentage(1e-3));
    }

    private void leaveNaNInTheScratch() {
        Matrix a = samples.matrix(16, 40);
        for (int i = 0; i < a.rows * a.columns; i++) {
            a.set(i / a.columns, i % a.columns, Float.NaN);
        }
        products.timesTransposed(samples.matrix(16, 40), 0, a, 0, samples.banded(40, 40), 16);
    }

    @ParameterizedTest
    @FieldSource("SHAPES")
    void oneRowIsMultipliedInEitherOrder(Shape shape) {
        Matrix x = samples.matrix(1, shape.inputs);
        Matrix d = samples.matrix(1, shape.outputs);
        Matrix w = samples.banded(shape.inputs, shape.outputs);
        Matrix y = samples.matrix(2, shape.outputs);
        Matrix dx = samples.matrix(2, shape.inputs);
        Element before = snapshot(y);

        for (int row = 0; row < 2; row++) {
            products.addRowTimes(y, row, x, 0, w, row == 1);
            products.rowTimesTransposed(dx, row, d, 0, w, row == 1);
        }

        assertMatrix(
                y,
                (i, j) -> before.at(i, j) + sum(shape.inputs, k -> (double) x.get(0, k) * w.get(k, j)),
                shape.tolerance());
        assertMatrix(dx, (i, j) -> sum(shape.outputs, k -> (double) d.get(0, k) * w.get(j, k)), shape.tolerance());
    }

    @ParameterizedTest
    @FieldSource("SHAPES")
    void aRowSumAddsItsTermsOnce(Shape shape) {
        Matrix x = samples.matrix(shape.rows, shape.outputs);
        Matrix y = samples.matrix(1, shape.outputs);
        float[] scales = samples.floats(shape.rows);
        Element before = snapshot(y);
        var rowSum = new RowSum(samples.arena(), shape.rows, shape.outputs);

        for (int row = 0; row < shape.rows; row++) {
            rowSum.add(scales[row], x.at(row));
        }
        rowSum.drainTo(y.data, y.at(0), x.data, x.width);
        rowSum.drainTo(y.data, y.at(0), x.data, x.width);

        assertMatrix(
                y,
                (i, j) -> before.at(i, j) + sum(shape.rows, k -> (double) scales[k] * x.get(k, j)),
                shape.tolerance());
    }

    @ParameterizedTest
    @FieldSource("SHAPES")
    void weightsAreTransposedAcrossBands(Shape shape) {
        Matrix w = samples.banded(shape.inputs, shape.outputs);
        Matrix transposed = samples.banded(shape.outputs, shape.inputs);

        transposed.copyTransposed(w);

        assertMatrix(transposed, (i, j) -> w.get(j, i), 0);
    }

    @ParameterizedTest
    @FieldSource("SHAPES")
    void normsMatchTheSumOfSquares(Shape shape) {
        int rows = Math.min(shape.rows, Grams.MAX_FACTOR_ROWS);
        Matrix a = samples.matrix(shape.rows, shape.inputs);
        Matrix b = samples.matrix(shape.rows, shape.outputs);
        Matrix w = samples.banded(shape.inputs, shape.outputs);

        assertThat(new Squares(crew, w).of(w.rows)).isCloseTo(squares(shape, w::get), withinPercentage(1e-3));
        assertThat(new Grams(crew, segments).squaredOfTransposedTimes(a, b, rows))
                .isCloseTo(
                        squares(shape, (i, j) -> sum(rows, k -> (double) a.get(k, i) * b.get(k, j))),
                        withinPercentage(1e-3));
    }

    private static double squares(Shape shape, Element element) {
        return sum(shape.inputs, i -> sum(shape.outputs, j -> Math.pow(element.at(i, j), 2)));
    }
}
