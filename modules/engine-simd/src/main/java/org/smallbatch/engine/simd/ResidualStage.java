package org.smallbatch.engine.simd;

import org.smallbatch.data.Batch;
import org.smallbatch.model.Layer;

/** Half of a Transformer's block: y = x + dropout(inner(norm(x) up) down). x and y share their derivatives. */
abstract sealed class ResidualStage implements Stage permits AttentionStage, MlpStage {
    final Crew crew;
    private final Crew.Job join = this::join;
    private final Crew.Job branch = this::branch;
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

    record Tensors(Weights gain, Weights up, Weights down) {}

    ResidualStage(Workspace workspace, Layer.Block block, Tensors tensors, int site, Activations input) {
        int tokens = input.places().capacity();
        this.crew = workspace.crew;
        this.products = workspace.products;
        this.masks = workspace.dropout;
        this.site = site;
        this.input = input;
        this.output =
                new Activations(workspace.matrix(tokens, block.width()), input.derivatives(), input.places(), true);
        this.dBranch = workspace.scratch("dBranch", tokens, block.width());
        this.norm = new NormStage(workspace, tensors.gain, input, dBranch);
        this.up = tensors.up;
        this.down = tensors.down;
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
        norm.forward(batch);
        products.times(widened, norm.output().values(), up.value, tokens);
        innerForward(tokens);
        products.times(output.values(), inner, down.value, tokens);
        crew.run(join, norm.work());
    }

    private void join(Hand hand, double from, double to) {
        Matrix x = input.values();
        Matrix y = output.values();
        int first = norm.rowAt(from);
        int end = norm.rowAt(to);
        masks.apply(y, input.places(), first, end, site);
        VectorKernels.addScaled(y.data, y.at(first), 1, x.data, x.at(first), (end - first) * y.stride);
    }

    @Override
    public final void backward(Batch batch) {
        int tokens = input.places().count();
        Matrix d = output.derivatives();
        if (masks.probability() > 0) {
            crew.run(branch, norm.work());
            d = dBranch;
        }
        products.timesTransposed(dInner, 0, d, 0, down.value, tokens);
        down.addGradientNow(inner, d, tokens);
        Matrix derivatives = innerBackward(tokens);
        products.timesTransposed(norm.output().derivatives(), 0, derivatives, 0, up.value, tokens);
        up.addGradientNow(norm.output().values(), derivatives, tokens);
        norm.addBackward();
    }

    private void branch(Hand hand, double from, double to) {
        Matrix dy = output.derivatives();
        int first = norm.rowAt(from);
        int end = norm.rowAt(to);
        System.arraycopy(dy.data, dy.at(first), dBranch.data, dBranch.at(first), (end - first) * dy.stride);
        masks.apply(dBranch, input.places(), first, end, site);
    }
}
