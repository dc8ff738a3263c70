package org.smallbatch.engine.gpu;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.smallbatch.data.Batch;
import org.smallbatch.data.Examples;
import org.smallbatch.model.Dropout;
import org.smallbatch.model.Layer;
import org.smallbatch.model.Network;
import org.smallbatch.model.engine.Workload;

/**
 * A workload's map of its memory, and the instructions for its steps and evaluations. Making one touches no device.
 * The memory holds the parameters, then what else lasts from step to step, then the activations of one chunk.
 */
final class TrialProgram {
    /** Enough for the batches that are usually compared to be one chunk, whose plain update can then be fused. */
    private static final int USUAL_POSITIONS = 2048;

    /** A large vocabulary gets shorter chunks, so that the logits stay near 32 MiB. */
    private static final int USUAL_LOGITS = 1 << 23;

    /** A Transformer keeps ten times as much for each position, so its chunks are no longer than a batch needs. */
    private static final int FEWEST_BLOCK_POSITIONS = 256;

    private final Workload workload;
    private final Space space = new Space();
    private final CardLayout layout;
    private final Optimizer optimizer;
    private final int carried;
    private final int queryCarried;
    private final long lastingWords;
    private final int capacity;
    private final List<Stage> stages;
    private final OutputLayer output;
    private final Optional<AttentionStage.Room> attentionRoom;

    TrialProgram(Workload workload) {
        this.workload = workload;
        Network network = workload.network();
        int usual = Math.min(USUAL_POSITIONS, USUAL_LOGITS / network.outputs());
        if (network.has(Layer.Block.class)) {
            usual = (int) Math.min(
                    usual, Math.max(FEWEST_BLOCK_POSITIONS, (long) workload.batchSize() * workload.longestRow()));
        }
        capacity = Math.max(workload.longestRow(), Math.max(Tiling.PATCH_ROWS, usual));
        layout = new CardLayout(network.layout());
        // Stages lay their weights out as they are made, and what follows needs the size. So they are made twice.
        var rehearsal = new Workspace(workload, layout, new Space(), capacity);
        rehearsal.outputLayer(rehearsal.stages(rehearsal.attentionRoom()));
        space.take(layout.words());
        optimizer = new Optimizer(workload, layout, space);
        carried = space.take((long) carriedUnits(1).padded() * workload.batchSize());
        queryCarried = space.take(carriedUnits(1).padded());
        lastingWords = space.words();

        var workspace = new Workspace(workload, layout, space, capacity);
        attentionRoom = workspace.attentionRoom();
        stages = workspace.stages(attentionRoom);
        output = workspace.outputLayer(stages);
    }

    CardLayout layout() {
        return layout;
    }

    long words() {
        return space.words();
    }

    /** The words at the start that must be zero before the state is written. */
    long lastingWords() {
        return lastingWords;
    }

    Optional<AttentionStage.Room> attentionRoom() {
        return attentionRoom;
    }

    Optimizer optimizer() {
        return optimizer;
    }

    /** The address of a language model's training state. */
    int carried() {
        return carried;
    }

    /** The address of the state of the one stream that an evaluation reads. */
    int queryCarried() {
        return queryCarried;
    }

    /** The state that this many streams carry: none but in a language model. */
    UnitRows carriedUnits(int streams) {
        int length = workload.network().carriedLength(streams);
        int hidden = workload.network().features();
        return new UnitRows(length / hidden, hidden);
    }

    /** One step, whose loss is added to a word of the results. */
    void step(Tape tape, Batch batch, double learningRate, Dropout dropout, long step, int result) {
        List<Chunk> chunks = chunks(batch, dropout, step, new Chunk.Carry(carried, workload.batchSize(), true));
        // A tied matrix has two gradients, and the norm of their sum is not the sum of their norms.
        boolean deferrable = !workload.network().softmax().tied()
                && stages.stream().allMatch(Stage::allowsDeferring)
                && chunks.get(0).packing().positions() <= Clipping.MOST_DEFERRED_POSITIONS;
        optimizer.step(
                tape,
                batch,
                learningRate,
                step,
                chunks.size() == 1,
                deferrable,
                sink -> learn(tape, batch, chunks, sink, result));
    }

    /** Leaves a batch's gradient in the optimizer's store. */
    void gradient(Tape tape, Batch batch, Dropout dropout, long step, int result) {
        List<Chunk> chunks = chunks(batch, dropout, step, new Chunk.Carry(carried, workload.batchSize(), false));
        learn(tape, batch, chunks, optimizer.store(), result);
    }

    /** A language model goes on from the state at {@link #queryCarried()}, and leaves its last state there. */
    void evaluate(Tape tape, Examples examples, OutputLayer.Answer answer) {
        if (workload.network().carriesState()) {
            var window = new Batch(examples, 1);
            for (int start = 0; start < examples.tokens().length; start += capacity) {
                window.clear(true);
                window.addWindow(start, Math.min(capacity, examples.tokens().length - start));
                predict(tape, window, answer);
            }
        } else {
            var all = new Batch(examples, examples.sentences());
            IntStream.range(0, examples.sentences()).forEach(all::addSentence);
            predict(tape, all, answer);
        }
    }

    private void predict(Tape tape, Batch batch, OutputLayer.Answer answer) {
        for (Chunk chunk : chunks(batch, Dropout.NONE, 0, new Chunk.Carry(queryCarried, 1, true))) {
            output.predict(tape, forward(tape, chunk), batch.examples(), answer);
        }
    }

    private void learn(Tape tape, Batch batch, List<Chunk> chunks, GradientSink sink, int result) {
        if (workload.network().carriesState() && batch.size() > workload.batchSize()) {
            throw new IllegalArgumentException(batch.size() + " streams do not fit " + workload);
        }
        double terms = workload.network().lossDivisor(batch.size(), batch.length(0));
        for (Chunk chunk : chunks) {
            output.learn(tape, forward(tape, chunk), batch.examples(), 1 / terms, result, sink);
            for (int i = stages.size() - 1; i >= 0 && stages.get(i).output().trains(); i--) {
                stages.get(i).backward(tape, chunk, sink);
            }
        }
    }

    /** Returns what the softmax reads. */
    private Activation forward(Tape tape, Chunk chunk) {
        stages.forEach(stage -> stage.forward(tape, chunk));
        return stages.get(stages.size() - 1).output().of(chunk);
    }

    private List<Chunk> chunks(Batch batch, Dropout dropout, long step, Chunk.Carry carry) {
        List<Chunk> chunks = new ArrayList<>();
        int to = 0;
        while (to < batch.size()) {
            int from = to;
            int room = capacity;
            // An empty sentence still has a row of features or of state.
            while (to < batch.size() && Math.max(1, batch.length(to)) <= room) {
                room -= Math.max(1, batch.length(to));
                to++;
            }
            if (to == from) {
                throw new IllegalArgumentException("a row of " + batch.length(to) + " tokens does not fit " + workload);
            }
            chunks.add(new Chunk(batch, from, to, Packing.of(batch, from, to), dropout, step, carry));
        }
        return chunks;
    }
}
