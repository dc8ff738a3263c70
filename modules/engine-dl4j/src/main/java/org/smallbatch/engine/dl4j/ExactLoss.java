package org.smallbatch.engine.dl4j;

import java.util.Arrays;
import org.nd4j.common.primitives.Pair;
import org.nd4j.linalg.activations.IActivation;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.lossfunctions.ILossFunction;

/** Gives an output layer the gradient of {@link Softmax}'s loss, and leaves the loss itself in the {@link Pass}. */
final class ExactLoss implements ILossFunction {
    private static final long serialVersionUID = 1L;

    private final transient Pass pass;

    ExactLoss(Pass pass) {
        this.pass = pass;
    }

    @Override
    public INDArray computeGradient(INDArray unusedLabels, INDArray logits, IActivation identity, INDArray mask) {
        return byLogits(logits, pass);
    }

    static INDArray byLogits(INDArray logits, Pass pass) {
        int[] labels = pass.chunk.labels();
        Softmax softmax = Softmax.of(logits, labels);
        pass.loss = pass.weight * Arrays.stream(softmax.losses()).sum();

        INDArray gradient = softmax.probabilities();
        float[] weights = new float[labels.length];
        for (int row = 0; row < labels.length; row++) {
            if (labels[row] >= 0) {
                gradient.putScalar(row, labels[row], gradient.getDouble(row, labels[row]) - 1);
                weights[row] = (float) pass.weight;
            }
        }
        return gradient.muliColumnVector(Nd4j.create(weights).reshape(labels.length, 1));
    }

    @Override
    public double computeScore(INDArray labels, INDArray logits, IActivation identity, INDArray mask, boolean mean) {
        throw neverScored();
    }

    @Override
    public INDArray computeScoreArray(INDArray labels, INDArray logits, IActivation identity, INDArray mask) {
        throw neverScored();
    }

    @Override
    public Pair<Double, INDArray> computeGradientAndScore(
            INDArray labels, INDArray logits, IActivation identity, INDArray mask, boolean mean) {
        throw neverScored();
    }

    @Override
    public String name() {
        return "exact cross-entropy";
    }

    /** Scoring would run the output layer a second time. */
    private static UnsupportedOperationException neverScored() {
        return new UnsupportedOperationException("the loss comes with the gradient");
    }
}
