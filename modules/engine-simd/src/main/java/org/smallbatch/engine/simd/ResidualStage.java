package org.smallbatch.engine.simd;

import org.smallbatch.data.Batch;
import org.smallbatch.model.Layer;

/** Half of a Transformer's block: y = x + dropout(inner(norm(x) up) down). x and y share their derivatives. */
abstract sealed class ResidualStage implements Stage permits AttentionStage, MlpStage {
    private final Products products;
    private final DropoutMasks masks;
    private final int site;
    private final Activations input;
    private final Activations output;
    private final NormStage norm;
    private final Weights up;
    private final Weights down;
    private final Matrix dBranch; // [tokens, width]

    // [tokens, ...]: what inner reads and gives. The derivatives are scratch that all blocks share.
    final Matrix widened;

    final Matrix inner;
    final Matrix dInner;

    /** By name. */
    record Tensors(String norm, String up, String down) {}

    ResidualStage(Workspace workspace, Layer.Block block, Tensors tensors, int site, Activations input) {
        int tokens = input.places().capacity();
        this.products = workspace.products;
        this.masks = workspace.dropout;
        this.site = site;
        this.input = input;
        this.output =
                new Activations(workspace.matrix(tokens, block.width()), input.derivatives(), input.places(), true);
        this.dBranch = workspace.scratch("dBranch", tokens, block.width());
        this.norm = new NormStage(workspace, block.tensor(tensors.norm), input, dBranch);
        this.up = workspace.widening(block.tensor(tensors.up));
        this.down = workspace.narrowing(block.tensor(tensors.down));
        this.widened = Matrix.ofInnerColumns(workspace.arena, tokens, up.value.columns);

        this.inner = Matrix.ofInnerColumns(workspace.arena, tokens, down.value.rows);
        this.dInner = workspace.innerScratch("dInner", tokens, down.value.rows);
    }

    /** From {@link #widened}, which it may change, overwrites {@link #inner}. */
    abstract void innerForward(int tokens);

    /** From {@link #dInner}, returns the derivatives by {@link #widened} as it was given. */
    abstract Matrix innerBackward(int tokens);

    @Override
    public final Activations output() {
        return output;
    }

    @Override
    public final void forward(Batch batch) {
        int tokens = input.places().count();
        Matrix x = input.values();
        Matrix y = output.values();
        norm.forward(batch);
        products.times(widened, norm.output().values(), up.value, tokens);
        innerForward(tokens);
        products.times(y, inner, down.value, tokens);
        masks.apply(y, input.places(), site);
        VectorKernels.addScaled(y.data, y.at(0), 1, x.data, x.at(0), tokens * y.stride);
    }

    @Override
    public final void backward(Batch batch) {
        int tokens = input.places().count();
        Matrix dy = output.derivatives();
        System.arraycopy(dy.data, dy.at(0), dBranch.data, dBranch.at(0), tokens * dy.stride);
        masks.apply(dBranch, input.places(), site);
        products.timesTransposed(dInner, 0, dBranch, 0, down.value, tokens);
        down.addGradientNow(inner, dBranch, tokens);
        Matrix derivatives = innerBackward(tokens);
        products.timesTransposed(dBranch, 0, derivatives, 0, up.value, tokens);
        up.addGradientNow(norm.output().values(), derivatives, tokens);
        norm.addBackward();
    }
}
