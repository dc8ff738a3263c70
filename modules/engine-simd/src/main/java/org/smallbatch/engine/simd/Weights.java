package org.smallbatch.engine.simd;

import org.jspecify.annotations.Nullable;
import org.smallbatch.model.engine.State;

/** A dense tensor. A layer must finish using its value before it adds a gradient, which may move it at once. */
sealed class Weights extends Trainable permits TiedEmbedding {

    /** A sum takes about as long over a term that is not near as so many multiply-adds. */
    private static final int SUM_WORK = 4;

    private final boolean clips;

    private final Crew crew;
    private final Crew.Job sum = this::sum;
    private final Products products;
    private final Grams grams;
    private final Matrix gradient;
    private final Squares squares;
    private final SparseProducts sparseProducts;
    private final OwedGradient owed;

    // Of the stored gradient, in this step.
    private boolean hasGradient;
    private boolean hasSquares;

    // What the job in hand reads.
    private Matrix terms;
    private int termColumn;
    private int termRows;

    // On the factored route the gradient is inputs' * deltas.
    @Nullable
    Inputs inputs;

    Matrix deltas;

    Weights(Workspace workspace, String name, Matrix value, Mapping mapping) {
        super(workspace, name, value, mapping);
        this.products = workspace.products;
        this.grams = workspace.grams;
        this.gradient = value.twin(workspace.arena);
        this.squares = new Squares(workspace.crew, gradient);
        this.sparseProducts = workspace.sparseProducts;
        this.owed = new OwedGradient(value);
        this.deltas = gradient;
        this.terms = gradient;
        this.crew = workspace.crew;
        this.clips = workspace.update.clips();
    }

    @Override
    void beginStep(Route route, double learningRate) {
        super.beginStep(route, learningRate);
        this.inputs = null;
        this.hasGradient = false;
        this.hasSquares = false;
    }

    /** Holds the weights still for the rest of this step, for a layer that will add its gradient in parts. */
    void storeGradient() {
        route = Route.STORED;
    }

    /** y = x w + bias. A layer that gives its gradient as {@link Inputs} reads its weights by this first. */
    void forward(Inputs x, Weights bias, Matrix y) {
        x.affine(y, value, bias.value, owed);
    }

    /** Overwrites dx, from a row on, with the derivatives by x. Then it is {@link #addGradient}, unless frozen. */
    void backward(Inputs x, Matrix d, Matrix dx, int dxRow) {
        if (!frozen && x.joinsBackwardProducts(value) && !factors(x)) {
            if (x.rows() > PanelProducts.BLOCK_ROWS) {
                // A later block must pass back through the same weights.
                storeGradient();
            }
            x.passBackAndAddGradient(dx, dxRow, d, value, gradientTarget(), gradientScale());
            return;
        }
        x.passBack(dx, dxRow, d, value);
        if (!frozen) {
            addGradient(x, d);
        }
    }

    private boolean factors(Inputs x) {
        return route == Route.FACTORED && x.rows() <= Grams.MAX_FACTOR_ROWS;
    }

    /** gradient += x' d. The caller leaves x alone until the step ends, and d until its next forward. */
    void addGradient(Inputs x, Matrix d) {
        if (factors(x)) {
            inputs = x;
            deltas = d;
        } else {
            x.addGradient(gradientTarget(), gradientScale(), d);
        }
    }

    /** The same over the first rows, for a caller that will overwrite x or d. */
    void addGradientNow(Matrix x, Matrix d, int rows) {
        if (isFused() || hasGradient) {
            products.addTransposedTimes(gradientTarget(), gradientScale(), x, d, 0, rows);
        } else {
            products.transposedTimes(gradientTarget(), x, d, rows, clips ? squares : null);
            hasSquares = clips;
        }
    }

    /** For a layer that adds its gradient itself: where to add it, once multiplied by {@link #gradientScale()}. */
    Matrix gradientTarget() {
        if (route == Route.FUSED) {
            return value;
        }
        storeGradient();
        hasGradient = true;
        hasSquares = false;
        return gradient;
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

    private void sum(Hand hand, double from, double to) {
        int first = gradient.columnCut.at(from);
        int count = Math.min(gradient.columns, gradient.columnCut.at(to)) - first;
        for (int row = 0; count > 0 && row < termRows; row++) {
            VectorKernels.add(
                    gradient.data, gradient.at(0) + first, terms.data, terms.at(row, termColumn) + first, count);
        }
    }

    @Override
    double squaredGradientNorm() {
        if (frozen) {
            return 0;
        }
        if (route == Route.FACTORED) {
            return inputs == null ? 0 : grams.squaredOfTransposedTimes(inputs.values, deltas, inputs.rows());
        }
        return hasSquares ? squares.sum() : squares.of(gradient.rows);
    }

    @Override
    void descend(Descent descent) {
        if (route == Route.FACTORED && inputs != null) {
            inputs.addOrOweGradient(value, descent.plainScale(), deltas, owed);
        }
    }

    /** Whether it waits for {@link #descendStored}. */
    boolean isStored() {
        return route == Route.STORED && !frozen;
    }

    /** Uses up the stored gradient to move the part of the weights between two fractions. */
    void descendStored(Descent descent, double from, double to) {
        for (int segment = 0; segment < value.columnCut.segments(); segment++) {
            int top = value.rowAt(segment, from);
            int bottom = value.rowAt(segment, to);
            int last = value.columnCut.start(segment + 1);
            for (int column = value.columnCut.start(segment); column < last; column = value.bandEnd(column, last)) {
                int length = value.bandEnd(column, last) - column;
                for (int row = top; row < bottom; row++) {
                    int offset = value.at(row, column) - value.at(0);
                    descent.apply(this, offset, gradient.data, gradient.at(0) + offset, length);
                }
            }
        }
    }

    /** For any other reader of the value. */
    final void settle() {
        sparseProducts.settle(value, owed);
    }

    @Override
    State save(State state) {
        settle();
        return super.save(state);
    }

    @Override
    void takeGradient(float[] parameters) {
        mapping.write(gradient, parameters);
        gradient.clear();
    }
}
