package org.smallbatch.engine.simd;

import java.util.Arrays;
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
        if (dropout.active()) {
            mask(values, first, places, first, end - first, site);
        }
    }

    /** Overwrites the first rows with what so many places, from the given one, are multiplied by. */
    void writeFactors(Matrix factors, Places places, int first, int count, int site) {
        Arrays.fill(factors.data, factors.at(0), factors.at(count), 1);
        mask(factors, 0, places, first, count, site);
    }

    private void mask(Matrix values, int row, Places places, int first, int count, int site) {
        int threshold = dropout.threshold();
        float scale = dropout.scale();
        for (int i = 0; i < count; i++) {
            int key = dropout.vectorKey(step, site, places.batchRow(first + i), places.position(first + i));
            DropoutKernels.mask(values.data, values.at(row + i), values.width, key, threshold, scale);
        }
    }
}
