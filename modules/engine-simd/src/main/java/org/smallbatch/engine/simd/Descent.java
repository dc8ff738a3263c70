package org.smallbatch.engine.simd;

import org.smallbatch.model.Rule;
import org.smallbatch.model.Update;

/** One step of an {@link Update}, as the coefficients that {@link UpdateKernels} apply. */
final class Descent {
    private final Rule rule;

    /** The weight decay that joins the gradient. */
    final float decay;

    long step;
    double exactRate;
    float rate;
    float clipFactor;

    // Adam's corrections: the rate over its gradient's bias, and 1 over the root of its square's.
    float unbiasedRate;
    float unbiasedRoot;

    Descent(Update update) {
        this.rule = update.rule();
        this.decay = (float) update.coupledDecay();
    }

    void use(long step, double rate, double clipFactor) {
        this.step = step;
        this.exactRate = rate;
        this.rate = (float) rate;
        this.clipFactor = (float) clipFactor;
        if (rule instanceof Rule.Adam adam) {
            unbiasedRate = (float) (rate / adam.gradientBias(step));
            unbiasedRoot = (float) (1 / Math.sqrt(adam.squareBias(step)));
        }
    }

    /** What plain SGD multiplies a gradient by before adding it to the weights. */
    float plainScale() {
        return -rate * clipFactor;
    }

    /** Moves a row of an embedding, and zeroes the row of the gradient that it uses. */
    void apply(Trainable trainable, int row, Matrix gradient, int gradientRow) {
        Matrix value = trainable.value;
        apply(trainable, value.at(row) - value.at(0), gradient.data, gradient.at(gradientRow), value.width);
    }

    /** The same for part of any row, at an offset from the start of the weights. */
    void apply(Trainable trainable, int offset, float[] gradients, int gradientAt, int length) {
        if (rule instanceof Rule.Sgd sgd) {
            UpdateKernels.sgd(sgd, this, trainable, offset, gradients, gradientAt, length);
        } else if (rule instanceof Rule.Adam adam) {
            UpdateKernels.adam(adam, this, trainable, offset, gradients, gradientAt, length);
        } else {
            UpdateKernels.adadelta((Rule.Adadelta) rule, this, trainable, offset, gradients, gradientAt, length);
        }
    }
}
