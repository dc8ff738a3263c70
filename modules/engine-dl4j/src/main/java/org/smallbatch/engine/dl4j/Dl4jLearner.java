package org.smallbatch.engine.dl4j;

import java.util.Arrays;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.smallbatch.data.Batch;
import org.smallbatch.model.Dropout;
import org.smallbatch.model.Layer;
import org.smallbatch.model.Network;
import org.smallbatch.model.Parameters;
import org.smallbatch.model.Update;
import org.smallbatch.model.engine.Gradient;
import org.smallbatch.model.engine.Learner;
import org.smallbatch.model.engine.Outputs;
import org.smallbatch.model.engine.Query;
import org.smallbatch.model.engine.State;
import org.smallbatch.model.engine.Workload;

/** One trial in a {@link Graph}. A batch goes through in chunks, whose gradients add up. */
final class Dl4jLearner implements Learner {
    private final Workload workload;
    private final Network network;
    private final Pass pass = new Pass();
    private final WordTable words;
    private final Graph graph;
    private final LayerWeights layers;
    private float[] carried;

    Dl4jLearner(Workload workload, State state) {
        this.workload = workload;
        network = workload.network();
        words = new WordTable(workload, state);
        graph = network.has(Layer.Block.class)
                ? new SameDiffGraph(network, WordTable.lentRows(workload), pass)
                : new LayerGraph(network, WordTable.lentRows(workload), pass);
        layers = new LayerWeights(graph, workload.update(), state);
        carried = state.carried().clone();
    }

    @Override
    public double step(Batch batch, double learningRate, Dropout dropout, long step) {
        carried = startingState(batch);
        double loss = differentiate(batch, carried, dropout, step);
        Update update = workload.update();
        double clipFactor = update.clips()
                ? update.clipFactor(Math.sqrt(words.squaredGradientNorm() + Descent.squaredNorm(layers.gradient)))
                : 1;
        words.descend(clipFactor, learningRate, step);
        layers.descend(clipFactor, learningRate, step);
        return loss;
    }

    @Override
    public Gradient gradient(Batch batch, Dropout dropout, long step) {
        double loss = differentiate(batch, startingState(batch), dropout, step);
        Parameters gradient = Parameters.zeros(network);
        words.saveGradient(gradient.values());
        graph.order().read(layers.gradient, gradient.values());
        return new Gradient(loss, gradient);
    }

    @Override
    public Outputs evaluate(Query query) {
        var answers = new Answers(query, network.outputs());
        float[] state = Arrays.copyOf(query.carried(), network.carriedLength(1));
        begin(Dropout.NONE, 0);
        for (Chunk chunk : Chunk.ofAll(query.examples(), workload)) {
            graph.infer(lend(chunk), state, logits -> answers.add(chunk, logits));
        }
        return answers.outputs(state);
    }

    @Override
    public State save() {
        State state = State.zeros(network, workload.update().rule(), carried.clone());
        words.save(state);
        layers.save(state);
        return state;
    }

    @Override
    public void close() {
        words.close();
        layers.close();
        graph.close();
    }

    private float[] startingState(Batch batch) {
        return Arrays.copyOf(batch.continues() ? carried : new float[0], network.carriedLength(batch.size()));
    }

    /** Returns the loss, leaves its gradient with the weights, and advances {@code state}. */
    private double differentiate(Batch batch, float[] state, Dropout dropout, long step) {
        begin(dropout, step);
        pass.weight = 1.0 / network.lossDivisor(batch.size(), batch.length(0));
        words.clearGradient();
        layers.gradient.assign(0);
        double loss = 0;
        for (Chunk chunk : Chunk.split(batch, workload)) {
            graph.forwardAndBackward(lend(chunk), state);
            words.collect(graph.wordsGradient());
            layers.gradient.addi(graph.weightsGradient());
            loss += pass.loss;
        }
        if (network.softmax().tied()) {
            words.takeGradient(graph.order().output(layers.gradient, network));
        }
        return loss;
    }

    private void begin(Dropout dropout, long step) {
        pass.dropout = dropout;
        pass.step = step;
        if (network.softmax().tied()) {
            graph.order().output(graph.weights(), network).assign(words.weights);
        }
    }

    /** Readies the graph for a chunk, and returns its input. */
    private INDArray lend(Chunk chunk) {
        pass.chunk = chunk;
        return words.lend(chunk, graph.words());
    }
}
