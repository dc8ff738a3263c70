package org.smallbatch.engine.simd;

/**
 * How one side of a matrix is parted into segments, which depend on its shape alone. Every job gives a core about the same
 * stretch of that side. So few weights move between cores, which often share no cache.
 *
 * @param segments a power of two
 */
record Cut(int length, int step, int segments) {
    /** Less would not repay a segment's own sums. */
    private static final int LEAST_SEGMENT = 256;

    static Cut none(int length) {
        return new Cut(length, Arena.LINE, 1);
    }

    /** Into segments of a band or more, with the padding. */
    static Cut ofColumns(int columns) {
        int width = Lanes.roundUp(columns);
        return new Cut(width, SparseKernels.PANEL, powerOfTwo(width / Matrix.BAND));
    }

    /**
     * For two layers that widen and narrow again. Cut along the units between them, they exchange only their narrow
     * inputs and outputs.
     */
    static Cut ofInnerUnits(int length) {
        int lines = (length + Arena.LINE - 1) / Arena.LINE;
        int segments = powerOfTwo(Math.max(lines >= 8 ? 2 : 1, lines * Arena.LINE / LEAST_SEGMENT));
        return new Cut(length, (lines + segments - 1) / segments * Arena.LINE, segments);
    }

    private static int powerOfTwo(int most) {
        return Integer.highestOneBit(Math.max(1, Math.min(Crew.MOST_CORES, most)));
    }

    int start(int segment) {
        int steps = (length + step - 1) / step;
        return (int) Math.min(length, (long) steps * segment / segments * step);
    }

    /** The start of the cache line that is nearest to a fraction of the length. */
    int at(double fraction) {
        return Crew.at(length, Arena.LINE, fraction);
    }

    /**
     * How far into a segment a fraction of the whole reaches, from 0 to 1. Cores that share a segment part it the other
     * way, which keeps its sums whole and each core's weights in one piece.
     */
    double within(int segment, double fraction) {
        return Math.max(0, Math.min(1, fraction * segments - segment));
    }
}
