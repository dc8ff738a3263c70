package org.smallbatch.engine.simd;

import java.util.Arrays;
import java.util.stream.Stream;
import org.smallbatch.data.Batch;
import org.smallbatch.data.Examples;
import org.smallbatch.model.BiLstmTagger;
import org.smallbatch.model.Cnn;
import org.smallbatch.model.Dropout;
import org.smallbatch.model.LstmLm;
import org.smallbatch.model.Network;
import org.smallbatch.model.Parameters;
import org.smallbatch.model.Sgd;
import org.smallbatch.model.engine.Gradient;
import org.smallbatch.model.engine.Learner;
import org.smallbatch.model.engine.Outputs;
import org.smallbatch.model.engine.Query;
import org.smallbatch.model.engine.State;
import org.smallbatch.model.engine.Workload;

/** One trial on one core: an encoder, the output layer, and the update. */
final class SimdLearner implements Learner {
    private final Network network;
    private final Sgd sgd;
    private final DropoutMasks dropoutMasks;
    private final Descent descent;

    private final Embedding embedding;
    private final Encoder encoder;
    private final OutputLayer output;
    private final Matrix dFeatures;
    private final Weights[] weights;
    private final Trainable[] trainables;
    private final float[] carried;

    private SimdLearner(Memory memory, Workload workload) {
        this.network = workload.network();
        this.sgd = workload.sgd();
        var workspace = new Workspace(memory, workload);
        this.dropoutMasks = workspace.dropout;
        this.descent = new Descent(sgd);
        this.embedding = new Embedding(workspace, workload);
        this.encoder = encoder(workspace, workload, embedding);
        this.output = new OutputLayer(workspace, encoder.features().rows);
        this.dFeatures = encoder.features().twin(memory);
        this.weights = workspace.weights();
        this.trainables =
                Stream.concat(Stream.of(embedding), Stream.of(weights)).toArray(Trainable[]::new);
        this.carried = memory.floats(carriedLength(workload.batchSize()));
    }

    static SimdLearner load(Workload workload, State state) {
        var learner = new SimdLearner(Memory.heap(), workload);
        for (Trainable trainable : learner.trainables) {
            trainable.load(state);
        }
        System.arraycopy(state.carried(), 0, learner.carried, 0, state.carried().length);
        return learner;
    }

    /** The size of the arrays that {@link #load} would allocate. */
    static long arrayBytes(Workload workload) {
        var memory = Memory.counting();
        var unused = new SimdLearner(memory, workload);
        return memory.bytes();
    }

    private static Encoder encoder(Workspace workspace, Workload workload, Embedding embedding) {
        if (workload.network() instanceof Cnn cnn) {
            return new CnnEncoder(workspace, workload, cnn, embedding);
        }
        if (workload.network() instanceof BiLstmTagger tagger) {
            return new TaggerEncoder(workspace, workload, tagger, embedding);
        }
        return new LanguageEncoder(workspace, workload, (LstmLm) workload.network(), embedding);
    }

    @Override
    public double step(Batch batch, double learningRate, Dropout dropout, long step) {
        beginStep(route(batch), learningRate);
        begin(dropout, step, carried);
        double loss = backpropagate(batch);
        descent.use(learningRate, sgd.clips() ? sgd.clipFactor(gradientNorm()) : 1);
        for (Trainable trainable : trainables) {
            trainable.descend(descent);
        }
        return loss;
    }

    private Route route(Batch batch) {
        if (sgd.movesEveryWeight() || encoder.chunkSize().end(batch, 0) < batch.size()) {
            return Route.STORED;
        }
        return sgd.clips() ? Route.FACTORED : Route.FUSED;
    }

    private void beginStep(Route route, double learningRate) {
        for (Weights each : weights) {
            each.beginStep(route, learningRate);
        }
    }

    private void begin(Dropout dropout, long step, float[] state) {
        dropoutMasks.use(dropout, step);
        if (encoder instanceof LanguageEncoder language) {
            language.carry(state);
        }
    }

    /** Returns the batch's loss. */
    private double backpropagate(Batch batch) {
        double scale = 1.0 / Math.max(1, lossDivisor(batch));
        double loss = 0;
        int first = 0;
        while (first < batch.size()) {
            int end = encoder.chunkSize().end(batch, first);
            encoder.forward(batch, first, end);
            loss += output.train(batch, encoder.places(), encoder.features(), scale, dFeatures);
            encoder.backward(batch, dFeatures);
            first = end;
        }
        return loss * scale;
    }

    private long lossDivisor(Batch batch) {
        return network instanceof LstmLm ? (long) batch.size() * batch.length(0) : batch.size();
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
                Arrays.copyOf(query.carried(), carriedLength(1)));
        begin(Dropout.NONE, 0, outputs.carried());
        if (network instanceof LstmLm) {
            evaluateStream(examples, outputs);
        } else {
            evaluateSentences(examples, outputs);
        }
        return outputs;
    }

    private void evaluateStream(Examples examples, Outputs outputs) {
        var batch = new Batch(examples, 1);
        int window = encoder.chunkSize().tokens();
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
        int first = 0;
        while (first < batch.size()) {
            int end = encoder.chunkSize().end(batch, first);
            encoder.forward(batch, first, end);
            output.evaluate(batch, encoder.places(), encoder.features(), outputs);
            first = end;
        }
    }

    private int carriedLength(int streams) {
        return network instanceof LstmLm model ? model.carriedLength(streams) : 0;
    }

    @Override
    public State save() {
        embedding.catchUp();
        Parameters parameters = Parameters.zeros(network);
        float[] velocity = new float[sgd.momentum() == 0 ? 0 : parameters.values().length];
        var state = new State(parameters, velocity, carried.clone());
        for (Trainable trainable : trainables) {
            trainable.save(state);
        }
        return state;
    }

    @Override
    public void close() {
        // It holds nothing but heap.
    }
}
