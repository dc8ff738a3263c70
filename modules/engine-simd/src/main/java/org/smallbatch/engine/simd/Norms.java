package org.smallbatch.engine.simd;

import static org.smallbatch.engine.simd.Lanes.LANES;
import static org.smallbatch.engine.simd.Matrix.BAND;

/** Squared norms of gradients, for clipping. */
final class Norms {
    /** Beyond this, two Gram matrices cost more than writing a gradient out and reading it back. */
    static final int MAX_FACTOR_ROWS = 80;

    private final Crew crew;
    private final Crew.Job grams = this::grams;
    private final Matrix leftGram;
    private final Matrix rightGram;
    private final float[] lanes = new float[LANES];

    // The factors in hand.
    private Matrix left;
    private Matrix right;
    private int factorRows;

    Norms(Crew crew) {
        Arena arena = crew.own.arena;
        this.crew = crew;
        this.leftGram = Matrix.of(arena, MAX_FACTOR_ROWS, MAX_FACTOR_ROWS);
        this.rightGram = leftGram.twin(arena);
        this.left = leftGram;
        this.right = rightGram;
    }

    /** Of the first rows, or runs. Floats lose little over one, and they are added as doubles. */
    double squared(Matrix x, int runs) {
        double sum = 0;
        for (int run = 0; run < runs; run++) {
            sum += VectorKernels.dot(x.data, x.at(run), x.data, x.at(run), x.runLength(run), lanes);
        }
        return sum;
    }

    /** Of a' b over their first rows, without forming it: the inner product of a a' and b b'. */
    double squaredOfTransposedTimes(Matrix a, Matrix b, int rows) {
        left = a;
        right = b;
        factorRows = rows;
        leftGram.clearRows(rows);
        rightGram.clearRows(rows);
        crew.run(grams, (long) rows * rows * (a.width + b.width) / 2);
        double sum = 0;
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j <= i; j++) {
                sum += (i == j ? 1.0 : 2.0) * leftGram.get(i, j) * rightGram.get(i, j);
            }
        }
        // Rounding can take a sum that cancels below zero.
        return Math.max(0, sum);
    }

    private void grams(Hand hand, int part, int parts) {
        // The first rows of a triangle are the shortest.
        int first = (int) (factorRows * Math.sqrt((double) part / parts));
        int last = (int) (factorRows * Math.sqrt((part + 1.0) / parts));
        addLowerGram(hand, leftGram, left, first, last);
        addLowerGram(hand, rightGram, right, first, last);
    }

    /** Adds some rows of the lower triangle of x x'. */
    private static void addLowerGram(Hand hand, Matrix gram, Matrix x, int first, int rows) {
        Matrix block = hand.gramBlock;
        for (int column = 0; column < x.width; column += BAND) {
            int width = Math.min(BAND, x.width - column);
            block.copyBlock(x, x.at(0, column), rows, width);
            for (int row = first; row < rows; row++) {
                hand.rows.multiplyLanes(block.data, block.at(row), block.data, block.at(0), row + 1, width, false);
                hand.rows.addTotals(gram.data, gram.at(row), row + 1);
            }
        }
    }
}
