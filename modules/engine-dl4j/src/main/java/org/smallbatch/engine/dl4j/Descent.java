package org.smallbatch.engine.dl4j;

import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.indexing.NDArrayIndex;
import org.nd4j.linalg.ops.transforms.Transforms;
import org.smallbatch.model.Rule;
import org.smallbatch.model.Rule.Moment;
import org.smallbatch.model.Update;

/** Applies an {@link Update} to a vector of weights where ND4J keeps it: on the card, if there is one. */
final class Descent implements AutoCloseable {
    /** ND4J sums in floats, which over millions of terms loses the small ones. */
    private static final int NORM_BLOCK = 1 << 14;

    private final Map<Moment, INDArray> moments = new EnumMap<>(Moment.class);

    private final Update update;
    private final INDArray weights;

    Descent(Update update, INDArray weights) {
        this.update = update;
        this.weights = weights;
        update.rule().moments().forEach(name -> moments.put(name, Nd4j.zeros(DataType.FLOAT, weights.length())));
    }

    static double squaredNorm(INDArray vector) {
        double sum = 0;
        for (long from = 0; from < vector.length(); from += NORM_BLOCK) {
            INDArray block = vector.get(NDArrayIndex.interval(from, Math.min(vector.length(), from + NORM_BLOCK)));
            sum += Nd4j.getBlasWrapper().dot(block, block);
        }
        return sum;
    }

    /** Spoils the gradient. The caller has applied any decoupled decay. */
    void step(INDArray gradient, double clipFactor, double rate, long step) {
        if (clipFactor != 1) {
            gradient.muli(clipFactor);
        }
        if (update.coupledDecay() != 0) {
            addMultiple(update.coupledDecay(), weights, gradient);
        }
        if (update.rule() instanceof Rule.Sgd sgd) {
            sgd(sgd, gradient, rate);
        } else if (update.rule() instanceof Rule.Adam adam) {
            adam(adam, gradient, rate, step);
        } else {
            adadelta((Rule.Adadelta) update.rule(), gradient, rate);
        }
    }

    private void sgd(Rule.Sgd rule, INDArray gradient, double rate) {
        INDArray move = gradient;
        if (rule.momentum() != 0) {
            INDArray velocity = moment(Moment.VELOCITY).muli(rule.momentum()).addi(gradient);
            if (rule.nesterov()) {
                addMultiple(rule.momentum(), velocity, gradient);
            } else {
                move = velocity;
            }
        }
        addMultiple(-rate, move, weights);
    }

    private void adam(Rule.Adam rule, INDArray gradient, double rate, long step) {
        INDArray mean = average(Moment.MEAN_GRADIENT, rule.beta1(), gradient);
        INDArray square = average(Moment.MEAN_SQUARE, rule.beta2(), gradient.muli(gradient));
        INDArray root = Transforms.sqrt(square.div(rule.squareBias(step), gradient), false)
                .addi(rule.epsilon());
        addMultiple(-rate / rule.gradientBias(step), root.rdivi(mean), weights);
    }

    private void adadelta(Rule.Adadelta rule, INDArray gradient, double rate) {
        try (INDArray scratch = gradient.mul(gradient)) {
            INDArray square = average(Moment.MEAN_SQUARE, rule.rho(), scratch);
            gradient.divi(Transforms.sqrt(square.add(rule.epsilon(), scratch), false));
            gradient.muli(Transforms.sqrt(moment(Moment.MEAN_SQUARE_MOVE).add(rule.epsilon(), scratch), false));
            average(Moment.MEAN_SQUARE_MOVE, rule.rho(), gradient.mul(gradient, scratch));
        }
        addMultiple(-rate, gradient, weights);
    }

    private INDArray average(Moment name, double kept, INDArray values) {
        INDArray mean = moment(name).muli(kept);
        addMultiple(1 - kept, values, mean);
        return mean;
    }

    INDArray moment(Moment name) {
        return Objects.requireNonNull(moments.get(name));
    }

    private static void addMultiple(double factor, INDArray vector, INDArray sum) {
        Nd4j.getBlasWrapper().level1().axpy(sum.length(), factor, vector, sum);
    }

    @Override
    public void close() {
        moments.values().forEach(INDArray::close);
    }
}
