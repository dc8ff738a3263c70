package org.smallbatch.engine.simd;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static jdk.incubator.vector.FloatVector.zero;
import static org.smallbatch.engine.simd.Lanes.EXACT;
import static org.smallbatch.engine.simd.Lanes.FLOATS;
import static org.smallbatch.engine.simd.Lanes.LANES;
import static org.smallbatch.engine.simd.Lanes.TINY;

import jdk.incubator.vector.FloatVector;
import org.smallbatch.model.Rule;

/**
 * Each {@link Rule} on part of a row of a tensor, whose gradient it zeroes. Whatever decays for long enough is set to zero
 * before it turns subnormal.
 */
final class UpdateKernels {
    /** As {@link Lanes#TINY}, for a mean of squares. */
    static final float TINY_SQUARE = 0x1p-100f;

    /** A mean gradient that would move its weight by less than this share of the rate becomes zero. */
    private static final float SPENT = 0x1p-26f;

    private UpdateKernels() {}

    static void sgd(
            Rule.Sgd rule,
            Descent descent,
            Trainable trainable,
            int offset,
            float[] gradients,
            int gradientAt,
            int length) {
        // Without momentum the gradient stands in for the velocity, and is multiplied by zero.
        boolean plain = trainable.moments.length == 0;
        float[] velocities = plain ? gradients : trainable.moments[0].data;
        int velocityAt = plain ? gradientAt : trainable.moments[0].at(0) + offset;
        float[] weights = trainable.value.data;
        int at = trainable.value.at(0) + offset;
        FloatVector momentum = broadcast(FLOATS, (float) rule.momentum());
        FloatVector ofVelocity = broadcast(FLOATS, rule.nesterov() ? (float) rule.momentum() : 1f);
        FloatVector ofGradient = broadcast(FLOATS, rule.nesterov() ? 1f : 0f);
        FloatVector decay = broadcast(FLOATS, descent.decay);
        FloatVector step = broadcast(FLOATS, -descent.rate);
        FloatVector clipFactor = broadcast(FLOATS, descent.clipFactor);
        for (int i = 0; i < length; i += LANES) {
            FloatVector w = fromArray(FLOATS, weights, at + i);
            FloatVector g =
                    w.fma(decay, fromArray(FLOATS, gradients, gradientAt + i).mul(clipFactor));
            FloatVector v = fromArray(FLOATS, velocities, velocityAt + i).fma(momentum, g);
            w = v.fma(ofVelocity, g.mul(ofGradient)).fma(step, w);
            w.blend(0, w.abs().lt(TINY)).intoArray(weights, at + i);
            v.blend(0, v.abs().lt(TINY)).intoArray(velocities, velocityAt + i);
            zero(FLOATS).intoArray(gradients, gradientAt + i);
        }
    }

    static void adam(
            Rule.Adam rule,
            Descent descent,
            Trainable trainable,
            int offset,
            float[] gradients,
            int gradientAt,
            int length) {
        float[] means = trainable.moments[0].data;
        float[] squares = trainable.moments[1].data;
        int meanAt = trainable.moments[0].at(0) + offset;
        int squareAt = trainable.moments[1].at(0) + offset;
        float[] weights = trainable.value.data;
        int at = trainable.value.at(0) + offset;
        FloatVector meanShare = broadcast(FLOATS, (float) (1 - rule.beta1()));
        FloatVector squareShare = broadcast(FLOATS, (float) (1 - rule.beta2()));
        FloatVector epsilon = broadcast(FLOATS, (float) rule.epsilon());
        FloatVector unbiasedRoot = broadcast(FLOATS, descent.unbiasedRoot);
        FloatVector step = broadcast(FLOATS, -descent.unbiasedRate);
        FloatVector shrinkage = broadcast(FLOATS, -descent.rate * trainable.decoupledDecay);
        for (int i = 0; i < length; i += LANES) {
            FloatVector w = fromArray(FLOATS, weights, at + i);
            FloatVector g = w.fma(
                    broadcast(FLOATS, descent.decay),
                    fromArray(FLOATS, gradients, gradientAt + i).mul(descent.clipFactor));
            g = g.blend(0, g.abs().lt(TINY));
            FloatVector mean = fromArray(FLOATS, means, meanAt + i);
            FloatVector square = fromArray(FLOATS, squares, squareAt + i);
            mean = g.sub(mean).fma(meanShare, mean);
            square = g.mul(g).sub(square).fma(squareShare, square);
            FloatVector root = square.sqrt().fma(unbiasedRoot, epsilon);
            w = mean.div(root).fma(step, w.fma(shrinkage, w));
            w.blend(0, w.abs().lt(TINY)).intoArray(weights, at + i);
            mean.blend(0, mean.abs().lt(root.mul(SPENT))).intoArray(means, meanAt + i);
            square.blend(0, square.lt(TINY_SQUARE)).intoArray(squares, squareAt + i);
            zero(FLOATS).intoArray(gradients, gradientAt + i);
        }
    }

