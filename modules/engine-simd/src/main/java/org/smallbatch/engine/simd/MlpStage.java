package org.smallbatch.engine.simd;

import java.util.Arrays;
import org.smallbatch.model.Layer;

/** The half of a block whose inner function is GELU: z times the sigmoid of a cubic in z. */
final class MlpStage extends ResidualStage {
    /** A unit takes about as long as so many multiply-adds. */
    private static final int GELU_WORK = 40;

    private final Crew.Job gelu = this::gelu;
    private final Crew.Job geluBack = this::geluBack;
    private final float[] sigmoids;
    private int rows;

    MlpStage(Workspace workspace, Layer.Block block, Activations input) {
        super(
                workspace,
                block,
                new Tensors(
                        workspace.bias(block.tensor("mlp_norm")),
                        workspace.widening(block.tensor("up")),
                        workspace.narrowing(block.tensor("down"))),
                block.mlpSite(),
                input);
        this.sigmoids = workspace.arena.floats(inner.width);
        Arrays.fill(sigmoids, 0.5f);
    }

    /** Leaves GELU's slope in place of z. */
    @Override
    void innerForward(int tokens) {
        rows = tokens;
        crew.run(gelu, (long) GELU_WORK * tokens * inner.width);
    }

    private void gelu(Hand hand, double from, double to) {
        int last = inner.columnCut.at(to);
        for (int column = inner.columnCut.at(from); column < last; column = inner.bandEnd(column, last)) {
            int length = inner.bandEnd(column, last) - column;
            int y = inner.at(0, column);
            int z = widened.at(0, column);
            for (int offset = 0; offset < rows * inner.stride; offset += inner.stride) {
                BlockKernels.geluCubic(inner.data, y + offset, widened.data, z + offset, length);
                ExponentialKernels.squash(inner.data, y + offset, length, sigmoids);
                BlockKernels.geluAndSlope(inner.data, y + offset, widened.data, z + offset, length);
            }
        }
    }

    @Override
    Matrix innerBackward(int tokens) {
        crew.run(geluBack, (long) GELU_WORK * tokens * inner.width);
        return dInner;
    }

    private void geluBack(Hand hand, double from, double to) {
        int last = inner.columnCut.at(to);
        for (int column = inner.columnCut.at(from); column < last; column = inner.bandEnd(column, last)) {
            int length = inner.bandEnd(column, last) - column;
            int d = dInner.at(0, column);
            int slopes = widened.at(0, column);
            for (int offset = 0; offset < rows * inner.stride; offset += inner.stride) {
                VectorKernels.multiply(dInner.data, d + offset, widened.data, slopes + offset, length);
            }
        }
    }
}
