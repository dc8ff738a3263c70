package org.smallbatch.engine.simd;

import java.util.List;
import java.util.function.IntBinaryOperator;
import org.smallbatch.model.engine.Workload;

/**
 * The table of word vectors [vocabulary, size]. Its gradient holds only the rows that the batch used.
 *
 * <p>Momentum and weight decay move the other rows too. A row takes those steps late and together, while it is in the
 * cache, and always before it is read. The arithmetic is the same, so when it does so changes no bit.
 */
final class Embedding extends Trainable {
    private static final int NO_PADDING = -1;

    /** No row owes more steps than this, so that a checkpoint finds little to catch up on. A power of two. */
    private static final int MAX_OWED = 64;

    final boolean frozen;

    private final Norms norms;
    private final boolean movesEveryRow;
    private final int paddingToken;
    private final TokenSet used;

    /** 1 for a row whose velocity has died away. Without weight decay, a step that does not use it leaves it alone. */
    private final int[] resting;

    /** The value of {@link #steps} that each row stands at. Both may wrap round. */
    private final int[] stepsTaken;

    /** The rule of the steps that are owed. */
    private final Descent owed;

    private int steps;

    /** A row for each used token, and a last row that stays zero. */
    private final Matrix gradient;

    Embedding(Workspace workspace, Workload workload) {
        super(
                workspace.memory,
                Matrix.of(
                        workspace.memory,
                        workload.network().vocabulary(),
                        workload.network().embeddingSize()),
                workload.update().freezeEmbeddings()
                        ? List.of()
                        : workload.update().rule().moments(),
                rowMajor(workload.network().embeddingSize()));
        this.norms = workspace.norms;
        this.frozen = workload.update().freezeEmbeddings();
        this.movesEveryRow = workload.update().movesEveryWeight() && !frozen;
        this.paddingToken = workload.network().pads() ? 0 : NO_PADDING;
        int mostUsed = frozen ? 0 : (int) Math.min(value.rows, (long) workload.batchSize() * workload.longestRow());
        this.resting = workspace.memory.ints(movesEveryRow ? value.rows : 0);
        this.stepsTaken = workspace.memory.ints(movesEveryRow ? value.rows : 0);
        this.owed = new Descent(workload.update());
        this.used = new TokenSet(workspace.memory, value.rows, mostUsed);
        this.gradient = Matrix.of(workspace.memory, mostUsed + 1, value.columns);
    }

    /** The embedding comes first among the parameters. */
    private static IntBinaryOperator rowMajor(int size) {
        return (token, column) -> token * size + column;
    }

    /** Overwrites a row of x with a token's vector. */
    void copyTo(Matrix x, int row, int token) {
        if (movesEveryRow) {
            catchUp(token);
        }
        x.copyRow(row, value, token);
    }

    /** Adds a row of dx to a token's gradient. */
    void addGradient(int token, Matrix dx, int row) {
        if (token != paddingToken) {
            VectorKernels.addScaled(gradient.data, gradient.at(used.add(token)), 1, dx.data, dx.at(row), value.width);
        }
    }

    @Override
    double squaredGradientNorm() {
        return norms.squared(gradient, used.size());
    }

    @Override
    void descend(Descent descent) {
        if (movesEveryRow) {
            countStep(descent.rate);
        }
        for (int index = 0; index < used.size(); index++) {
            descent.apply(this, used.token(index), gradient, index);
        }
        used.clear();
    }

    /** The used rows, which have been read and so owe nothing, are about to take this step. The rest will owe it. */
    private void countStep(float rate) {
        if (rate != owed.rate) {
            catchUp();
            owed.use(rate, 1);
        }
        for (int token = steps & (MAX_OWED - 1); token < value.rows; token += MAX_OWED) {
            catchUp(token);
        }
        steps++;
        for (int index = 0; index < used.size(); index++) {
            stepsTaken[used.token(index)] = steps;
            resting[used.token(index)] = 0;
        }
    }

    /** Brings every row up to date. */
    void catchUp() {
        for (int token = 0; token < stepsTaken.length; token++) {
            catchUp(token);
        }
    }

    private void catchUp(int token) {
        if (resting[token] == 0 && stepsTaken[token] != steps) {
            for (int step = stepsTaken[token]; step != steps; step++) {
                owed.apply(this, token, gradient, gradient.rows - 1);
            }
            resting[token] = owed.weightDecay == 0 && hasStopped(token) ? 1 : 0;
        }
        stepsTaken[token] = steps;
    }

    private boolean hasStopped(int token) {
        for (Matrix moment : moments) {
            for (int column = 0; column < moment.columns; column++) {
                if (moment.get(token, column) != 0) {
                    return false;
                }
            }
        }
        return true;
    }

    @Override
    void takeGradient(float[] parameters) {
        for (int index = 0; index < used.size(); index++) {
            writeRow(gradient, index, used.token(index), parameters);
        }
        gradient.clearRows(used.size());
        used.clear();
    }
}
