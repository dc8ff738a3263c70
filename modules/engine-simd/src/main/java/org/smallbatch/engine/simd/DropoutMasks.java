package org.smallbatch.engine.simd;

import org.smallbatch.model.Dropout;

/** One step's dropout. Masks are recomputed for the backward pass. */
final class DropoutMasks {

    private Dropout dropout = Dropout.NONE;
    private long step;

    void use(Dropout dropout, long step) {
        this.dropout = dropout;
        this.step = step;
    }

    double probability() {
        return dropout.probability();
    }

    /** Masks values, or their derivatives, in place. */
    void apply(Matrix values, Places places, int site) {
        apply(values, places, 0, places.count(), site);
    }

    /** The same for the rows from {@code first} up to {@code end}. */
    void apply(Matrix values, Places places, int first, int end, int site) {
        if (!dropout.active()) {
            return;
        }
        int threshold = dropout.threshold();
        float scale = dropout.scale();
        for (int row = first; row < end; row++) {
            DropoutKernels.mask(values.data, values.at(row), values.width, key(places, row, site), threshold, scale);
        }
    }

    /** Lists what is kept in the first rows of x, which are so many places from the given one. */
    void list(Lists byRow, Matrix x, Places places, int first, int count, int site) {
        int threshold = dropout.threshold();
        byRow.shape(count, x.columns);
        for (int row = 0; row < count; row++) {
            int key = key(places, first + row, site);
            for (int block = 0; block < byRow.blocks(); block++) {
                long kept = DropoutKernels.kept(byRow.first(block), byRow.size(block), key, threshold);
                byRow.set(block, row, kept, x);
            }
        }
    }

    private int key(Places places, int row, int site) {
        return dropout.vectorKey(step, site, places.batchRow(row), places.position(row));
    }
}
