package org.smallbatch.engine.simd;

/** Squared norms of gradients, for clipping. */
final class Norms {
    /** Beyond this, two Gram matrices cost more than writing a gradient out and reading it back. */
    static final int MAX_FACTOR_ROWS = 80;

    /** A square takes about as long as so many multiply-adds in a tile. */
    private static final int SQUARE_WORK = 8;

    private final Crew crew;
    private final Crew.Job squares = this::squares;
    private final Segments segments;
    private final Segments.Sum lowerGram = this::lowerGram;
    private final Matrix leftGram;
    private final Matrix rightGram;
    private final double[] sliceSquares = new double[Crew.MOST_CORES * Matrix.MOST_SLICES];

    // The matrix in hand.
    private Matrix operand;
    private int operandRows;

    Norms(Crew crew, Segments segments) {
        this.crew = crew;
        this.segments = segments;
        this.leftGram = Matrix.of(crew.own.arena, MAX_FACTOR_ROWS, MAX_FACTOR_ROWS);
        this.rightGram = leftGram.twin(crew.own.arena);
        this.operand = leftGram;
    }

    /** Of the first rows. */
    double squared(Matrix x, int rows) {
        operand = x;
        operandRows = rows;
        crew.run(squares, (long) SQUARE_WORK * rows * x.width);
        double sum = 0;
        for (int segment = 0; segment < x.columnCut.segments(); segment++) {
            for (int slice = 0; slice * x.sliceRows() < rows; slice++) {
                sum += sliceSquares[segment * Matrix.MOST_SLICES + slice];
            }
        }
        return sum;
    }

    private void squares(Hand hand, double from, double to) {
        Cut cut = operand.columnCut;
        int step = operand.sliceRows();
        for (int segment = 0; segment < cut.segments(); segment++) {
            int end = Math.min(operandRows, operand.rowAt(segment, to));
            for (int top = operand.rowAt(segment, from); top < end; top += step) {
                sliceSquares[segment * Matrix.MOST_SLICES + top / step] =
                        squares(hand, top, Math.min(end, top + step), cut.start(segment), cut.start(segment + 1));
            }
        }
    }

    /** Floats lose little over a few rows of a band, and they are added as doubles. */
    private double squares(Hand hand, int top, int bottom, int first, int last) {
        double sum = 0;
        for (int column = first; column < last; column = operand.blockEnd(column, last)) {
            int width = operand.blockEnd(column, last) - column;
            int row = top;
            for (; row + 4 <= bottom; row += 4) {
                sum += VectorKernels.squares(operand.data, operand.at(row, column), operand.stride, width, hand.lanes);
            }
            for (; row < bottom; row++) {
                int at = operand.at(row, column);
                sum += VectorKernels.dot(operand.data, at, operand.data, at, width, hand.lanes);
            }
        }
        return sum;
    }

    /** Of a' b over their first rows, without forming it: the inner product of a a' and b b'. */
    double squaredOfTransposedTimes(Matrix a, Matrix b, int rows) {
        operandRows = rows;
        gram(leftGram, a);
        gram(rightGram, b);
        double sum = 0;
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j <= i; j++) {
                sum += (i == j ? 1.0 : 2.0) * leftGram.get(i, j) * rightGram.get(i, j);
            }
        }
        // Rounding can take a sum that cancels below zero.
        return Math.max(0, sum);
    }

    /** Overwrites the lower triangle with that of x x'. */
    private void gram(Matrix gram, Matrix x) {
        operand = x;
        segments.run(lowerGram, gram, 0, operandRows, operandRows, x.columnCut, 1);
    }

    private void lowerGram(Hand hand, Matrix gram, int at, int first, int last, int from, int to) {
        gram.clearBlock(at + first, operandRows, last - first);
        Matrix block = hand.gramBlock;
        for (int column = from; column < to; column = operand.blockEnd(column, to)) {
            int width = operand.blockEnd(column, to) - column;
            block.copyBlock(operand, operand.at(0, column), operandRows, width);
            // A group of rows stays in the first-level cache while those below it pass.
            for (int top = first; top < last; top += RowKernels.DOTS) {
                int count = Math.min(RowKernels.DOTS, last - top);
                for (int row = top; row < operandRows; row++) {
                    hand.rows.addDots(
                            gram.data,
                            at + row * gram.stride + top,
                            count,
                            block.data,
                            block.at(row),
                            block.data,
                            block.at(top),
                            width,
                            false);
                }
            }
        }
    }
}
