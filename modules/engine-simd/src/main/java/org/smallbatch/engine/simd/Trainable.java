package org.smallbatch.engine.simd;

import java.util.List;
import java.util.Objects;
import java.util.function.IntBinaryOperator;
import org.smallbatch.model.Network;
import org.smallbatch.model.Rule.Moment;
import org.smallbatch.model.Update;
import org.smallbatch.model.engine.State;

/** One tensor in the engine's own layout, with its moments and the gradient of the step under way. */
abstract sealed class Trainable permits Weights, Embedding {
    final Matrix value;
    final boolean frozen;
    final float decoupledDecay;
    /** In the order of their rule. */
    final Matrix[] moments;

    private final List<Moment> names;

    private final IntBinaryOperator parameterIndex;

    /** @param parameterIndex from a row and column of the value to its index in the parameters; linear in the column */
    Trainable(Workspace workspace, String name, Matrix value, IntBinaryOperator parameterIndex) {
        Update update = workspace.update;
        this.value = value;
        this.frozen = update.freezeEmbeddings() && name.equals(Network.EMBEDDING);
        this.decoupledDecay = (float) update.decoupledDecay(workspace.layout.tensor(name));
        this.names = frozen ? List.of() : update.rule().moments();
        this.moments = names.stream().map(moment -> value.twin(workspace.arena)).toArray(Matrix[]::new);
        this.parameterIndex = parameterIndex;
    }

    abstract double squaredGradientNorm();

    /** Uses up the gradient to move the weights. */
    abstract void descend(Descent descent);

    /** Uses up the gradient to fill its part of an array of zeros that is laid out as the parameters. */
    abstract void takeGradient(float[] parameters);

    void load(State state) {
        read(state.parameters().values(), value);
        for (int i = 0; i < moments.length; i++) {
            float[] stored = state.moments().get(names.get(i));
            if (stored != null) {
                read(stored, moments[i]);
            }
        }
    }

    /** Fills in its part of the state, and returns that with its lag, if it has one. */
    State save(State state) {
        write(state);
        return state;
    }

    final void write(State state) {
        write(value, state.parameters().values());
        for (int i = 0; i < moments.length; i++) {
            write(moments[i], Objects.requireNonNull(state.moments().get(names.get(i))));
        }
    }

    final void read(float[] parameters, Matrix matrix) {
        for (int row = 0; row < matrix.rows; row++) {
            int index = parameterIndex.applyAsInt(row, 0);
            int step = parameterIndex.applyAsInt(row, 1) - index;
            for (int column = 0; column < matrix.columns; column = matrix.bandEnd(column, matrix.columns)) {
                int length = matrix.bandEnd(column, matrix.columns) - column;
                copy(parameters, index + column * step, step, matrix.data, matrix.at(row, column), 1, length);
            }
        }
    }

    final void write(Matrix matrix, float[] parameters) {
        for (int row = 0; row < matrix.rows; row++) {
            writeRow(matrix, row, row, parameters);
        }
    }

    /** Writes a row of the matrix to the place that a row of the value has among the parameters. */
    final void writeRow(Matrix matrix, int row, int valueRow, float[] parameters) {
        int index = parameterIndex.applyAsInt(valueRow, 0);
        int step = parameterIndex.applyAsInt(valueRow, 1) - index;
        for (int column = 0; column < matrix.columns; column = matrix.bandEnd(column, matrix.columns)) {
            int length = matrix.bandEnd(column, matrix.columns) - column;
            copy(matrix.data, matrix.at(row, column), 1, parameters, index + column * step, step, length);
        }
    }

    private static void copy(float[] from, int fromAt, int fromStep, float[] to, int toAt, int toStep, int length) {
        if (fromStep == 1 && toStep == 1) {
            System.arraycopy(from, fromAt, to, toAt, length);
            return;
        }
        for (int i = 0; i < length; i++) {
            to[toAt + i * toStep] = from[fromAt + i * fromStep];
        }
    }
}
