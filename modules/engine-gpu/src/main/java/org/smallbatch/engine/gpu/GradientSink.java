package org.smallbatch.engine.gpu;

/** Takes the gradient of each layer's weights from a backward pass, which must have finished reading them. */
sealed interface GradientSink permits GradientSink.Direct, Clipping.Deferred {

    /** The gradient of {@code weights} [outputs, inputs] and of a bias that may be {@link Matrix#ABSENT}. */
    void addLinear(Tape tape, Matrix weights, Matrix bias, Matrix dOutput, Matrix input);

    void addVectors(Tape tape, Embedding.Linked vectors);

    /**
     * Adds at once: to the stored gradient or, times minus the learning rate, straight to the weights.
     *
     * @param shift from a weight's address to its place in the sink
     */
    record Direct(int shift, Scale scale) implements GradientSink {
        /** The gradient of a row of weights, as a term for each position. */
        void addRows(Tape tape, Matrix weights, Matrix terms) {
            tape.addRows(weights.at() + shift, terms, scale.constant());
        }

        @Override
        public void addLinear(Tape tape, Matrix weights, Matrix bias, Matrix dOutput, Matrix input) {
            Matrix sums = bias.equals(Matrix.ABSENT) ? bias : bias.movedBy(shift);
            new Product(weights.movedBy(shift), dOutput.transposed(), input, Matrix.ABSENT, true, scale, sums)
                    .record(tape);
        }

        @Override
        public void addVectors(Tape tape, Embedding.Linked vectors) {
            vectors.scatter(tape, shift, scale);
        }
    }
}
