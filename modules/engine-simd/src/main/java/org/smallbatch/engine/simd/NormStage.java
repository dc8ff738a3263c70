package org.smallbatch.engine.simd;

import org.smallbatch.data.Batch;
import org.smallbatch.model.Layer;

/** {@link Layer.Norm}. */
final class NormStage implements Stage {
    private final Weights gain; // [1, width]
    private final Activations input;
    private final Activations output;
    private final float[] scales; // [tokens]: 1 over the root of each row's mean square
    private final float[] lanes = new float[Lanes.LANES];

    /** @param dy for the output's derivatives */
    NormStage(Workspace workspace, String tensor, Activations input, Matrix dy) {
        this.gain = workspace.bias(tensor);
        this.input = input;
        this.output = new Activations(dy.twin(workspace.arena), dy, input.places(), true);
        this.scales = workspace.arena.floats(input.places().capacity());
    }

    @Override
    public Activations output() {
        return output;
    }

    @Override
    public void forward(Batch batch) {
        Matrix x = input.values();
        for (int row = 0; row < input.places().count(); row++) {
            double squares = VectorKernels.dot(x.data, x.at(row), x.data, x.at(row), x.width, lanes);
            scales[row] = (float) (1 / Math.sqrt(squares / x.columns + Layer.Norm.EPSILON));
            BlockKernels.normalise(output.values(), x, row, scales[row], gain.value);
        }
    }

    @Override
    public void backward(Batch batch) {
        input.derivatives().clearRows(input.places().count());
        addBackward();
    }

    /** Adds to the input's derivatives, which on a residual stream hold those of the way round. */
    void addBackward() {
        Matrix y = output.values();
        Matrix dy = output.derivatives();
        gain.storeGradient();
        for (int row = 0; row < input.places().count(); row++) {
            double alongY = VectorKernels.dot(y.data, y.at(row), dy.data, dy.at(row), y.width, lanes);
            BlockKernels.normaliseBack(
                    input, dy, row, scales[row], (float) (alongY / y.columns), gain.value, gain.gradientTarget());
        }
    }
}
