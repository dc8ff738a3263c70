package org.smallbatch.engine.dl4j;

import java.util.function.Consumer;
import org.nd4j.linalg.api.ndarray.INDArray;

/** A network's passes in ND4J. Its embedding is a small table, which is lent the words of one chunk at a time. */
interface Graph extends AutoCloseable {
    /** A view of the small table, [rows, size]. Row 0 is padding, and stays zero. */
    INDArray words();

    /** Of the last pass. */
    INDArray wordsGradient();

    /** A view of every other weight, as one vector in which {@link #order()} finds each tensor. */
    INDArray weights();

    INDArray weightsGradient();

    WeightOrder order();

    /**
     * Overwrites the gradients and the {@link Pass}'s loss.
     *
     * @param tokens [rows, positions], as rows of the small table
     * @param state of all the batch's streams; it is advanced
     */
    void forwardAndBackward(INDArray tokens, float[] state);

    /** Hands over the logits, one row for each place or sentence, which are valid only during the call. */
    void infer(INDArray tokens, float[] state, Consumer<INDArray> reader);

    @Override
    void close();
}
