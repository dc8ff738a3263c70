package org.smallbatch.engine.simd;

import org.smallbatch.model.Rule;
import org.smallbatch.model.Update;

/** The coefficients of one step of the rule in {@link Update}. {@link VectorKernels#descend} applies them. */
final class Descent {
    final float momentum;
    final float weightDecay;
    float rate;
    float clipFactor;

    Descent(Update update) {
        this.momentum = (float) ((Rule.Sgd) update.rule()).momentum();
        this.weightDecay = (float) update.weightDecay();
    }

    void use(double learningRate, double clipFactor) {
        this.rate = (float) learningRate;
        this.clipFactor = (float) clipFactor;
    }

    /** What plain SGD multiplies a gradient by before adding it to the weights. */
    float plainScale() {
        return -rate * clipFactor;
    }

    /** Moves a run of the weights, and zeroes the run of the gradient that it uses. */
    void apply(Trainable trainable, int run, Matrix gradient, int gradientRun) {
        Matrix value = trainable.value;
        boolean plain = trainable.moments.length == 0;
        Matrix velocity = plain ? gradient : trainable.moments[0];
        VectorKernels.descend(
                this,
                value.data,
                value.at(run),
                velocity.data,
                velocity.at(plain ? gradientRun : run),
                gradient.data,
                gradient.at(gradientRun),
                value.runLength(run));
    }
}
