package org.smallbatch.engine.simd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.smallbatch.engine.simd.Lanes.LANES;
import static org.smallbatch.engine.simd.Samples.assertMatrix;
import static org.smallbatch.engine.simd.Samples.snapshot;
import static org.smallbatch.engine.simd.Samples.sum;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.smallbatch.engine.simd.Samples.Element;
import org.smallbatch.model.Dropout;

/** The element-wise kernels against their formulas, at lengths around every lane count. */
class KernelsTest {
    static final List<Integer> LENGTHS = List.of(1, 3, 4, 5, 7, 8, 9, 15, 16, 17, 301);

    /** A few roundings of values near 1. */
    private static final double ROUNDING = 2e-6;

    private final Samples samples = new Samples();
    private final float[] lanes = new float[LANES];

    @ParameterizedTest
    @FieldSource("LENGTHS")
    void addStopsAtItsLength(int length) {
        Matrix x = samples.matrix(1, length + 20);
        Matrix y = samples.matrix(1, length + 20);
        Element before = snapshot(y);

        VectorKernels.add(y.data, y.at(0, 1), x.data, x.at(0, 2), length);

        assertMatrix(y, (i, j) -> before.at(i, j) + (j >= 1 && j <= length ? x.get(0, j + 1) : 0), ROUNDING);
    }

    @ParameterizedTest
    @FieldSource("LENGTHS")
    void winnersPassBackThroughATapBeforeItMoves(int filters) {
        int windows = 3;
        float[] bestWindows = new float[filters];
        for (int filter = 0; filter < filters; filter++) {
            bestWindows[filter] = (filter + 2) % (windows + 1) - 1;
        }
        float[] d = samples.floats(filters);
        Matrix w = samples.banded(windows * filters, RowKernels.WINDOW);
        Matrix x = samples.matrix(1, RowKernels.WINDOW);
        Matrix dx = samples.matrix(1, RowKernels.WINDOW);
        Element wBefore = snapshot(w);
        Element dxBefore = snapshot(dx);
        var winners = new Winners(samples.arena(), filters, windows);

        winners.sort(windows, bestWindows, 0, d, 0);
        RowKernels.passBackAndUpdate(
                winners,
                winners.start(1),
                winners.start(3),
                -0.25f,
                w.data,
                w.at(0),
                x.data,
                x.at(0),
                dx.data,
                dx.at(0));

        Element dScores =
                (i, tap) -> tap >= filters && (int) bestWindows[tap % filters] == tap / filters ? d[tap % filters] : 0;
        assertMatrix(
                dx,
                (i, j) -> dxBefore.at(i, j) + sum(w.rows, tap -> dScores.at(0, tap) * wBefore.at(tap, j)),
                ROUNDING * filters);
        assertMatrix(w, (tap, j) -> wBefore.at(tap, j) - 0.25 * dScores.at(0, tap) * x.get(0, j), ROUNDING);
    }

    @Test
    void scaleZeroesWhatIsTiny() {
        float[] x = Arrays.copyOf(new float[] {2, -2, 1e-20f, Float.NaN}, LANES);

        VectorKernels.scale(x, 0, LANES, 0.25f);

        assertThat(x).startsWith(0.5f, -0.5f, 0, Float.NaN);
    }

    @ParameterizedTest
    @FieldSource("LENGTHS")
    void maxFindsTheLargestInAnyVectorAndNothingOutside(int vectors) {
        for (int vector = 0; vector < vectors; vector++) {
            float[] x = samples.floats(2 + vectors * LANES);
            x[0] = x[x.length - 1] = 200;
            x[1 + vector * LANES + vector % LANES] = 100;

            assertThat(VectorKernels.max(x, 1, vectors * LANES, lanes)).isEqualTo(100);
        }
    }

    @ParameterizedTest
    @FieldSource("LENGTHS")
    void columnMaximaNamesTheFirstRowAboveZero(int columns) {
        int rows = 4;
        float[] x = samples.floats(rows * columns + LANES);
        System.arraycopy(x, 0, x, 2 * columns, columns);
        Matrix maxima = samples.matrix(2, columns);
        Matrix maximaRows = samples.matrix(2, columns);

        VectorKernels.columnMaxima(x, rows, columns, maxima, maximaRows, 1);

        for (int column = 0; column < columns; column++) {
            float largest = 0;
            int largestRow = -1;
            for (int row = 0; row < rows; row++) {
                if (x[row * columns + column] > largest) {
                    largest = x[row * columns + column];
                    largestRow = row;
                }
            }
            assertThat(maxima.get(1, column)).isEqualTo(largest);
            assertThat(maximaRows.get(1, column)).isEqualTo((float) largestRow);
        }
    }

