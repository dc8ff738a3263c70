package org.smallbatch.engine.gpu;

import java.util.ArrayList;
import java.util.List;

/** Records the instructions of clipping.cl, which find the factor that clips a step's gradient. */
final class Clipping {
    /** Past this, the products of positions with positions cost more than storing the gradient. */
    static final int MOST_DEFERRED_POSITIONS = 4 * Tiling.PATCH_ROWS;

    private final double clipNorm;
    private final int squares;
    private final int factor;
    private final Matrix ofGradients;
    private final Matrix ofInputs;

    Clipping(double clipNorm, Space space) {
        this.clipNorm = clipNorm;
        squares = space.take(Card.THREADS);
        factor = space.take(1);
        ofGradients = space.matrix(MOST_DEFERRED_POSITIONS, MOST_DEFERRED_POSITIONS);
        ofInputs = space.matrix(MOST_DEFERRED_POSITIONS, MOST_DEFERRED_POSITIONS);
    }

    /** The address where the parts of the squared norm add up. */
    int squares() {
        return squares;
    }

    /** The address that {@link #findFactor} writes. */
    int factor() {
        return factor;
    }

    void start(Tape tape) {
        tape.copy(squares, Tape.NONE, Card.THREADS);
    }

    void findFactor(Tape tape) {
        tape.add(Op.FIND_CLIP_FACTOR, Card.THREADS).fields(squares, factor, Tape.bits(clipNorm));
    }

    /**
     * Measures each layer's gradient from its factors, and adds them all to the weights once the norm is known. That
     * moves a weight through memory twice, where storing its gradient would move it seven times.
     */
    final class Deferred implements GradientSink {
        private final Direct toWeights;
        private final List<Runnable> updates = new ArrayList<>();
        private Matrix measured = Matrix.ABSENT;

        Deferred(Tape tape, double learningRate) {
            toWeights = new Direct(0, new Scale(-learningRate, factor));
            start(tape);
        }

        @Override
        public void addLinear(Tape tape, Matrix weights, Matrix bias, Matrix dOutput, Matrix input) {
            // An LSTM's two matrices share their gradient by the output.
            if (!dOutput.equals(measured)) {
                Product.set(ofGradients, dOutput, dOutput.transposed(), Matrix.ABSENT)
                        .record(tape);
                measured = dOutput;
            }
            Product.set(ofInputs, input, input.transposed(), Matrix.ABSENT).record(tape);
            tape.add(Op.MEASURE_GRAMS, 2L * input.rows() * input.rows())
                    .fields(input.rows(), ofInputs.stride(), ofGradients.at(), ofInputs.at())
                    .fields(Tape.bits(bias.equals(Matrix.ABSENT) ? 0 : 1), squares);
            updates.add(() -> toWeights.addLinear(tape, weights, bias, dOutput, input));
        }

        @Override
        public void addVectors(Tape tape, Embedding.Linked vectors) {
            vectors.measure(tape, squares);
            updates.add(() -> toWeights.addVectors(tape, vectors));
        }

        void finish(Tape tape) {
            findFactor(tape);
            updates.forEach(Runnable::run);
        }
    }
}
