package org.smallbatch.engine.simd;

/** A weighted sum of runs of one array. It is summed in registers, a window of columns at a time. */
final class RowSum {
    /** Fewer terms than this are added one by one. */
    private static final int MIN_TERMS = 3;

    private final Matrix sum;
    private final float[] scales;
    private final int[] starts;
    private int terms;

    RowSum(Arena arena, long maxTerms, int maxLength) {
        this.sum = Matrix.of(arena, 1, maxLength);
        this.scales = arena.floats(maxTerms);
        this.starts = arena.ints(maxTerms);
    }

    void add(float scale, int sourceAt) {
        scales[terms] = scale;
        starts[terms++] = sourceAt;
    }

    /** Adds the sum to a run of the target, and forgets its terms. */
    void drainTo(float[] target, int targetAt, float[] source, int length) {
        if (terms < MIN_TERMS) {
            for (int term = 0; term < terms; term++) {
                VectorKernels.addScaled(target, targetAt, scales[term], source, starts[term], length);
            }
        } else {
            for (int column = 0; column < length; column += RowKernels.WINDOW) {
                RowKernels.weightedSum(sum.data, sum.at(0) + column, scales, source, starts, column, terms);
            }
            VectorKernels.addScaled(target, targetAt, 1, sum.data, sum.at(0), length);
        }
        terms = 0;
    }
}
