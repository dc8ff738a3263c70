package org.smallbatch.engine.simd;

import static org.smallbatch.engine.simd.Samples.assertMatrix;
import static org.smallbatch.engine.simd.Samples.snapshot;
import static org.smallbatch.engine.simd.Samples.sum;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.smallbatch.engine.simd.ProductsTest.Shape;
import org.smallbatch.engine.simd.Samples.Element;

/** Each product of listed inputs against three plain loops in double precision. */
class SparseProductsTest {
    /** Empty lists, then each size past a panel, a block, a band or a segment, then weights that are fetched ahead. */
    static final List<Shape> SHAPES = List.of(
            new Shape(1, 7, 5),
            new Shape(9, 13, 81),
            new Shape(48, 3, 97),
            new Shape(5, 64, 9),
            new Shape(49, 101, 21),
            new Shape(243, 3, 19),
            new Shape(3, 403, 9),
            new Shape(11, 5, 411),
            new Shape(50, 3, 1611),
            new Shape(2, 1311, 400));

    private final Samples samples = new Samples();
    private final Crew crew = new Crew(samples.arena());
    private final SparseProducts products = new SparseProducts(crew, new Segments(crew));

    /** About half of x is dropped. A kept value may be zero too, and still has a derivative. */
    private final class Layer {
        final Matrix factors;
        final Matrix x;
        final Matrix w;
        final Matrix d;
        final Lists byRow;
        final Lists byUnit;

        Layer(Shape shape) {
            factors = samples.matrix(shape.rows(), shape.inputs());
            x = samples.matrix(shape.rows(), shape.inputs());
            for (int i = 0; i < x.rows * x.columns; i++) {
                int row = i / x.columns;
                int unit = i % x.columns;
                factors.set(row, unit, Math.max(0, factors.get(row, unit)));
                x.set(row, unit, factors.get(row, unit) > 0 && i % 7 > 0 ? x.get(row, unit) : 0);
            }
            w = samples.banded(shape.inputs(), shape.outputs());
            d = samples.filled(Matrix.ofPanels(samples.arena(), shape.rows(), shape.outputs()));
            byRow = new Lists(samples.arena(), x.rows, x.columns, PanelProducts.BLOCK_UNITS);
            byUnit = new Lists(samples.arena(), x.columns, x.rows, PanelProducts.BLOCK_ROWS);
            byRow.shape(x.rows, x.columns);
            for (int block = 0; block < byRow.blocks(); block++) {
                for (int row = 0; row < x.rows; row++) {
                    byRow.set(block, row, kept(row, byRow.first(block), byRow.size(block)), x);
                }
            }
            byUnit.transpose(byRow);
        }

        private long kept(int row, int first, int count) {
            return IntStream.range(0, count)
                    .filter(place -> factors.get(row, first + place) > 0)
                    .mapToLong(place -> 1L << place)
                    .sum();
        }

        /** From the second row on. */
        Element derivatives(Matrix dx) {
            Element before = snapshot(dx);
            Element weights = snapshot(w);
            return (i, j) -> i == 0
                    ? before.at(i, j)
                    : Math.signum(factors.get(i - 1, j)) * sum(w.columns, k -> d.get(i - 1, k) * weights.at(j, k));
        }

        Element stepped(Matrix target) {
            Element before = snapshot(target);
            return (i, j) -> before.at(i, j) - 0.5 * sum(x.rows, k -> (double) x.get(k, i) * d.get(k, j));
        }
    }

    @ParameterizedTest
    @FieldSource("SHAPES")
    void affineOverwritesItsRows(Shape shape) {
        var layer = new Layer(shape);
        Matrix bias = samples.matrix(1, shape.outputs());

        products.affine(layer.d, layer.byRow, layer.w, bias, new OwedGradient(layer.w));

        assertMatrix(
                layer.d,
                (i, j) -> bias.get(0, j) + sum(shape.inputs(), k -> (double) layer.x.get(i, k) * layer.w.get(k, j)),
                shape.tolerance());
    }

    @ParameterizedTest
    @FieldSource("SHAPES")
    void affineFirstMakesTheOwedUpdateFromWhatItOverwrites(Shape shape) {
        var layer = new Layer(shape);
        Matrix bias = Matrix.of(samples.arena(), 1, shape.outputs());
        Matrix expected = layer.w.twin(samples.arena());
        Element stepped = layer.stepped(layer.w);
        for (int i = 0; i < expected.rows * expected.columns; i++) {
            expected.set(i / expected.columns, i % expected.columns, (float)
                    stepped.at(i / expected.columns, i % expected.columns));
        }
        var owed = new OwedGradient(layer.w);
        owed.set(-0.5f, layer.byUnit, layer.d);

        products.affine(layer.d, layer.byRow, layer.w, bias, owed);
        products.settle(layer.w, owed);

        assertMatrix(layer.w, expected::get, shape.tolerance());
        assertMatrix(
                layer.d,
                (i, j) -> sum(shape.inputs(), k -> (double) layer.x.get(i, k) * layer.w.get(k, j)),
                shape.tolerance());
    }

    @ParameterizedTest
    @FieldSource("SHAPES")
    void theBackwardProductsPassBackAndStep(Shape shape) {
        var layer = new Layer(shape);
        Matrix dx = samples.matrix(shape.rows() + 1, shape.inputs());
        Element derivatives = layer.derivatives(dx);
        Element stepped = layer.stepped(layer.w);

        // The first must leave its scratch ready for the second.
        products.passBack(dx, 1, layer.byUnit, layer.d, layer.w, null, 0);
        products.passBack(dx, 1, layer.byUnit, layer.d, layer.w, null, 0);
        products.addTransposedTimes(layer.w, -0.5f, layer.byUnit, layer.d);

        assertMatrix(dx, derivatives, shape.tolerance());
        assertMatrix(layer.w, stepped, shape.tolerance());
    }

    @ParameterizedTest
    @FieldSource("SHAPES")
    void passingBackAlsoStepsATargetWhichForOneBlockMayBeTheWeights(Shape shape) {
        var layer = new Layer(shape);
        Matrix dx = samples.matrix(shape.rows() + 1, shape.inputs());
        Element derivatives = layer.derivatives(dx);
        Matrix target = layer.byUnit.blocks() == 1 ? layer.w : samples.banded(shape.inputs(), shape.outputs());
        Element stepped = layer.stepped(target);

        products.passBack(dx, 1, layer.byUnit, layer.d, layer.w, target, -0.5f);

        assertMatrix(dx, derivatives, shape.tolerance());
        assertMatrix(target, stepped, shape.tolerance());
    }
}
