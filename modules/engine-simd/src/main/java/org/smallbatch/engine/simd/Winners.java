package org.smallbatch.engine.simd;

import static org.smallbatch.engine.simd.Matrix.BAND;

import java.util.Arrays;

/**
 * The filters of one sentence that have a derivative, sorted by the window that won their pooling. So the filters
 * that a word takes part in lie side by side.
 */
final class Winners {
    final float[] derivatives;

    /** From the first run of the weights to the tap that meets position 0. May wrap round, and then wraps back. */
    final int[] tapOffsets;

    private final int filters;
    private final int[] windowStarts;

    Winners(Arena arena, int filters, long maxWindows) {
        this.filters = filters;
        this.derivatives = arena.floats(filters);
        this.tapOffsets = arena.ints(filters);
        this.windowStarts = arena.ints(maxWindows + 2);
    }

    /** A counting sort, from a row of best windows and a row of derivatives. */
    void sort(int windows, float[] bestWindows, int bestAt, float[] dFeatures, int dAt) {
        Arrays.fill(windowStarts, 0, windows + 2, 0);
        for (int filter = 0; filter < filters; filter++) {
            int window = (int) bestWindows[bestAt + filter];
            if (window >= 0 && dFeatures[dAt + filter] != 0) {
                windowStarts[window + 2]++;
            }
        }
        for (int window = 0; window < windows; window++) {
            windowStarts[window + 2] += windowStarts[window + 1];
        }
        for (int filter = 0; filter < filters; filter++) {
            int window = (int) bestWindows[bestAt + filter];
            if (window >= 0 && dFeatures[dAt + filter] != 0) {
                int place = windowStarts[window + 1]++;
                derivatives[place] = dFeatures[dAt + filter];
                tapOffsets[place] = (window * filters + filter) * BAND;
            }
        }
    }

    /** The place of the first filter that this window, or a later one, won. */
    int start(int window) {
        return windowStarts[window];
    }
}
