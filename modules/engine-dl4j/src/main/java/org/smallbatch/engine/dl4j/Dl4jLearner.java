package org.smallbatch.engine.dl4j;

import org.nd4j.linalg.api.ndarray.INDArray;
import org.smallbatch.data.Batch;
import org.smallbatch.model.Dropout;
import org.smallbatch.model.Network;
import org.smallbatch.model.Parameters;
import org.smallbatch.model.Rule;
import org.smallbatch.model.Update;
import org.smallbatch.model.engine.Gradient;
import org.smallbatch.model.engine.Learner;
import org.smallbatch.model.engine.Outputs;
import org.smallbatch.model.engine.Query;
import org.smallbatch.model.engine.State;
import org.smallbatch.model.engine.Workload;

/** One trial in a DL4J graph. A batch goes through in chunks, whose gradients add up. */
final class Dl4jLearner implements Learner {
    private final Network network;
    private final Update update;
    private final int mostPlaces;
    private final Pass pass = new Pass();
    private final WordTable words;
    private final TrainingGraph graph;
    private final LayerWeights layers;
    private final CarriedState streams;
    private float[] carried;

    Dl4jLearner(Workload workload, State state) {
        network = workload.network();
        update = workload.update();
        mostPlaces = Chunk.mostPlaces(workload);
        words = new WordTable(workload, state);
        graph = new TrainingGraph(new TrainingBlueprint(pass).configure(network, words.layerRows()));
        layers = new LayerWeights(graph, workload, state);
        streams = new CarriedState(graph, network);
        carried = state.carried().clone();
    }

    @Override
    public double step(Batch batch, double learningRate, Dropout dropout, long step) {
        carried = startingState(batch);
        double loss = differentiate(batch, carried, dropout, step);
        double clipFactor = update.clips()
                ? update.clipFactor(Math.sqrt(words.squaredGradientNorm() + layers.squaredGradientNorm()))
                : 1;
        words.descend((float) learningRate, (float) clipFactor);
        layers.descend(learningRate, clipFactor);
        return loss;
    }

    @Override
    public Gradient gradient(Batch batch, Dropout dropout, long step) {
        double loss = differentiate(batch, startingState(batch), dropout, step);
        Parameters gradient = Parameters.zeros(network);
        words.saveGradient(gradient.values());
        layers.saveGradient(gradient.values());
        return new Gradient(loss, gradient);
    }

    @Override
    public Outputs evaluate(Query query) {
        var answers = new Answers(query, network.outputs());
        float[] state = streams.copyOf(query.carried(), 1);
        for (Chunk chunk : Chunk.ofAll(query.examples(), mostPlaces)) {
            graph.infer(prepare(chunk, state), logits -> answers.add(chunk, logits));
            streams.take(state, chunk);
        }
        return answers.outputs(state);
    }

    @Override
    public State save() {
        State state = State.zeros(network, update.rule(), carried.clone());
        float[] velocity = state.moments().getOrDefault(Rule.Moment.VELOCITY, new float[0]);
        words.save(state.parameters().values(), velocity);
        layers.save(state.parameters().values(), velocity);
        return state;
    }

    @Override
    public void close() {
        layers.close();
        graph.close();
    }

    private float[] startingState(Batch batch) {
        return streams.copyOf(batch.continues() ? carried : new float[0], batch.size());
    }

    /** Returns the loss, leaves its gradient with the weights, and advances {@code state}. */
    private double differentiate(Batch batch, float[] state, Dropout dropout, long step) {
        pass.dropout = dropout;
        pass.step = step;
        pass.weight = 1.0 / network.lossDivisor(batch.size(), batch.length(0));
        words.clearGradient();
        layers.clearGradient();
        double loss = 0;
        for (Chunk chunk : Chunk.split(batch, mostPlaces)) {
            graph.forwardAndBackward(prepare(chunk, state));
            streams.take(state, chunk);
            words.collect(graph.gradient().getGradientFor(Blueprint.EMBEDDING + "_W"));
            layers.collect();
            loss += pass.loss;
        }
        return loss;
    }

    /** Readies the graph for a chunk, and returns its input. */
    private INDArray prepare(Chunk chunk, float[] state) {
        pass.chunk = chunk;
        streams.put(state, chunk);
        return words.lend(chunk, graph.getLayer(Blueprint.EMBEDDING).getParam("W"));
    }
}