    /** Some steps of {@link #adam} with no gradient on a row of an embedding, in registers. */
    static void adamIdle(Rule.Adam rule, Descent[] steps, int first, int end, Trainable table, int row) {
        float[] weights = table.value.data;
        float[] means = table.moments[0].data;
        float[] squares = table.moments[1].data;
        FloatVector meanLoss = broadcast(FLOATS, -(float) (1 - rule.beta1()));
        FloatVector squareLoss = broadcast(FLOATS, -(float) (1 - rule.beta2()));
        FloatVector epsilon = broadcast(FLOATS, (float) rule.epsilon());
        for (int column = 0; column < table.value.width; column += LANES) {
            int at = table.value.at(row) + column;
            int meanAt = table.moments[0].at(row) + column;
            int squareAt = table.moments[1].at(row) + column;
            FloatVector w = fromArray(FLOATS, weights, at);
            FloatVector mean = fromArray(FLOATS, means, meanAt);
            FloatVector square = fromArray(FLOATS, squares, squareAt);
            for (int i = first; i < end; i++) {
                Descent step = steps[i];
                FloatVector newMean = meanLoss.fma(mean, mean);
                FloatVector newSquare = squareLoss.fma(square, square);
                FloatVector root = newSquare.sqrt().fma(broadcast(FLOATS, step.unbiasedRoot), epsilon);
                FloatVector shrunk =
                        broadcast(FLOATS, -step.rate * table.decoupledDecay).fma(w, w);
                w = newMean.div(root).fma(broadcast(FLOATS, -step.unbiasedRate), shrunk);
                mean = newMean.blend(0, newMean.abs().lt(root.mul(SPENT)));
                square = newSquare.blend(0, newSquare.lt(TINY_SQUARE));
            }
            FloatVector moved = EXACT.cast(w);
            moved.blend(0, moved.abs().lt(TINY)).intoArray(weights, at);
            EXACT.cast(mean).intoArray(means, meanAt);
            EXACT.cast(square).intoArray(squares, squareAt);
        }
    }

    static void adadelta(
            Rule.Adadelta rule,
            Descent descent,
            Trainable trainable,
            int offset,
            float[] gradients,
            int gradientAt,
            int length) {
        float[] squares = trainable.moments[0].data;
        float[] moves = trainable.moments[1].data;
        int squareAt = trainable.moments[0].at(0) + offset;
        int moveAt = trainable.moments[1].at(0) + offset;
        float[] weights = trainable.value.data;
        int at = trainable.value.at(0) + offset;
        FloatVector share = broadcast(FLOATS, (float) (1 - rule.rho()));
        FloatVector epsilon = broadcast(FLOATS, (float) rule.epsilon());
        FloatVector step = broadcast(FLOATS, -descent.rate);
        for (int i = 0; i < length; i += LANES) {
            FloatVector w = fromArray(FLOATS, weights, at + i);
            FloatVector g = fromArray(FLOATS, gradients, gradientAt + i)
                    .fma(broadcast(FLOATS, descent.clipFactor), w.mul(descent.decay));
            g = g.blend(0, g.abs().lt(TINY));
            FloatVector square = fromArray(FLOATS, squares, squareAt + i);
            FloatVector squareMove = fromArray(FLOATS, moves, moveAt + i);
            square = g.mul(g).sub(square).fma(share, square);
            FloatVector move =
                    squareMove.add(epsilon).div(square.add(epsilon)).sqrt().mul(g);
            squareMove = move.mul(move).sub(squareMove).fma(share, squareMove);
            w = move.fma(step, w);
            w.blend(0, w.abs().lt(TINY)).intoArray(weights, at + i);
            square.blend(0, square.lt(TINY_SQUARE)).intoArray(squares, squareAt + i);
            squareMove.blend(0, squareMove.lt(TINY_SQUARE)).intoArray(moves, moveAt + i);
            zero(FLOATS).intoArray(gradients, gradientAt + i);
        }
    }

