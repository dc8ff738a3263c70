package org.smallbatch.engine.simd;

import org.jspecify.annotations.Nullable;

/**
 * The rows x that a layer multiplies by its weights, and its products with them. Where dropout has zeroed enough of x, the
 * rest is listed, and the products are {@link SparseProducts}.
 */
final class Inputs {
    /** From this dropout on, those are the quicker. With the widest vectors, a list's indexing weighs more. */
    private static final double SPARSE = Lanes.WIDEST ? 0.5 : 0.4;

    final Matrix values;

    private final Products dense;
    private final SparseProducts sparse;
    private final DropoutMasks masks;
    /** Null if the values are never listed. */
    private final @Nullable Activations source;

    private final Lists byRow;
    private Lists byUnit;
    /** Of the rows before these, which an {@link OwedGradient} may still need. */
    private Lists earlierByUnit;

    private int rows;
    private int zeroRows;
    private boolean listed;

    /** For values that no dropout has touched. */
    Inputs(Workspace workspace, Matrix values) {
        this(workspace, null, values);
    }

    /** @param values the source's own, or a block that the caller copies some of them to */
    Inputs(Workspace workspace, Activations source, Matrix values, int outputs) {
        this(workspace, source.dropoutSite().isPresent() && outputs >= SparseKernels.PANEL ? source : null, values);
    }

    private Inputs(Workspace workspace, @Nullable Activations source, Matrix values) {
        this.values = values;
        this.dense = workspace.products;
        this.sparse = workspace.sparseProducts;
        this.masks = workspace.dropout;
        this.source = source;
        int mostRows = source == null ? 0 : values.rows;
        this.byRow = new Lists(workspace.arena, mostRows, values.columns, PanelProducts.BLOCK_UNITS);
        this.byUnit = new Lists(workspace.arena, values.columns, mostRows, PanelProducts.BLOCK_ROWS);
        this.earlierByUnit = new Lists(workspace.arena, values.columns, mostRows, PanelProducts.BLOCK_ROWS);
    }

    /** The values are now those of so many of the source's rows, from the given one. */
    void take(int first, int count) {
        rows = count;
        zeroRows = 0;
        listed = false;
        if (source != null && count > 0 && masks.probability() >= SPARSE) {
            masks.list(
                    byRow,
                    values,
                    source.places(),
                    first,
                    rows,
                    source.dropoutSite().getAsInt());
            Lists spare = earlierByUnit;
            earlierByUnit = byUnit;
            byUnit = spare;
            byUnit.transpose(byRow);
            listed = true;
        }
    }

    /** So many of the rows just taken, from the first, are zeros and add nothing to a gradient. */
    void startWithZeros(int count) {
        zeroRows = count;
    }

    int rows() {
        return rows;
    }

    /** y = x w + bias, once w has what it is owed. */
    void affine(Matrix y, Matrix w, Matrix bias, OwedGradient owed) {
        if (listed) {
            sparse.affine(y, byRow, w, bias, owed);
        } else {
            sparse.settle(w, owed);
            dense.affine(y, values, w, bias, rows);
        }
    }

    /** target += scale * x' d. */
    void addGradient(Matrix target, float scale, Matrix d) {
        if (listed) {
            sparse.addTransposedTimes(target, scale, byUnit, d);
        } else {
            dense.addTransposedTimes(target, scale, values, d, zeroRows, rows);
        }
    }

    /** The same, but it may leave that owed. Then d must be the y of the next {@link #affine}, and stay as it is till then. */
    void addOrOweGradient(Matrix w, float scale, Matrix d, OwedGradient owed) {
        if (listed) {
            owed.set(scale, byUnit, d);
        } else {
            addGradient(w, scale, d);
        }
    }

    /** dx = d w', from a row of dx on. The derivatives by what dropout zeroed may be left at zero. */
    void passBack(Matrix dx, int dxRow, Matrix d, Matrix w) {
        if (listed) {
            sparse.passBack(dx, dxRow, byUnit, d, w, null, 0);
        } else {
            dense.timesTransposed(dx, dxRow, d, 0, w, rows);
        }
    }

    /** Whether {@link #passBackAndAddGradient} is quicker than its two products apart. Weights past the cache make its speed erratic. */
    boolean joinsBackwardProducts(Matrix w) {
        return listed && Lanes.WIDEST && !w.isFar();
    }

    /** {@link #passBack} and {@link #addGradient}, one block of rows after another. So only for one block may the target be w. */
    void passBackAndAddGradient(Matrix dx, int dxRow, Matrix d, Matrix w, Matrix target, float scale) {
        sparse.passBack(dx, dxRow, byUnit, d, w, target, scale);
    }
}
