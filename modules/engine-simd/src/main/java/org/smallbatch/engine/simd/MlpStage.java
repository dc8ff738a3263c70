package org.smallbatch.engine.simd;

import java.util.Arrays;
import org.smallbatch.data.read.Parts;
import org.smallbatch.model.Layer;

/** The half of a block whose inner function is GELU: z times the sigmoid of a cubic in z. */
final class MlpStage extends ResidualStage {
    /** A unit takes about as long as so many multiply-adds. */
    private static final int GELU_WORK = 40;

    private final Crew crew;
    private final Crew.Job gelu = this::gelu;
    private final float[] sigmoids;
    private int rows;

    MlpStage(Workspace workspace, Layer.Block block, Activations input) {
        super(workspace, block, new Parts("mlp_norm", "up", "down"), block.mlpSite(), input);
        this.sigmoids = workspace.arena.floats(inner.width);
        this.crew = workspace.crew;
        Arrays.fill(sigmoids, 0.5f);
    }

    /** Leaves GELU's slope in place of z. */
    @Override
    void innerForward(int tokens) {
        rows = tokens;
        crew.run(gelu, (long) GELU_WORK * tokens * inner.width);
    }

    private void gelu(Hand hand, int part, int parts) {
        for (int token = Crew.start(rows, Lanes.LANES, part, parts);
                token < Crew.start(rows, Lanes.LANES, part + 1, parts);
                token++) {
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
