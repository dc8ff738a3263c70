package org.smallbatch.engine.simd;

import java.util.function.IntBinaryOperator;

/**
 * Where the values of a matrix lie among a network's parameters.
 *
 * @param run the index is linear in the column within each run of so many
 * @param index from a row and a column
 */
record Mapping(int run, IntBinaryOperator index) {
    /** For an index that is linear in the column throughout. */
    Mapping(IntBinaryOperator index) {
        this(1 << 30, index);
    }

    void read(float[] parameters, Matrix matrix) {
        for (int row = 0; row < matrix.rows; row++) {
            for (int column = 0; column < matrix.columns; column = end(matrix, column)) {
                int length = end(matrix, column) - column;
                copy(
                        parameters,
                        index.applyAsInt(row, column),
                        step(row, column),
                        matrix.data,
                        matrix.at(row, column),
                        1,
                        length);
            }
        }
    }

    void write(Matrix matrix, float[] parameters) {
        for (int row = 0; row < matrix.rows; row++) {
            writeRow(matrix, row, row, parameters);
        }
    }

    /** Writes a row of the matrix to the place of another row. */
    void writeRow(Matrix matrix, int row, int place, float[] parameters) {
        for (int column = 0; column < matrix.columns; column = end(matrix, column)) {
            int length = end(matrix, column) - column;
            copy(
                    matrix.data,
                    matrix.at(row, column),
                    1,
                    parameters,
                    index.applyAsInt(place, column),
                    step(place, column),
                    length);
        }
    }

    private int end(Matrix matrix, int column) {
        return matrix.bandEnd(column, Math.min(matrix.columns, column - column % run + run));
    }

    private int step(int row, int column) {
        return index.applyAsInt(row, column + 1) - index.applyAsInt(row, column);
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
