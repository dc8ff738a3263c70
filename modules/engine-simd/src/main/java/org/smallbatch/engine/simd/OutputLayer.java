package org.smallbatch.engine.simd;

import java.util.Arrays;
import org.smallbatch.data.Batch;
import org.smallbatch.model.Network;
import org.smallbatch.model.engine.Outputs;

/** A linear layer, softmax and cross-entropy. It takes its rows in blocks, because a row may span a vocabulary. */
final class OutputLayer {
    /** Fewer rows would read the weights too often, and more would only take memory. */
    private static final int BLOCK_ROWS = Products.BLOCK_ROWS;

    /** A narrow layer takes more, so that a whole chunk is one block and its update can be fused. */
    private static final int BLOCK_LOGITS = 1 << 20;

    /** A logit takes about as long as so many multiply-adds. */
    private static final int SOFTMAX_WORK = 24;

    private final Activations features;
    private final Weights weights; // [features, outputs]
    private final Weights bias; // [1, outputs]

    private final Inputs x; // [block, features]
    private final Matrix logits; // [block, outputs]; turned into probabilities or derivatives in place
    private final Crew crew;
    private final Crew.Job differentiate = this::differentiate;
    private final Crew.Job predict = this::predict;

    // The block in hand.
    private final int[] labels;
    private final int[] predicted;
    private final double[] losses;
    private int rows;
    private double scale;
    private boolean withProbabilities;

    OutputLayer(Workspace workspace, Activations features, Lookup embedding) {
        this.features = features;
        this.weights = embedding instanceof TiedEmbedding tied ? tied : workspace.linear(Network.OUTPUT_WEIGHT);
        this.bias = workspace.bias(Network.OUTPUT_BIAS);
        int outputs = weights.value.columns;
        int blockRows = Math.min(features.values().rows, Math.max(BLOCK_ROWS, BLOCK_LOGITS / outputs));
        this.x = new Inputs(workspace, features, workspace.matrix(blockRows, weights.value.rows), outputs);
        this.logits = Matrix.ofPanels(workspace.arena, blockRows, outputs);
        this.crew = workspace.crew;
        this.labels = new int[blockRows];
        this.predicted = new int[blockRows];
        this.losses = new double[blockRows];
    }

    /** Returns the sum of the losses. For that sum times {@code scale}, adds to the gradients and overwrites the features' derivatives. */
    double train(Batch batch, double scale) {
        Places places = features.places();
        if (places.count() > logits.rows) {
            weights.storeGradient();
        }
        this.scale = scale;
        double loss = 0;
        for (int first = 0; first < places.count(); first += logits.rows) {
            forward(batch, first);
            crew.run(differentiate, (long) SOFTMAX_WORK * rows * logits.width);
            for (int row = 0; row < rows; row++) {
                loss += losses[row];
            }
            bias.addGradientRows(logits, 0, rows);
            weights.backward(x, logits, features.derivatives(), first);
        }
        return loss;
    }

    private void differentiate(Hand hand, double from, double to) {
        for (int row = Crew.at(rows, 1, from); row < Crew.at(rows, 1, to); row++) {
            double partition = exponentiate(hand, row, largest(hand, row));
            // The derivative is the probability, less 1 at the label.
            logits.set(row, labels[row], (float) (logits.get(row, labels[row]) - partition));
            VectorKernels.scale(logits.data, logits.at(row), logits.width, (float) (scale / partition));
        }
    }

    /** Fills in the outputs at the labels of the features' places. */
    void evaluate(Batch batch, Outputs outputs) {
        Places places = features.places();
        withProbabilities = outputs.probabilities().length > 0;
        for (int first = 0; first < places.count(); first += logits.rows) {
            forward(batch, first);
            crew.run(predict, (long) SOFTMAX_WORK * rows * logits.width);
            for (int row = 0; row < rows; row++) {
                int index = places.labelIndex(batch, first + row);
                outputs.predicted()[index] = predicted[row];
                outputs.losses()[index] = (float) losses[row];
                if (withProbabilities) {
                    System.arraycopy(
                            logits.data,
                            logits.at(row),
                            outputs.probabilities(),
                            index * logits.columns,
                            logits.columns);
                }
            }
        }
    }

    private void predict(Hand hand, double from, double to) {
        for (int row = Crew.at(rows, 1, from); row < Crew.at(rows, 1, to); row++) {
            float largest = largest(hand, row);
            predicted[row] = firstEqualTo(row, largest);
            double partition = exponentiate(hand, row, largest);
            if (withProbabilities) {
                VectorKernels.scale(logits.data, logits.at(row), logits.width, (float) (1 / partition));
            }
        }
    }

    /** Takes the block of places from {@code first} in hand. */
    private void forward(Batch batch, int first) {
        rows = Math.min(logits.rows, features.places().count() - first);
        for (int row = 0; row < rows; row++) {
            labels[row] = batch.examples().labels()[features.places().labelIndex(batch, first + row)];
            x.values.copyRow(row, features.values(), first + row);
        }
        x.take(first, rows);
        weights.forward(x, bias, logits);
    }

    private float largest(Hand hand, int row) {
        fillPadding(row, Float.NEGATIVE_INFINITY);
        return VectorKernels.max(logits.data, logits.at(row), logits.width, hand.lanes);
    }

    /** Replaces a row's logits by e^(logit - largest), sets its loss, and returns their sum. */
    private double exponentiate(Hand hand, int row, float largest) {
        double gap = (double) largest - logits.get(row, labels[row]);
        double partition = ExponentialKernels.exp(logits.data, logits.at(row), logits.width, largest, hand.lanes);
        fillPadding(row, 0);
        losses[row] = gap + StrictMath.log(partition);
        return partition;
    }

    private void fillPadding(int row, float value) {
        Arrays.fill(logits.data, logits.at(row) + logits.columns, logits.at(row) + logits.width, value);
    }

    /** 0 if the logits are all NaN. */
    private int firstEqualTo(int row, float logit) {
        int at = logits.at(row);
        for (int output = 0; output < logits.columns; output++) {
            if (logits.data[at + output] == logit) {
                return output;
            }
        }
        return 0;
    }
}
