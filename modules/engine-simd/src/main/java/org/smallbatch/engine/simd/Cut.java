package org.smallbatch.engine.simd;

/**
 * How one side of a matrix is parted among cores, into segments that depend on its shape alone. If they go round
 * the cores evenly, every job gives a core the same ones. Then no weight moves between cores, which often share no cache.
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
        return start(segment, segments);
    }

    /** A part is whole segments if they go round, and otherwise whole cache lines. */
    int start(int part, int parts) {
        return Crew.start(length, segments % parts == 0 ? step : Arena.LINE, part, parts);
    }
}
