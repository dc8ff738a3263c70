package org.smallbatch.engine.simd;

import static org.smallbatch.engine.simd.SparseKernels.PANEL;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The {@link Products} of a layer whose {@link Inputs} are listed. They spend nothing on what dropout zeroed. */
final class SparseProducts {
    private final Crew crew;
    private final Segments segments;
    private final Crew.Job affine = this::affine;
    private final Crew.Job transposedTimes = this::transposedTimes;
    private final Segments.Sum passBack = this::passBack;

    // The operands of the product in hand. y is the layer's outputs or their derivatives.
    private @Nullable Lists x;
    private Matrix y;
    private Matrix w;
    private Matrix bias;
    private @Nullable Matrix target;
    private OwedGradient owed;
    private int block;
    private float scale;

    SparseProducts(Crew crew, Segments segments) {
        this.crew = crew;
        this.segments = segments;
        y = crew.own.gramBlock;
        w = y;
        bias = y;
        owed = new OwedGradient(y);
    }

    /** y = x w + bias, once w has what it is owed. */
    void affine(Matrix y, Lists byRow, Matrix w, Matrix bias, OwedGradient owed) {
        this.bias = bias;
        this.owed = owed;
        runByColumns(affine, byRow, y, w, byRow.count());
        owed.x = null;
    }

    void settle(Matrix w, OwedGradient owed) {
        if (owed.x != null) {
            addTransposedTimes(w, owed.scale, owed.x, owed.d);
            owed.x = null;
        }
    }

    /** target += scale * x' d. */
    void addTransposedTimes(Matrix target, float scale, Lists byUnit, Matrix d) {
        this.scale = scale;
        runByColumns(transposedTimes, byUnit, d, target, byUnit.length());
    }

    /**
     * From a row of dx on: dx = d w' where x is listed, and zero elsewhere.
     *
     * @param target each block of rows then adds scale * x' d to it, so it may be w only if there is one block
     */
    void passBack(Matrix dx, int dxRow, Lists byUnit, Matrix d, Matrix w, @Nullable Matrix target, float scale) {
        this.target = target;
        this.scale = scale;
        use(byUnit, d, w);
        for (block = 0; block < byUnit.blocks(); block++) {
            segments.run(passBack, dx, dxRow + byUnit.first(block), byUnit.size(block), w.rows, w.columnCut, 1);
        }
    }

    private void use(Lists x, Matrix y, Matrix w) {
        this.x = x;
        this.y = y;
        this.w = w;
    }

    private void runByColumns(Crew.Job job, Lists x, Matrix y, Matrix w, int rows) {
        use(x, y, w);
        crew.run(job, (long) rows * w.rows * w.width);
    }

    private void affine(Hand hand, double from, double to) {
        hand.panels.affine(y, x(), w, bias, owed, column(from), column(to));
    }

    private void transposedTimes(Hand hand, double from, double to) {
        hand.panels.addTransposedTimes(w, scale, x(), y, column(from), column(to));
    }

    private void passBack(Hand hand, Matrix dx, int at, int first, int last, int from, int to) {
        dx.clearBlock(at + first, x().size(block), last - first);
        for (int unit = first; unit < last; unit += Matrix.BAND) {
            hand.panels.passBack(
                    dx, at, x(), block, y, w, target, scale, unit, Math.min(Matrix.BAND, last - unit), from, to);
        }
    }

    private Lists x() {
        return Objects.requireNonNull(x);
    }

    private int column(double fraction) {
        return Crew.at(w.width, PANEL, fraction);
    }
}
