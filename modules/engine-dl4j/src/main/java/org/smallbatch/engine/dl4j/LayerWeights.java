package org.smallbatch.engine.dl4j;

import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.smallbatch.model.Tensor;
import org.smallbatch.model.Update;
import org.smallbatch.model.engine.State;

/** Every weight but the embedding, with the gradient of the step under way. */
final class LayerWeights implements AutoCloseable {
    /** Summed over a batch's chunks. */
    final INDArray gradient;

    private final Update update;
    private final Graph graph;
    private final WeightOrder order;
    private final Descent descent;

    LayerWeights(Graph graph, Update update, State state) {
        this.update = update;
        this.graph = graph;
        order = graph.order();
        gradient = Nd4j.zeros(DataType.FLOAT, graph.weights().length());
        descent = new Descent(update, graph.weights());
        order.write(state.parameters().values(), graph.weights());
        state.moments().forEach((name, values) -> order.write(values, descent.moment(name)));
    }

    /** Spoils the gradient. */
    void descend(double clipFactor, double rate, long step) {
        for (Tensor tensor : order.starts().keySet()) {
            if (update.decoupledDecay(tensor) != 0) {
                order.part(graph.weights(), tensor).muli(1 - rate * update.decoupledDecay(tensor));
            }
        }
        descent.step(gradient, clipFactor, rate, step);
    }

    void save(State state) {
        order.read(graph.weights(), state.parameters().values());
        state.moments().forEach((name, values) -> order.read(descent.moment(name), values));
    }

    @Override
    public void close() {
        gradient.close();
        descent.close();
    }
}
