package org.smallbatch.engine.gpu;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.smallbatch.data.Batch;
import org.smallbatch.model.Network;
import org.smallbatch.model.Rule;
import org.smallbatch.model.Update;

/** Chooses the cheapest way from a backward pass to new weights, and records it. */
final class Optimizer {
    /** As in update.cl. */
    private static final int QUADS_PER_ROUND = 32768;

    /** Weights: the quads from {@code start} on or, if {@code rowQuads} is not 0, the listed rows. */
    private record Range(int quads, int start, int rowQuads, int[] listed) {

        static Range dense(int start, int end) {
            return new Range((end - start) / 4, start, 0, new int[0]);
        }
    }

    private final Update update;
    private final Matrix embedding;
    private final int parameters;
    private final int gradient;
    private final int moments;
    private final Optional<Clipping> clipping;

    Optimizer(Update update, CardLayout layout, Space space) {
        this.update = update;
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
            updateFromStore(tape, moving(batch), learningRate);
        }
    }

    private void updateFromStore(Tape tape, List<Range> moving, double learningRate) {
        clipping.ifPresent(clip -> {
            clip.start(tape);
            moving.forEach(range -> add(tape, Op.MEASURE_STORED, range, learningRate));
            clip.findFactor(tape);
        });
        moving.forEach(range -> add(tape, Op.UPDATE, range, learningRate));
    }

    private List<Range> moving(Batch batch) {
        Range aboveEmbedding = Range.dense(embedding.size(), parameters);
        if (update.freezeEmbeddings()) {
            return List.of(aboveEmbedding);
        }
        if (update.movesEveryWeight()) {
            return List.of(Range.dense(0, parameters));
        }
        int[] words = distinctTokens(batch);
        return List.of(new Range(words.length * embedding.quads(), 0, embedding.quads(), words), aboveEmbedding);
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
        long wordsPerRound = 4L * Math.min(range.quads(), QUADS_PER_ROUND) * (op == Op.UPDATE ? 5 : 1);
        tape.add(op, Tiling.divideUp(range.quads(), QUADS_PER_ROUND), wordsPerRound * Tape.WORD_COST)
                .fields(range.quads(), range.start(), range.rowQuads(), gradient, moment(Rule.Moment.VELOCITY))
                .fields(clipping.map(Clipping::squares).orElse(Tape.NONE))
                .fields(clipping.map(Clipping::factor).orElse(Tape.NONE))
                .fields(
                        Tape.bits(learningRate),
                        Tape.bits(((Rule.Sgd) update.rule()).momentum()),
                        Tape.bits(update.weightDecay()))
                .fields(range.listed());
    }
}