    @Test
    void expIsWithinTwoUnitsInTheLastPlace() {
        float[] x = new float[4096];
        for (int i = 0; i < x.length; i++) {
            x[i] = -i / 83f;
        }
        float[] exp = x.clone();

        double total = ExponentialKernels.exp(exp, 0, x.length, 0, lanes);

        for (int i = 0; i < x.length; i++) {
            assertThat((double) exp[i]).isCloseTo(Math.exp(x[i]), within(2.0 * Math.ulp(exp[i])));
        }
        assertThat(total).isCloseTo(sum(x.length, i -> Math.exp(x[i])), withinPercentage(1e-3));
    }

    @Test
    void expNeverUnderflowsAndPassesNaNOn() {
        float[] x = Arrays.copyOf(new float[] {-100, Float.NEGATIVE_INFINITY, Float.NaN}, LANES);

        assertThat(ExponentialKernels.exp(x, 0, LANES, 0, lanes)).isNaN();
        assertThat(x[0]).isBetween(Float.MIN_NORMAL, Lanes.TINY).isEqualTo(x[1]);
    }

    @Test
    void tanhKeepsItsDigitsAtEveryScale() {
        float[] x = new float[2048];
        for (int i = 0; i < x.length; i++) {
            x[i] = (float) Math.pow(1.03, i - 1500) * (i % 2 == 0 ? 1 : -1);
        }
        float[] tanh = x.clone();
        float[] slopes = new float[x.length];
        Arrays.fill(slopes, 1);

        ExponentialKernels.squash(tanh, 0, x.length, slopes);

        for (int i = 0; i < x.length; i++) {
            assertThat((double) tanh[i]).isCloseTo(Math.tanh(x[i]), within(4.0 * Math.ulp(tanh[i])));
        }
    }

    @ParameterizedTest
    @FieldSource("LENGTHS")
    void dropoutIsTheModelsOwn(int length) {
        var dropout = new Dropout(0.3, 7);
        Matrix x = samples.matrix(1, length);
        Element before = snapshot(x);

        DropoutKernels.mask(x.data, x.at(0), x.width, -12345, dropout.threshold(), dropout.scale());

        assertMatrix(x, (i, j) -> (float) before.at(i, j) * dropout.factor(-12345, j), 0);
        int count = Math.min(Long.SIZE, length);
        long kept = DropoutKernels.kept(3, count, -12345, dropout.threshold());
        for (int place = 0; place < Long.SIZE; place++) {
            assertThat((kept >>> place & 1) == 1).isEqualTo(place < count && dropout.factor(-12345, 3 + place) > 0);
        }
    }

    @ParameterizedTest
    @FieldSource("LENGTHS")
    void aCellGoesForwardAndBack(int hidden) {
        var cells = new Cells(samples.arena(), hidden, new ChunkSize(1, 1));
        Element raw = snapshot(samples.filled(cells.gates));
        Element h = snapshot(samples.filled(cells.h));
        Element c = snapshot(samples.filled(cells.c));
        Element dh = snapshot(samples.filled(cells.dh));
        Element dc = snapshot(samples.filled(cells.dc));
        float[] dy = samples.floats(hidden + LANES);

        cells.advance(0, 0);
        CellKernels.backward(cells, 0, 0, dy, 0);

        assertMatrix(cells.previousH, h, 0);
        for (int unit = 0; unit < hidden; unit++) {
            double i = sigmoid(raw.at(0, unit));
            double f = sigmoid(raw.at(0, hidden + unit));
            double g = Math.tanh(raw.at(0, 2 * hidden + unit));
            double o = sigmoid(raw.at(0, 3 * hidden + unit));
            double cell = f * c.at(0, unit) + i * g;
            double tanh = Math.tanh(cell);
            double dHidden = dy[unit] + dh.at(0, unit);
            double dCell = dHidden * o * (1 - tanh * tanh) + dc.at(0, unit);
            double[] expected = {
                cell,
                o * tanh,
                dCell * f,
                dCell * g * i * (1 - i),
                dCell * c.at(0, unit) * f * (1 - f),
                dCell * i * (1 - g * g),
                dHidden * tanh * o * (1 - o)
            };
            double[] actual = {
                cells.c.get(0, unit),
                cells.h.get(0, unit),
                cells.dc.get(0, unit),
                cells.gates.get(0, unit),
                cells.gates.get(0, hidden + unit),
                cells.gates.get(0, 2 * hidden + unit),
                cells.gates.get(0, 3 * hidden + unit)
            };
            assertThat(actual)
                    .as("c, h, dc and the gates' derivatives of unit %d", unit)
                    .containsExactly(expected, within(ROUNDING));
        }
    }

    @ParameterizedTest
    @FieldSource("LENGTHS")
    void theGatesDerivativesArePaddedWithZeros(int hidden) {
        var cells = new Cells(samples.arena(), hidden, new ChunkSize(1, 1));

        cells.advance(0, 0);
        CellKernels.backward(cells, 0, 0, samples.floats(hidden + LANES), 0);

        for (int column = 4 * hidden; column < cells.gates.width; column++) {
            assertThat(cells.gates.get(0, column)).isZero();
        }
    }

    private static double sigmoid(double x) {
        return 1 / (1 + Math.exp(-x));
    }
}
