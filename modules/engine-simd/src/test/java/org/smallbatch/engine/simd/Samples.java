package org.smallbatch.engine.simd;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.function.IntToDoubleFunction;
import org.smallbatch.base.Draws;
import org.smallbatch.data.Batches;
import org.smallbatch.data.Examples;
import org.smallbatch.data.Task;
import org.smallbatch.data.batch.Sampler;
import org.smallbatch.model.Network;
import org.smallbatch.model.Parameters;
import org.smallbatch.model.engine.State;
import org.smallbatch.model.engine.Workload;

/** Seeded operands and data, and the comparison of a kernel with its plain twin. */
final class Samples {
    private final Random random = new Random(1);
    private final Arena arena = Arena.heap();

    /** A value that a plain twin works out. */
    interface Element {
        double at(int row, int column);
    }

    Arena arena() {
        return arena;
    }

    float[] floats(int length) {
        float[] values = new float[length];
        for (int i = 0; i < length; i++) {
            values[i] = (float) random.nextGaussian();
        }
        return values;
    }

    Matrix matrix(int rows, int columns) {
        return filled(Matrix.of(arena, rows, columns));
    }

    Matrix banded(int rows, int columns) {
        return filled(Matrix.banded(arena, rows, columns));
    }

    Matrix filled(Matrix matrix) {
        for (int row = 0; row < matrix.rows; row++) {
            for (int column = 0; column < matrix.columns; column++) {
                matrix.set(row, column, (float) random.nextGaussian());
            }
        }
        return matrix;
    }

    /** Weights uniform in (-0.5, 0.5), with a zero first row for padding. */
    State state(Network network) {
        Parameters parameters = Parameters.zeros(network);
        for (int i = network.embeddingSize(); i < parameters.values().length; i++) {
            parameters.values()[i] = random.nextFloat() - 0.5f;
        }
        return State.atRest(parameters);
    }

    /** Random sentences with random labels. */
    Examples examples(Workload workload, int sentences) {
        Network network = workload.network();
        int[][] tokens = new int[sentences][];
        int[][] labels = new int[sentences][];
        for (int i = 0; i < sentences; i++) {
            int length = 1 + random.nextInt(workload.longestRow());
            tokens[i] = random.ints(length, 1, network.vocabulary()).toArray();
            labels[i] = random.ints(network.task() == Task.CLASSIFICATION ? 1 : length, 0, network.outputs())
                    .toArray();
        }
        return Examples.of(network.task(), tokens, labels);
    }

    Batches batches(Workload workload, int sentences) {
        Examples examples = examples(workload, sentences);
        return examples.task() == Task.LANGUAGE_MODELLING
                ? Sampler.streams(examples, workload.batchSize(), workload.longestRow())
                : Sampler.random(examples, workload.batchSize(), new Draws(1));
    }

    static double sum(int terms, IntToDoubleFunction term) {
        double sum = 0;
        for (int i = 0; i < terms; i++) {
            sum += term.applyAsDouble(i);
        }
        return sum;
    }

    /** What a matrix holds now, whatever happens to it later. */
    static Element snapshot(Matrix matrix) {
        double[][] values = new double[matrix.rows][matrix.columns];
        for (int row = 0; row < matrix.rows; row++) {
            for (int column = 0; column < matrix.columns; column++) {
                values[row][column] = matrix.get(row, column);
            }
        }
        return (row, column) -> values[row][column];
    }

    /** Checks every element, and that the padding is still zero. */
    static void assertMatrix(Matrix actual, Element expected, double tolerance) {
        for (int row = 0; row < actual.rows; row++) {
            for (int column = 0; column < actual.width; column++) {
                double gap =
                        Math.abs(actual.get(row, column) - (column < actual.columns ? expected.at(row, column) : 0));
                double allowed = column < actual.columns ? tolerance : 0;
                if (Double.isNaN(gap) || gap > allowed) {
                    assertThat(gap)
                            .as("error at row %d, column %d", row, column)
                            .isBetween(0.0, allowed);
                }
            }
        }
    }
}