    /** From a run of weights and of velocities, overwrites two runs, which may be the same. */
    static void jump(
            Coasting.Jump jump,
            float[] weights,
            int at,
            float[] velocities,
            int velocityAt,
            float[] toWeights,
            int toAt,
            float[] toVelocities,
            int toVelocityAt,
            int length) {
        // Near 1, a float would lose most of a slight decay.
        boolean slight = jump.ww > 0.5;
        FloatVector kept = broadcast(FLOATS, slight ? 1f : 0f);
        FloatVector ww = broadcast(FLOATS, (float) (slight ? jump.ww - 1 : jump.ww));
        FloatVector wv = broadcast(FLOATS, (float) jump.wv);
        FloatVector vw = broadcast(FLOATS, (float) jump.vw);
        FloatVector vv = broadcast(FLOATS, (float) jump.vv);
        for (int i = 0; i < length; i += LANES) {
            FloatVector w = fromArray(FLOATS, weights, at + i);
            FloatVector v = fromArray(FLOATS, velocities, velocityAt + i);
            FloatVector newW = w.fma(kept, w.fma(ww, v.mul(wv)));
            FloatVector newV = v.fma(vv, w.mul(vw));
            newW.blend(0, newW.abs().lt(TINY)).intoArray(toWeights, toAt + i);
            newV.blend(0, newV.abs().lt(TINY)).intoArray(toVelocities, toVelocityAt + i);
        }
    }

    /** For each of some rates in turn, takes that rate times {@code share} of itself from each of two windows of x. */
    static void fade(float[] x, int at, float share, float[] rates, int first, int end) {
        FloatVector x0 = fromArray(FLOATS, x, at);
        FloatVector x1 = fromArray(FLOATS, x, at + LANES);
        FloatVector x2 = fromArray(FLOATS, x, at + 2 * LANES);
        FloatVector x3 = fromArray(FLOATS, x, at + 3 * LANES);
        FloatVector x4 = fromArray(FLOATS, x, at + 4 * LANES);
        FloatVector x5 = fromArray(FLOATS, x, at + 5 * LANES);
        FloatVector x6 = fromArray(FLOATS, x, at + 6 * LANES);
        FloatVector x7 = fromArray(FLOATS, x, at + 7 * LANES);
        FloatVector x8 = fromArray(FLOATS, x, at + 8 * LANES);
        FloatVector x9 = fromArray(FLOATS, x, at + 9 * LANES);
        for (int i = first; i < end; i++) {
            FloatVector loss = broadcast(FLOATS, -rates[i] * share);
            x0 = loss.fma(x0, x0);
            x1 = loss.fma(x1, x1);
            x2 = loss.fma(x2, x2);
            x3 = loss.fma(x3, x3);
            x4 = loss.fma(x4, x4);
            x5 = loss.fma(x5, x5);
            x6 = loss.fma(x6, x6);
            x7 = loss.fma(x7, x7);
            x8 = loss.fma(x8, x8);
            x9 = loss.fma(x9, x9);
        }
        EXACT.cast(x0).intoArray(x, at);
        EXACT.cast(x1).intoArray(x, at + LANES);
        EXACT.cast(x2).intoArray(x, at + 2 * LANES);
        EXACT.cast(x3).intoArray(x, at + 3 * LANES);
        EXACT.cast(x4).intoArray(x, at + 4 * LANES);
        EXACT.cast(x5).intoArray(x, at + 5 * LANES);
        EXACT.cast(x6).intoArray(x, at + 6 * LANES);
        EXACT.cast(x7).intoArray(x, at + 7 * LANES);
        EXACT.cast(x8).intoArray(x, at + 8 * LANES);
        EXACT.cast(x9).intoArray(x, at + 9 * LANES);
    }

    /** Copies a run, with zero for each value that is smaller than {@code floor}. */
    static void copyAbove(float floor, float[] from, int fromAt, float[] to, int toAt, int length) {
        for (int i = 0; i < length; i += LANES) {
            FloatVector x = fromArray(FLOATS, from, fromAt + i);
            x.blend(0, x.abs().lt(floor)).intoArray(to, toAt + i);
        }
    }
}
