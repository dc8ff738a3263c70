package org.smallbatch.engine.simd;

import java.util.function.IntBinaryOperator;

/** A dense tensor. A layer must finish using its value before it adds a gradient, which may move it at once. */
sealed class Weights extends Trainable permits TiedEmbedding {

    private final Products products;
    final Norms norms;
    private final Matrix gradient;

    Route route = Route.STORED;
    private float fusedScale;

    // On the factored route the gradient is inputs' * deltas, over their first factorRows rows.
    Matrix inputs;
    Matrix deltas;
    int factorRows;

    Weights(Workspace workspace, String name, Matrix value, IntBinaryOperator parameterIndex) {
        super(workspace, name, value, parameterIndex);
        this.products = workspace.products;
        this.norms = workspace.norms;
        this.gradient = value.twin(workspace.arena);
        this.inputs = gradient;
        this.deltas = gradient;
    }

    void beginStep(Route route, double learningRate) {
        this.route = route;
        this.fusedScale = (float) -learningRate;
        this.factorRows = 0;
    }

    /** Holds the weights still for the rest of this step, for a layer that will add its gradient in parts. */
    void storeGradient() {
        route = Route.STORED;
    }

    /** gradient += x' d, over their first rows. The caller leaves both alone until the step ends. */
    void addGradient(Matrix x, Matrix d, int rows) {
        if (route == Route.FACTORED && rows <= Norms.MAX_FACTOR_ROWS) {
            inputs = x;
            deltas = d;
            factorRows = rows;
        } else {
            addGradientNow(x, d, rows);
        }
    }

    /** The same for a caller that will overwrite x or d. */
    void addGradientNow(Matrix x, Matrix d, int rows) {
        products.addTransposedTimes(gradientTarget(), gradientScale(), x, d, rows);
    }

    boolean isFused() {
        return route == Route.FUSED;
    }

    /** For a layer that adds its gradient itself: where to add it, once multiplied by {@link #gradientScale()}. */
    Matrix gradientTarget() {
        if (route == Route.FUSED) {
            return value;
        }
        storeGradient();
        return gradient;
    }

    float gradientScale() {
        return route == Route.FUSED ? fusedScale : 1;
    }

    /** For a bias: gradient += each of the first rows of d, from a column on. */
    void addGradientRows(Matrix d, int column, int rows) {
        for (int row = 0; row < rows; row++) {
            addGradientRow(d.data, d.at(row, column));
        }
    }

    void addGradientRow(float[] d, int at) {
        storeGradient();
        VectorKernels.add(gradient.data, gradient.at(0), d, at, gradient.columns);
    }

    @Override
    double squaredGradientNorm() {
        if (frozen) {
            return 0;
        }
        return route == Route.FACTORED
                ? norms.squaredOfTransposedTimes(inputs, deltas, factorRows)
                : norms.squared(gradient, gradient.runs());
    }

    @Override
    void descend(Descent descent) {
        if (route == Route.FACTORED) {
            products.addTransposedTimes(value, descent.plainScale(), inputs, deltas, factorRows);
        } else if (route == Route.STORED && !frozen) {

            for (int run = 0; run < value.runs(); run++) {
                descent.apply(this, run, gradient, run);
            }
        }
    }

    @Override
    void takeGradient(float[] parameters) {
        write(gradient, parameters);
        gradient.clearRows(gradient.runs());
    }
}
