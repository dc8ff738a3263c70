package org.smallbatch.engine.simd;

import java.util.Objects;
import java.util.function.IntBinaryOperator;
import org.jspecify.annotations.Nullable;

/** A dense tensor. A layer must finish using its value before it adds a gradient, which may move it at once. */
sealed class Weights extends Trainable permits TiedEmbedding {

    /** An optimizer takes about as long over a weight as so many multiply-adds, and a sum over a term that is not near. */
    private static final int UPDATE_WORK = 16;

    private static final int SUM_WORK = 4;

    private final Crew crew;
    private final Crew.Job update = this::update;
    private final Crew.Job sum = this::sum;
    private final Products products;
    final Norms norms;
    private final Matrix gradient;

    Route route = Route.STORED;
    private float fusedScale;

    // What the job in hand reads.
    private @Nullable Descent descent;
    private Matrix terms;
    private int termColumn;
    private int termRows;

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
        this.terms = gradient;
        this.crew = workspace.crew;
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
        if (rows > 0) {
            storeGradient();
        }
        terms = d;
        termColumn = column;
        termRows = rows;
        crew.run(sum, (long) SUM_WORK * rows * gradient.columns);
    }

    private void sum(Hand hand, int part, int parts) {
        int first = Crew.start(gradient.columns, Arena.LINE, part, parts);
        int count = Crew.start(gradient.columns, Arena.LINE, part + 1, parts) - first;
        for (int row = 0; row < termRows; row++) {
            VectorKernels.add(
                    gradient.data, gradient.at(0) + first, terms.data, terms.at(row, termColumn) + first, count);
        }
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

            this.descent = descent;
            crew.run(update, (long) UPDATE_WORK * value.rows * value.width);
        }
    }

    private void update(Hand hand, int part, int parts) {
        Descent step = Objects.requireNonNull(descent);
        // Each part has some rows of every band, since the last band may be narrow.
        int last = Crew.start(value.rows, 1, part + 1, parts);
        for (int band = 0; band < value.runs(); band += value.rows) {
            for (int run = band + Crew.start(value.rows, 1, part, parts); run < band + last; run++) {
                step.apply(this, run, gradient, run);
            }
        }
    }

    @Override
    void takeGradient(float[] parameters) {
        write(gradient, parameters);
        gradient.clearRows(gradient.runs());
    }
}
