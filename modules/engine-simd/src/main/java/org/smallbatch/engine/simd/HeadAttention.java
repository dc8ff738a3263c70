package org.smallbatch.engine.simd;

import org.smallbatch.model.Layer;

/**
 * Self-attention with rotary positions, for one head of one sentence at a time.
 *
 * <p>Shares are held as [keys, a block of queries], so that a softmax runs down a column and needs no sum across a
 * vector. The backward pass computes them again, so memory grows with a sentence's length and not with its square.
 */
final class HeadAttention {
    /** A causal block skips the keys after it. Fewer would skip more, but spend that on copying. */
    private static final int QUERIES = 32;

    private final BlockProducts products;
    private final Packing packing;
    private final int size;
    private final boolean causal;
    private final float scoreScale;

    // [positions, size / 2]
    private final Matrix cos;
    private final Matrix sin;

    // [positions, size]. Queries and keys are rotated.
    private final Matrix queries;
    private final Matrix keys;
    private final Matrix values;
    private final Matrix dKeys;
    private final Matrix dValues;

    // [a block of queries, size]
    private final Matrix result;
    private final Matrix dResult;

    private final Matrix transposed; // [size, a block of queries]

    // [keys, a block of queries]
    private final Matrix shares;
    private final Matrix dShares;

    private final float[] lanes = new float[Lanes.LANES];

    // The head in hand.
    private int rank;
    private int length;

    HeadAttention(Hand hand, Layer.Block block, Packing packing, int longest) {
        this.products = hand.blocks;
        this.packing = packing;
        this.size = block.headSize();
        this.causal = block.causal();
        this.scoreScale = (float) (1 / Math.sqrt(size));
        this.cos = Matrix.of(hand.arena, longest, size / 2);
        this.sin = Matrix.of(hand.arena, longest, size / 2);
        this.queries = Matrix.of(hand.arena, longest, size);
        this.keys = Matrix.of(hand.arena, longest, size);
        this.values = Matrix.of(hand.arena, longest, size);
        this.dKeys = Matrix.of(hand.arena, longest, size);
        this.dValues = Matrix.of(hand.arena, longest, size);
        this.result = Matrix.of(hand.arena, QUERIES, size);
        this.dResult = Matrix.of(hand.arena, QUERIES, size);
        this.transposed = Matrix.banded(hand.arena, size, QUERIES);
        this.shares = Matrix.of(hand.arena, longest, QUERIES);
        this.dShares = Matrix.of(hand.arena, longest, QUERIES);
        for (int position = 0; !hand.arena.countsOnly && position < longest; position++) {
            for (int i = 0; i < size / 2; i++) {
                cos.set(position, i, (float) StrictMath.cos(block.angle(position, i)));
                sin.set(position, i, (float) StrictMath.sin(block.angle(position, i)));
            }
        }
    }

    /** From qkv [tokens, heads * 3 * size], overwrites the head's part of y [tokens, width]. It starts at column {@code head}. */
    void forward(Matrix qkv, Matrix y, int sentence, int head) {
        gather(qkv, sentence, head);
        for (int first = 0; first < length; first += QUERIES) {
            int count = Math.min(QUERIES, length - first);
            weigh(shares, values, share(first, count), count);
            write(result, count, y, first, head);
        }
    }

    /** From qkv and dy, overwrites the head's part of dQkv. */
    void backward(Matrix qkv, Matrix dy, Matrix dQkv, int sentence, int head) {
        gather(qkv, sentence, head);
        dKeys.clearRows(length);
        dValues.clearRows(length);
        for (int first = 0; first < length; first += QUERIES) {
            queriesBackward(dy, dQkv, head, first, Math.min(QUERIES, length - first));
        }
        BlockKernels.rotate(dKeys, length, cos, sin, 0, 1, -1);
        write(dKeys, length, dQkv, 0, 3 * head + size);
        write(dValues, length, dQkv, 0, 3 * head + 2 * size);
    }

    private void queriesBackward(Matrix dy, Matrix dQkv, int head, int first, int count) {
        int seen = share(first, count);
        read(dResult, count, dy, first, head);
        products.addPlain(dValues, shares, dResult, 0, seen, count, dValues.width);
        score(dShares, values, seen, dResult, 0, count);
        for (int column = 0; column < count; column += Lanes.LANES) {
            BlockKernels.softmaxBack(dShares, shares, seen, column);
        }
        products.addPlain(dKeys, dShares, queries, first, seen, count, dKeys.width);
        weigh(dShares, keys, seen, count);
        BlockKernels.rotate(result, count, cos, sin, first, scoreScale, -1);
        write(result, count, dQkv, first, 3 * head);
    }

    private void gather(Matrix qkv, int sentence, int head) {
        rank = sentence;
        length = packing.length(rank);

        read(queries, length, qkv, 0, 3 * head);
        read(keys, length, qkv, 0, 3 * head + size);
        read(values, length, qkv, 0, 3 * head + 2 * size);
        BlockKernels.rotate(queries, length, cos, sin, 0, scoreScale, 1);
        BlockKernels.rotate(keys, length, cos, sin, 0, 1, 1);
    }

    /** Fills {@link #shares} for a block of queries, and returns how many keys they see. */
    private int share(int first, int count) {
        int seen = causal ? first + count : length;
        score(shares, keys, seen, queries, first, count);
        for (int column = 0; column < count; column += Lanes.LANES) {
            BlockKernels.lessColumnMaxima(shares, seen, column, causal ? first + column : seen);
        }
        ExponentialKernels.exp(shares.data, shares.at(0), seen * shares.stride, 0, lanes);
        for (int column = 0; column < count; column += Lanes.LANES) {
            BlockKernels.overColumnSums(shares, seen, column);
        }
        return seen;
    }

    /** scores = the first rows of a, times the transpose of a block of b's. */
    private void score(Matrix scores, Matrix a, int rows, Matrix b, int first, int count) {
        CopyKernels.clearStrip(transposed.data, transposed.at(0) + Lanes.roundUp(count) - Lanes.LANES, size);
        transposed.copyTransposed(transposed.at(0), b, b.at(first), count, size);
        scores.clearRows(rows);
        products.addPlain(scores, a, transposed, 0, rows, size, Lanes.roundUp(count));
    }

    /** result = weights' x, over their first rows. */
    private void weigh(Matrix weights, Matrix x, int rows, int count) {
        result.clearRows(count);
        products.addPlainTransposed(result, weights, x, count, rows);
    }

    /** Overwrites the first rows with the head at a column of the sentence's tokens, from a time on. */
    private void read(Matrix rows, int count, Matrix tokens, int time, int head) {
        for (int column = head; column < head + size; column = tokens.bandEnd(column, head + size)) {
            int length = tokens.bandEnd(column, head + size) - column;
            int at = tokens.at(rank, column);
            for (int row = 0; row < count; row++) {
                int from = at + packing.start(time + row) * tokens.stride;
                System.arraycopy(tokens.data, from, rows.data, rows.at(row) + column - head, length);
            }
        }
    }

    private void write(Matrix rows, int count, Matrix tokens, int time, int head) {
        for (int column = head; column < head + size; column = tokens.bandEnd(column, head + size)) {
            int length = tokens.bandEnd(column, head + size) - column;
            int at = tokens.at(rank, column);
            for (int row = 0; row < count; row++) {
                int to = at + packing.start(time + row) * tokens.stride;
                System.arraycopy(rows.data, rows.at(row) + column - head, tokens.data, to, length);
            }
        }
    }
}
