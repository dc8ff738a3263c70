package org.smallbatch.engine.gpu;

import org.smallbatch.model.Layer;

/** Records the convolutions of pooling.cl, over a chunk's sentences laid end to end. */
final class ConvolutionStage implements Stage {
    /** The size of struct Hit. */
    private static final int HIT_WORDS = 2;

    /** As in pooling.cl. */
    private static final int ITEMS_PER_ROUND = 8192;

    private final UnitRows features;
    /** A struct Width for each width. */
    private final int[] widths;

    private final Activation input;
    private final Activation pooled;
    private final Matrix taps;
    private final int bias;
    private final Matrix scores;
    private final int winners;
    private final int hits;
    private final int hitCounts;
    private final int spans;

    /** The weights are one matrix with a row for each tap, and the biases follow as one row. */
    ConvolutionStage(Workspace workspace, Layer.Convolutions layer, Embedding embedding) {
        input = embedding.output();
        features = new UnitRows(layer.widths().size(), layer.filters());
        var filters = UnitRows.of(layer.filters());
        CardLayout layout = workspace.layout();
        widths = new int[2 * features.blocks()];
        int allTaps = 0;
        for (int i = 0; i < features.blocks(); i++) {
            widths[2 * i] = layer.widths().get(i);
            widths[2 * i + 1] = allTaps;
            allTaps += layout.matrix("convs." + i + ".weight", filters, input.units())
                    .rows();
        }
        for (int i = 0; i < features.blocks(); i++) {
            layout.vector("convs." + i + ".bias", filters);
        }
        taps = layout.matrix("convs.0.weight").top(allTaps);
        bias = taps.at() + taps.size();
        scores = workspace.matrix(allTaps);
        pooled = workspace.activation(features, embedding.sentencePlaces(), true, true);
        winners = workspace.words(features.padded());
        hits = workspace.words((long) features.padded() * HIT_WORDS);
        hitCounts = workspace.words(features.blocks());
        spans = embedding.spans();
    }

    @Override
    public Activation output() {
        return pooled;
    }

    /** The filters' gradient is sparse, and no product of two factors. */
    @Override
    public boolean allowsDeferring() {
        return false;
    }

    @Override
    public void forward(Tape tape, Chunk chunk) {
        Matrix used = scores.top(chunk.packing().positions());
        Product.set(used, input.of(chunk).values(), taps.transposed(), Matrix.ABSENT)
                .record(tape);
        pooling(inRounds(tape, Op.POOL, chunk.rows() * features.padded() / 4, used.size()), chunk, 0, 1, false);
    }

    @Override
    public void backward(Tape tape, Chunk chunk, GradientSink sink) {
        int shift = ((GradientSink.Direct) sink).shift();
        double scale = ((GradientSink.Direct) sink).scale().constant();
        int positions = chunk.packing().positions();
        long touched = (chunk.rows() + 1L) * taps.size();
        boolean oneVisit = input.trains() && chunk.rows() == 1 && shift == 0;

        pooling(tape.add(Op.GATE_FEATURES, (long) chunk.rows() * features.padded()), chunk, shift, scale, false);
        if (input.trains()) {
            pooling(tape.add(Op.LIST_HITS, (long) positions * features.padded()), chunk, shift, scale, false);
            pooling(
                    inRounds(tape, Op.WINDOWS_TO_VECTORS, positions * taps.quads(), touched),
                    chunk,
                    shift,
                    scale,
                    oneVisit);
        }
        if (!oneVisit) {
            pooling(inRounds(tape, Op.WINDOWS_TO_WEIGHTS, taps.size() / 16, touched), chunk, shift, scale, false);
        }
    }

    private static Tape inRounds(Tape tape, Op op, int items, long touchedWords) {
        int rounds = Tiling.divideUp(items, ITEMS_PER_ROUND);
        return tape.add(op, rounds, touchedWords * Tape.WORD_COST / Math.max(1, rounds));
    }

    /** The fields of struct Pooling, and the widths. */
    private void pooling(Tape tape, Chunk chunk, int shift, double scale, boolean learns) {
        tape.fields(chunk.rows(), chunk.packing().positions(), features.blocks(), features.paddedSize(), taps.rows())
                .fields(taps.quads(), input.places(), spans, taps.at(), bias)
                .fields(input.values().at(), input.gradient().at(), scores.at(), winners)
                .fields(pooled.values().at(), pooled.gradient().at(), hits, hitCounts)
                .fields(shift, Tape.bits(scale), Tape.flag(learns))
                .fields(widths);
    }
}
