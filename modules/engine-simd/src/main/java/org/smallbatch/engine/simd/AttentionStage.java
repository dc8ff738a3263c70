package org.smallbatch.engine.simd;

import org.smallbatch.model.Layer;

/** The half of a block whose inner function is {@link Attention}. */
final class AttentionStage extends ResidualStage {
    private final Attention attention;
    private final Matrix dQkv;

    AttentionStage(Workspace workspace, Layer.Block block, Attention attention, Activations input) {
        super(
                workspace,
                block,
                new Tensors(
                        workspace.bias(block.tensor("attention_norm")),
                        workspace.wideningByHeads(block.tensor("qkv"), block.headSize()),
                        workspace.narrowing(block.tensor("mix"))),
                block.attentionSite(),
                input);
        this.attention = attention;
        this.dQkv = workspace.innerScratch("dQkv", widened.rows, widened.columns);
    }

    @Override
    void innerForward(int tokens) {
        attention.forward(widened, inner);
    }

    @Override
    Matrix innerBackward(int tokens) {
        attention.backward(widened, dInner, dQkv);
        return dQkv;
    }
}
