package org.smallbatch.engine.simd;

/** The squared norm of a gradient from its two factors, for clipping. */
final class Grams {
    /** Beyond this, two Gram matrices cost more than writing a gradient out and reading it back. */
    static final int MAX_FACTOR_ROWS = 80;

    private final Segments segments;
    private final Segments.Sum lowerGram = this::lowerGram;
    private final Matrix leftGram;
    private final Matrix rightGram;

    // The matrix in hand.
    private Matrix operand;
    private int operandRows;

    Grams(Crew crew, Segments segments) {
        this.segments = segments;
        this.leftGram = Matrix.of(crew.own.arena, MAX_FACTOR_ROWS, MAX_FACTOR_ROWS);
        this.rightGram = leftGram.twin(crew.own.arena);
        this.operand = leftGram;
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
