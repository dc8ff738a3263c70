package org.smallbatch.engine.simd;

/** The sum of a matrix's squares. As a job it takes the parts that a product or an update takes of that matrix. */
final class Squares implements Crew.Job {
    /** A square takes about as long as so many multiply-adds in a tile. */
    private static final int SQUARE_WORK = 8;

    private final Crew crew;
    private final Matrix x;
    private final double[] bySlice;
    private int rows;

    Squares(Crew crew, Matrix x) {
        this.crew = crew;
        this.x = x;
        this.bySlice = new double[x.columnCut.segments() * Matrix.MOST_SLICES];
        this.rows = x.rows;
    }

    /** Of the first rows. Later sums keep to the same rows. */
    double of(int rows) {
        this.rows = rows;
        crew.run(this, (long) SQUARE_WORK * rows * x.width);
        return sum();
    }

    /** As the last job found it. */
    double sum() {
        double sum = 0;
        for (int segment = 0; segment < x.columnCut.segments(); segment++) {
            for (int slice = 0; slice * x.sliceRows() < rows; slice++) {
                sum += bySlice[segment * Matrix.MOST_SLICES + slice];
            }
        }
        return sum;
    }

    @Override
    public void run(Hand hand, double from, double to) {
        Cut cut = x.columnCut;
        int step = x.sliceRows();
        for (int segment = 0; segment < cut.segments(); segment++) {
            int end = Math.min(rows, x.rowAt(segment, to));
            for (int top = x.rowAt(segment, from); top < end; top += step) {
                bySlice[segment * Matrix.MOST_SLICES + top / step] =
                        ofSlice(hand, top, Math.min(end, top + step), cut.start(segment), cut.start(segment + 1));
            }
        }
    }

    /** Floats lose little over a few rows of a band, and they are added as doubles. */
    private double ofSlice(Hand hand, int top, int bottom, int first, int last) {
        double sum = 0;
        for (int column = first; column < last; column = x.blockEnd(column, last)) {
            int width = x.blockEnd(column, last) - column;
            int row = top;
            for (; row + 4 <= bottom; row += 4) {
                sum += VectorKernels.squares(x.data, x.at(row, column), x.stride, width, hand.lanes);
            }
            for (; row < bottom; row++) {
                int at = x.at(row, column);
                sum += VectorKernels.dot(x.data, at, x.data, at, width, hand.lanes);
            }
        }
        return sum;
    }
}
