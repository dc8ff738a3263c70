package org.smallbatch.engine.simd;

import org.jspecify.annotations.Nullable;
import org.smallbatch.model.Layer;

/** Self-attention over a chunk. The heads of its sentences are dealt among a {@link Crew}. */
final class Attention {
    private final Crew crew;
    private final Crew.Job job = this::heads;
    private final Layer.Block block;
    private final Packing packing;
    private final int longest;
    private final @Nullable HeadAttention[] byHand = new HeadAttention[Crew.MOST_CORES];

    // The pass in hand, which goes forward if there is no dQkv.
    private Matrix qkv;
    private Matrix y;
    private @Nullable Matrix dQkv;

    Attention(Workspace workspace, Layer.Block block, Packing packing, int longest) {
        this.crew = workspace.crew;
        this.block = block;
        this.packing = packing;
        this.longest = longest;
        byHand[0] = new HeadAttention(crew.own, block, packing, longest);
        qkv = crew.own.gramBlock;
        y = qkv;
    }

    /** From qkv [tokens, 3 * width], overwrites y [tokens, width]. */
    void forward(Matrix qkv, Matrix y) {
        run(qkv, y, null);
    }

    /** From qkv and dy, overwrites dQkv. */
    void backward(Matrix qkv, Matrix dy, Matrix dQkv) {
        run(qkv, dy, dQkv);
    }

    private void run(Matrix qkv, Matrix y, @Nullable Matrix dQkv) {
        if (packing.times() > longest) {
            throw new IllegalArgumentException(
                    "a row of " + packing.times() + " tokens is longer than the workload's longest row");
        }
        this.qkv = qkv;
        this.y = y;
        this.dQkv = dQkv;
        crew.run(job, 2L * packing.tokens() * packing.times() * block.width());
    }

    private void heads(Hand hand, double from, double to) {
        HeadAttention attention = byHand[hand.index];
        if (attention == null) {
            attention = new HeadAttention(hand, block, packing, longest);
            byHand[hand.index] = attention;
        }
        // By heads first, as the weights after it are cut.
        int turns = block.heads() * packing.rows();
        for (int turn = Crew.at(turns, 1, from); turn < Crew.at(turns, 1, to); turn++) {
            int head = turn / packing.rows() * block.headSize();
            if (dQkv == null) {
                attention.forward(qkv, y, turn % packing.rows(), head);
            } else {
                attention.backward(qkv, y, dQkv, turn % packing.rows(), head);
            }
        }
    }
}
