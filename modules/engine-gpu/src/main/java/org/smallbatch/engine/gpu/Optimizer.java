package org.smallbatch.engine.gpu;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.smallbatch.data.Batch;
import org.smallbatch.model.Network;
import org.smallbatch.model.Rule;
import org.smallbatch.model.Update;
import org.smallbatch.model.engine.Workload;

/** Chooses the cheapest way from a backward pass to new weights, and records it. */
final class Optimizer {
    /** As in update.cl. */
    private static final int QUADS_PER_ROUND = 32768;

    /** Weights: the quads from {@code start} on or, if {@code rowQuads} is not 0, the listed rows. */
    private record Range(int quads, int start, int rowQuads, int[] listed, double decoupledDecay) {
        static Range dense(int start, int end, double decoupledDecay) {
            return new Range((end - start) / 4, start, 0, new int[0], decoupledDecay);
        }
    }

    private final Update update;
    private final boolean tied;

    /** All weights that are not frozen. */
    private final List<Range> trained = new ArrayList<>();

    private final Matrix embedding;
    private final int parameters;
    private final int gradient;
    private final int moments;
    private final Optional<Clipping> clipping;

    Optimizer(Workload workload, CardLayout layout, Space space) {
        update = workload.update();
        tied = workload.network().softmax().tied();
        layout.forEachTensor((tensor, matrix) -> {
            if (!(update.freezeEmbeddings() && tensor.name().equals(Network.EMBEDDING))) {
                extend(matrix, update.decoupledDecay(tensor));
            }
        });
        embedding = layout.matrix(Network.EMBEDDING);
        parameters = (int) layout.words();
        gradient = space.take(layout.words());
        moments = space.take(layout.words() * update.rule().moments().size());
        clipping = update.clips() ? Optional.of(new Clipping(update.clipNorm(), space)) : Optional.empty();
    }

    /** The address of the stored gradient, which is zero between steps. */
    int gradient() {
        return gradient;
    }

    /** A moment's address, or {@link Tape#NONE} if the rule has no such one. */
    int moment(Rule.Moment name) {
        int index = update.rule().moments().indexOf(name);
        return index < 0 ? Tape.NONE : moments + index * parameters;
    }

    GradientSink store() {
        return new GradientSink.Direct(gradient, Scale.ONE);
    }

    /**
     * Records the passes over a batch, and its update.
     *
     * @param oneChunk whether the passes may change a weight, since no other chunk is still to read it
     * @param deferrable whether they can use a {@link Clipping.Deferred}
     */
    void step(
            Tape tape,
            Batch batch,
            double learningRate,
            long step,
            boolean oneChunk,
            boolean deferrable,
            Consumer<GradientSink> passes) {
        boolean unstored = oneChunk && !update.movesEveryWeight();
        if (unstored && clipping.isEmpty()) {
            passes.accept(new GradientSink.Direct(0, new Scale(-learningRate, Tape.NONE)));
        } else if (unstored && deferrable) {
            Clipping.Deferred deferred = clipping.orElseThrow().new Deferred(tape, learningRate);
            passes.accept(deferred);
            deferred.finish(tape);
        } else {
            passes.accept(store());
            updateFromStore(tape, moving(batch), learningRate, step);
        }
    }

    private void updateFromStore(Tape tape, List<Range> moving, double learningRate, long step) {
        clipping.ifPresent(clip -> {
            clip.start(tape);
            moving.forEach(range -> add(tape, Op.MEASURE_STORED, range, learningRate));
            clip.findFactor(tape);
        });
        for (Range range : moving) {
            if (update.rule() instanceof Rule.Adam adam) {
                add(tape, Op.UPDATE_ADAPTIVELY, range, learningRate);
                addMeans(tape, true, adam.beta1(), adam.beta2(), adam.epsilon())
                        .fields(Tape.bits(1 / adam.gradientBias(step)), Tape.bits(1 / Math.sqrt(adam.squareBias(step))))
                        .fields(Tape.bits(1 - learningRate * range.decoupledDecay()));
            } else if (update.rule() instanceof Rule.Adadelta adadelta) {
                add(tape, Op.UPDATE_ADAPTIVELY, range, learningRate);
                addMeans(tape, false, adadelta.rho(), adadelta.rho(), adadelta.epsilon())
                        .fields(Tape.bits(1), Tape.bits(1), Tape.bits(1));
            } else {
                add(tape, Op.UPDATE, range, learningRate);
            }
        }
    }

    /** The fields of struct Adaptive up to its biases. */
    private Tape addMeans(Tape tape, boolean adam, double keep, double squareKeep, double epsilon) {
        return tape.fields(moment(Rule.Moment.MEAN_SQUARE), Tape.flag(adam), Tape.bits(keep), Tape.bits(1 - keep))
                .fields(Tape.bits(squareKeep), Tape.bits(1 - squareKeep), Tape.bits(epsilon));
    }

    /** Neighbours that decay alike are one range. */
    private void extend(Matrix next, double decoupledDecay) {
        boolean joins = !trained.isEmpty() && trained.get(trained.size() - 1).decoupledDecay() == decoupledDecay;
        int start = joins ? trained.remove(trained.size() - 1).start() : next.at();
        trained.add(Range.dense(start, next.at() + next.size(), decoupledDecay));
    }

    private List<Range> moving(Batch batch) {
        if (update.freezeEmbeddings() || update.movesEveryWeight() || tied) {
            return trained;
        }
        int[] words = distinctTokens(batch);
        return List.of(
                new Range(words.length * embedding.quads(), 0, embedding.quads(), words, 0),
                Range.dense(embedding.size(), parameters, 0));
    }

    private int[] distinctTokens(Batch batch) {
        int[] tokens = batch.examples().tokens();
        var used = new BitSet(embedding.rows());
        for (int row = 0; row < batch.size(); row++) {
            for (int time = 0; time < batch.length(row); time++) {
                used.set(tokens[batch.tokenStart(row) + time]);
            }
        }
        return used.stream().toArray();
    }

    private void add(Tape tape, Op op, Range range, double learningRate) {
        long wordsPerRound =
                4L * Math.min(range.quads(), QUADS_PER_ROUND) * (op == Op.MEASURE_STORED ? 1 : op == Op.UPDATE ? 5 : 8);
        Rule.Sgd sgd = update.rule() instanceof Rule.Sgd own ? own : new Rule.Sgd(0, false);
        int firstMoment = update.rule().moments().stream()
                .filter(name -> name != Rule.Moment.MEAN_SQUARE)
                .findFirst()
                .map(this::moment)
                .orElse(Tape.NONE);
        tape.add(op, Tiling.divideUp(range.quads(), QUADS_PER_ROUND), wordsPerRound * Tape.WORD_COST)
                .fields(range.quads(), range.start(), range.rowQuads(), gradient, firstMoment)
                .fields(clipping.map(Clipping::squares).orElse(Tape.NONE))
                .fields(clipping.map(Clipping::factor).orElse(Tape.NONE))
                .fields(
                        Tape.bits(learningRate),
                        Tape.bits(sgd.momentum()),
                        Tape.bits(update.coupledDecay()),
                        Tape.flag(sgd.nesterov()))
                .fields(range.listed());
    }
}
