package org.smallbatch.engine.simd;

import java.util.Arrays;
import java.util.stream.Stream;
import org.smallbatch.data.Batch;
import org.smallbatch.data.Examples;
import org.smallbatch.model.Dropout;
import org.smallbatch.model.Network;
import org.smallbatch.model.Parameters;
import org.smallbatch.model.Update;
import org.smallbatch.model.engine.Gradient;
import org.smallbatch.model.engine.Learner;
import org.smallbatch.model.engine.Outputs;
import org.smallbatch.model.engine.Query;
import org.smallbatch.model.engine.State;
import org.smallbatch.model.engine.Workload;

/** One trial: its stages, the output layer, and the update. */
final class SimdLearner implements Learner {
    private final Network network;
    private final Update update;
    private final Workspace workspace;
    private final Descent descent;

    private final Stages stages;
    private final OutputLayer output;
    private final Trainable[] trainables;
    private final StoredDescent storedDescent;
    private final float[] carried;

    private SimdLearner(Arena arena, Workload workload) {
        this.network = workload.network();
        this.update = workload.update();
        this.workspace = new Workspace(arena, workload);
        this.descent = new Descent(update);
        Lookup embedding = workspace.embedding(workload);
        this.stages = new Stages(workspace, workload, embedding);
        this.output = new OutputLayer(workspace, stages.features(), embedding);
        this.trainables = Stream.concat(Stream.of((Trainable) embedding), workspace.weights().stream())
                .distinct()
                .toArray(Trainable[]::new);
        this.storedDescent = new StoredDescent(workspace.crew, workspace.weights(), descent);
        this.carried = arena.floats(network.carriedLength(workload.batchSize()));
    }

    static SimdLearner load(Workload workload, State state) {
        var learner = new SimdLearner(Arena.heap(), workload);
        for (Trainable trainable : learner.trainables) {
            trainable.load(state);
        }
        System.arraycopy(state.carried(), 0, learner.carried, 0, state.carried().length);
        return learner;
    }

    /** The size of the arrays that {@link #load} would allocate. */
    static long arrayBytes(Workload workload) {
        var arena = Arena.counting();
        var unused = new SimdLearner(arena, workload);
        return arena.bytes();
    }

    @Override
    public double step(Batch batch, double learningRate, Dropout dropout, long step) {
        beginStep(route(batch), learningRate);
        begin(dropout, step, carried);
        double loss = backpropagate(batch);
        descent.use(step, learningRate, update.clips() ? update.clipFactor(gradientNorm()) : 1);
        for (Trainable trainable : trainables) {
            trainable.descend(descent);
        }
        storedDescent.descend();
        return loss;
    }

    private Route route(Batch batch) {
        if (update.movesEveryWeight() || stages.chunkSize().end(batch, 0) < batch.size()) {
            return Route.STORED;
        }
        return update.clips() ? Route.FACTORED : Route.FUSED;
    }

    private void beginStep(Route route, double learningRate) {
        for (Trainable trainable : trainables) {
            trainable.beginStep(route, learningRate);
        }
    }

    private void begin(Dropout dropout, long step, float[] state) {
        workspace.dropout.use(dropout, step);
        workspace.carried.use(state);
    }

    /** Returns the batch's loss. */
    private double backpropagate(Batch batch) {
        double scale = 1.0 / network.lossDivisor(batch.size(), batch.length(0));
        double loss = 0;
        for (int row = 0; row < batch.size(); ) {
            row = stages.forward(batch, row);
            loss += output.train(batch, scale);
            stages.backward(batch);
        }
        return loss * scale;
    }

    private double gradientNorm() {
        double sum = 0;
        for (Trainable trainable : trainables) {
            sum += trainable.squaredGradientNorm();
        }
        return Math.sqrt(sum);
    }

    @Override
    public Gradient gradient(Batch batch, Dropout dropout, long step) {
        beginStep(Route.STORED, 0);
        begin(dropout, step, carried.clone());
        double loss = backpropagate(batch);
        Parameters gradient = Parameters.zeros(network);
        for (Trainable trainable : trainables) {
            trainable.takeGradient(gradient.values());
        }
        return new Gradient(loss, gradient);
    }

    @Override
    public Outputs evaluate(Query query) {
        Examples examples = query.examples();
        int labels = examples.labels().length;
        var outputs = new Outputs(
                new int[labels],
                new float[labels],
                new float[query.withProbabilities() ? Math.multiplyExact(labels, network.outputs()) : 0],
                Arrays.copyOf(query.carried(), network.carriedLength(1)));
        begin(Dropout.NONE, 0, outputs.carried());
        if (network.carriesState()) {
            evaluateStream(examples, outputs);
        } else {
            evaluateSentences(examples, outputs);
        }
        return outputs;
    }

    private void evaluateStream(Examples examples, Outputs outputs) {
        var batch = new Batch(examples, 1);
        int window = stages.chunkSize().tokens();
        for (int start = 0; start < examples.tokens().length; start += window) {
            batch.clear(true);
            batch.addWindow(start, Math.min(window, examples.tokens().length - start));
            evaluateBatch(batch, outputs);
        }
    }

    private void evaluateSentences(Examples examples, Outputs outputs) {
        var batch = new Batch(examples, examples.sentences());
        for (int sentence = 0; sentence < examples.sentences(); sentence++) {
            batch.addSentence(sentence);
        }
        evaluateBatch(batch, outputs);
    }

    private void evaluateBatch(Batch batch, Outputs outputs) {
        for (int row = 0; row < batch.size(); ) {
            row = stages.forward(batch, row);
            output.evaluate(batch, outputs);
        }
    }

    @Override
    public void useCores(int cores) {
        workspace.crew.useCores(cores);
    }

    @Override
    public double takeLentSeconds() {
        return workspace.crew.takeLentSeconds();
    }

    @Override
    public State save() {

        State state = State.zeros(network, update.rule(), carried.clone());
        for (Trainable trainable : trainables) {
            state = trainable.save(state);
        }
        return state;
    }

    @Override
    public void close() {
        workspace.crew.close();
    }
}
