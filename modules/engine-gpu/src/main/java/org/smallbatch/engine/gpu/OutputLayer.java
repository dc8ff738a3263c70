package org.smallbatch.engine.gpu;

import org.smallbatch.data.Examples;
import org.smallbatch.model.Network;

/** Records the linear layer on top of every network, and the softmax of softmax.cl. */
final class OutputLayer {
    /** A lane's share of a row is at least one strip of quads. */
    private static final int LEAST_SHARE = 32;

    /** With four rows in a round, the second pass over 10,000 logits still finds them in the cache. */
    private static final int MOST_LANES = 64;

    /** Where an evaluation goes in the results; the probabilities may be {@link Tape#NONE}. */
    record Answer(int predicted, int losses, int probabilities) {}

    private final int outputs;
    private final int lanes;
    private final Matrix weights;
    private final Matrix bias;
    private final Matrix logits;
    private final int losses;
    private final boolean frozen;

    OutputLayer(Workspace workspace, UnitRows features) {
        outputs = workspace.workload().network().outputs();
        lanes = Math.min(MOST_LANES, Integer.highestOneBit(Math.max(1, outputs / LEAST_SHARE)));
        weights = workspace
                .layout()
                .matrix(workspace.workload().network().outputWeight(), UnitRows.of(outputs), features);
        bias = workspace.layout().vector(Network.OUTPUT_BIAS, UnitRows.of(outputs));
        logits = workspace.matrix(weights.rows());
        losses = workspace.words(1);
        frozen = workspace.workload().network().softmax().tied()
                && workspace.workload().update().freezeEmbeddings();
    }

    void predict(Tape tape, Activation top, Examples examples, Answer answer) {
        softmax(forward(tape, top, Op.PREDICT), top, examples)
                .fields(answer.predicted(), answer.losses(), answer.probabilities());
    }

    /** Adds {@code weight} times each label's loss to a word of the results, and sets the gradient of the top. */
    void learn(Tape tape, Activation top, Examples examples, double weight, int result, GradientSink sink) {
        softmax(forward(tape, top, Op.DIFFERENTIATE_LOSS), top, examples).fields(losses, result, Tape.bits(weight));
        softmax(tape.add(Op.ADD_UP_LOSS, top.positions()), top, examples).fields(losses, result, Tape.bits(weight));
        Matrix dLogits = logits.top(top.positions());
        Product.set(top.gradient(), dLogits, weights, Matrix.ABSENT).record(tape);
        if (frozen) {
            ((GradientSink.Direct) sink).addRows(tape, bias, dLogits);
        } else {
            sink.addLinear(tape, weights, bias, dLogits, top.values());
        }
    }

    /** Records the logits, and starts the instruction that reads them. */
    private Tape forward(Tape tape, Activation top, Op next) {
        Product.set(logits.top(top.positions()), top.values(), weights.transposed(), bias)
                .record(tape);
        int perRound = Card.THREADS / lanes;
        long words = 2L * Math.min(perRound, top.positions()) * outputs;
        return tape.add(next, Tiling.divideUp(top.positions(), perRound), words * Tape.WORD_COST);
    }

    /** The fields of struct Softmax. The examples' labels follow their tokens. */
    private Tape softmax(Tape tape, Activation top, Examples examples) {
        return tape.fields(top.positions(), outputs, top.places()).fields(examples.tokens().length, logits.at(), lanes);
    }
}
