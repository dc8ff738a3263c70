package org.smallbatch.engine.dl4j;

import java.util.Arrays;
import org.deeplearning4j.nn.conf.graph.ScaleVertex;
import org.deeplearning4j.nn.gradient.Gradient;
import org.deeplearning4j.nn.graph.ComputationGraph;
import org.deeplearning4j.nn.workspace.ArrayType;
import org.deeplearning4j.nn.workspace.LayerWorkspaceMgr;
import org.nd4j.common.primitives.Pair;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/** Puts padding below every LSTM output, so that max pooling passes it over. An empty row gives zeros. */
final class PaddingFilled extends ScaleVertex {
    private static final long serialVersionUID = 1L;
    private static final float BELOW_ALL = -2;

    private final transient Pass pass;

    PaddingFilled(Pass pass) {
        super(1);
        this.pass = pass;
    }

    @Override
    public PaddingFilled clone() {
        return new PaddingFilled(pass);
    }

    @Override
    public org.deeplearning4j.nn.graph.vertex.GraphVertex instantiate(
            ComputationGraph owner, String name, int index, INDArray weights, boolean initialise, DataType type) {
        return new org.deeplearning4j.nn.graph.vertex.impl.ScaleVertex(owner, name, index, 1, type) {
            @Override
            public INDArray doForward(boolean training, LayerWorkspaceMgr memory) {
                return memory.dup(
                        ArrayType.ACTIVATIONS, inputs[0].mul(marks(1, 0)).addi(marks(0, BELOW_ALL)), 'f');
            }

            @Override
            public Pair<Gradient, INDArray[]> doBackward(boolean truncated, LayerWorkspaceMgr memory) {
                return new Pair<>(null, new INDArray[] {
                    memory.dup(ArrayType.ACTIVATION_GRAD, epsilon.mul(marks(1, 0)), 'f')
                });
            }
        };
    }

    /** [rows, 1, positions], and zero in an empty row. */
    private INDArray marks(float atTokens, float atPadding) {
        Chunk chunk = pass.chunk;
        float[] marks = new float[chunk.size() * chunk.positions()];
        for (int row = 0; row < chunk.size() && chunk.length(row) > 0; row++) {
            int start = row * chunk.positions();
            Arrays.fill(marks, start, start + chunk.positions(), atPadding);
            Arrays.fill(marks, start, start + chunk.length(row), atTokens);
        }
        return Nd4j.create(marks).reshape('c', chunk.size(), 1, chunk.positions());
    }
}
