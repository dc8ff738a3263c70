package org.smallbatch.engine.simd;

import static org.smallbatch.engine.simd.Lanes.LANES;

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

    private final Products products;
    private final Activations features;
    private final Weights weights; // [features, outputs]
    private final Weights bias; // [1, outputs]

    private final Matrix x; // [block, features]
    private final Matrix logits; // [block, outputs]; turned into probabilities or derivatives in place
    private final float[] lanes = new float[LANES];

    /** The sum of the row that was last exponentiated. */
    private double partition;

    OutputLayer(Workspace workspace, Activations features, Lookup embedding) {
        this.features = features;
        this.products = workspace.products;
        this.weights = embedding instanceof TiedEmbedding tied ? tied : workspace.linear(Network.OUTPUT_WEIGHT);
        this.bias = workspace.bias(Network.OUTPUT_BIAS);
        int outputs = weights.value.columns;
        int blockRows = Math.min(features.values().rows, Math.max(BLOCK_ROWS, BLOCK_LOGITS / outputs));
        this.x = workspace.matrix(blockRows, weights.value.rows);
        this.logits = workspace.matrix(blockRows, outputs);
    }

    /** Returns the sum of the losses. For that sum times {@code scale}, adds to the gradients and overwrites the features' derivatives. */
    double train(Batch batch, double scale) {
        Places places = features.places();
        if (places.count() > logits.rows) {
            weights.storeGradient();
        }

        double loss = 0;
        for (int first = 0; first < places.count(); first += logits.rows) {
            int rows = Math.min(logits.rows, places.count() - first);
            forward(first, rows);
            for (int row = 0; row < rows; row++) {
                int label = batch.examples().labels()[places.labelIndex(batch, first + row)];
                loss += exponentiate(row, label, largest(row));
                // The derivative is the probability, less 1 at the label.
                logits.set(row, label, (float) (logits.get(row, label) - partition));
                VectorKernels.scale(logits.data, logits.at(row), logits.width, (float) (scale / partition));
                bias.addGradientRow(logits.data, logits.at(row));
            }
            products.timesTransposed(features.derivatives(), first, logits, 0, weights.value, rows);
            if (!weights.frozen) {
                weights.addGradient(x, logits, rows);
            }
        }
        return loss;
    }

    /** Fills in the outputs at the labels of the features' places. */
    void evaluate(Batch batch, Outputs outputs) {
        Places places = features.places();
        for (int first = 0; first < places.count(); first += logits.rows) {
            int rows = Math.min(logits.rows, places.count() - first);
            forward(first, rows);
            for (int row = 0; row < rows; row++) {
                int index = places.labelIndex(batch, first + row);
                float largest = largest(row);
                outputs.predicted()[index] = firstEqualTo(row, largest);
                outputs.losses()[index] =
                        (float) exponentiate(row, batch.examples().labels()[index], largest);
                if (outputs.probabilities().length > 0) {
                    VectorKernels.scale(logits.data, logits.at(row), logits.width, (float) (1 / partition));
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

    private void forward(int first, int rows) {
        for (int row = 0; row < rows; row++) {
            x.copyRow(row, features.values(), first + row);
        }
        products.affine(logits, x, weights.value, bias.value, rows);
    }

    private float largest(int row) {
        fillPadding(row, Float.NEGATIVE_INFINITY);
        return VectorKernels.max(logits.data, logits.at(row), logits.width, lanes);
    }

    /** Replaces a row's logits by e^(logit - largest), sets {@link #partition}, and returns the loss. */
    private double exponentiate(int row, int label, float largest) {
        double gap = (double) largest - logits.get(row, label);
        partition = ExponentialKernels.exp(logits.data, logits.at(row), logits.width, largest, lanes);
        fillPadding(row, 0);
        return gap + StrictMath.log(partition);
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
