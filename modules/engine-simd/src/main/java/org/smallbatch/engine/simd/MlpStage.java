package org.smallbatch.engine.simd;

import java.util.Arrays;
import org.smallbatch.data.read.Parts;
import org.smallbatch.model.Layer;

/** The half of a block whose inner function is GELU: z times the sigmoid of a cubic in z. */
final class MlpStage extends ResidualStage {
    private final float[] sigmoids;

    MlpStage(Workspace workspace, Layer.Block block, Activations input) {
        super(workspace, block, new Parts("mlp_norm", "up", "down"), block.mlpSite(), input);
        this.sigmoids = workspace.arena.floats(inner.width);
        Arrays.fill(sigmoids, 0.5f);
    }

    /** Leaves GELU's slope in place of z. */
    @Override
    void innerForward(int tokens) {
        for (int token = 0; token < tokens; token++) {
            BlockKernels.geluCubic(inner, widened, token);
            ExponentialKernels.squash(inner.data, inner.at(token), inner.width, sigmoids);
            BlockKernels.geluAndSlope(inner, widened, token);
        }
    }

    @Override
    Matrix innerBackward(int tokens) {
        VectorKernels.multiply(dInner.data, dInner.at(0), widened.data, widened.at(0), tokens * dInner.stride);
        return dInner;
    }
}
