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
    private final Segments.Sum lowerGram = this::addLowerGram;
    private final Matrix leftGram;
    private final Matrix rightGram;
    private final double[] segmentSquares = new double[Crew.MOST_CORES];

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
        int count = x.segments();
        crew.run(squares, (long) SQUARE_WORK * rows * x.width, count);
        double sum = 0;
        for (int segment = 0; segment < count; segment++) {
            sum += segmentSquares[segment];
        }
        return sum;
    }

    /** Floats lose little over a few rows of a band, and they are added as doubles. */
    private void squares(Hand hand, int part, int parts) {
        int count = operand.segments();
        for (int segment = Crew.start(count, 1, part, parts);
                segment < Crew.start(count, 1, part + 1, parts);
                segment++) {
            int ofRows = segment % operand.rowCut.segments();
            int ofColumns = segment % operand.columnCut.segments();
            int bottom = Math.min(operandRows, operand.rowCut.start(ofRows + 1));
            int to = operand.columnCut.start(ofColumns + 1);
            double sum = 0;
            for (int column = operand.columnCut.start(ofColumns); column < to; column = operand.blockEnd(column, to)) {
                int width = operand.blockEnd(column, to) - column;
                int row = operand.rowCut.start(ofRows);
                for (; row + 4 <= bottom; row += 4) {
                    sum += VectorKernels.squares(
                            operand.data, operand.at(row, column), operand.stride, width, hand.lanes);
                }
                for (; row < bottom; row++) {
                    int at = operand.at(row, column);
                    sum += VectorKernels.dot(operand.data, at, operand.data, at, width, hand.lanes);
                }
            }
            segmentSquares[segment] = sum;
        }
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

    private void addLowerGram(Hand hand, Matrix gram, int at, int first, int last, int from, int to) {
        Matrix block = hand.gramBlock;
        for (int column = from; column < to; column = operand.blockEnd(column, to)) {
            int width = operand.blockEnd(column, to) - column;
            block.copyBlock(operand, operand.at(0, column), operandRows, width);
            for (int row = first; row < operandRows; row++) {
                int count = Math.min(last, row + 1) - first;
                hand.rows.multiplyLanes(block.data, block.at(row), block.data, block.at(first), count, width, false);
                hand.rows.addTotals(gram.data, at + row * gram.stride + first, count);
            }
        }
    }
}
