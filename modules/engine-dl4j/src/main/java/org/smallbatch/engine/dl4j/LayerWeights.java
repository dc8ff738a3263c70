package org.smallbatch.engine.dl4j;

import org.jspecify.annotations.Nullable;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.indexing.NDArrayIndex;
import org.smallbatch.model.Rule;
import org.smallbatch.model.Update;
import org.smallbatch.model.engine.State;
import org.smallbatch.model.engine.Workload;

/** Every weight but the embedding, updated where ND4J keeps it: on the card, if there is one. */
final class LayerWeights implements AutoCloseable {
    /** ND4J sums in floats, which over millions of terms loses the small ones. */
    private static final int NORM_BLOCK = 1 << 14;

    private final Update update;
    private final double momentum;
    private final WeightOrder order;
    private final INDArray weights;
    private final INDArray chunkGradient;
    private final INDArray gradient;
    private final @Nullable INDArray velocity;

    LayerWeights(TrainingGraph graph, Workload workload, State state) {
        update = workload.update();
        momentum = ((Rule.Sgd) update.rule()).momentum();
        order = new WeightOrder(workload.network(), graph);
        weights = order.pastEmbedding(graph.params());
        chunkGradient = order.pastEmbedding(graph.getGradientsViewArray());
        gradient = Nd4j.zeros(DataType.FLOAT, weights.length());
        velocity = momentum == 0 ? null : Nd4j.zeros(DataType.FLOAT, weights.length());
        order.write(state.parameters().values(), weights);
        if (velocity != null && state.moments().containsKey(Rule.Moment.VELOCITY)) {
            order.write(state.moments().get(Rule.Moment.VELOCITY), velocity);
        }
    }

    void clearGradient() {
        gradient.assign(0);
    }

    /** Adds the gradient of the graph's last pass. */
    void collect() {
        gradient.addi(chunkGradient);
    }

    double squaredGradientNorm() {
        double sum = 0;
        for (long from = 0; from < gradient.length(); from += NORM_BLOCK) {
            INDArray block = gradient.get(NDArrayIndex.interval(from, Math.min(gradient.length(), from + NORM_BLOCK)));
            sum += Nd4j.getBlasWrapper().dot(block, block);
        }
        return sum;
    }

    /** Spoils the gradient. */
    void descend(double learningRate, double clipFactor) {
        if (clipFactor != 1) {
            gradient.muli(clipFactor);
        }
        if (update.weightDecay() != 0) {
            addMultiple(update.weightDecay(), weights, gradient);
        }
        addMultiple(
                -learningRate,
                velocity == null ? gradient : velocity.muli(momentum).addi(gradient),
                weights);
    }

    /** Fills all but the start of two arrays that are laid out as the parameters. */
    void save(float[] allWeights, float[] allVelocity) {
        order.read(weights, allWeights);
        if (velocity != null) {
            order.read(velocity, allVelocity);
        }
    }

    void saveGradient(float[] allGradient) {
        order.read(gradient, allGradient);
    }

    @Override
    public void close() {
        gradient.close();
        if (velocity != null) {
            velocity.close();
        }
    }

    private static void addMultiple(double factor, INDArray vector, INDArray sum) {
        Nd4j.getBlasWrapper().level1().axpy(sum.length(), factor, vector, sum);
    }
}
