package org.smallbatch.engine.simd;

import org.smallbatch.data.Batch;
import org.smallbatch.model.Layer;

/** {@link Layer.Norm}. */
final class NormStage implements Stage {
    /** A unit takes about as long as so many multiply-adds, if it comes from another core. */
    private static final int UNIT_WORK = 50;
    /** The rows that share a sum for the gain's gradient. */
    private static final int GROUP = 8;

    private final Crew crew;
    private final Crew.Job normalise = this::normalise;
    private final Crew.Job normaliseBack = this::normaliseBack;
    private final Weights gain; // [1, width]
    private final Activations input;
    private final Activations output;
    private final float[] scales; // [tokens]: 1 over the root of each row's mean square
    private final Matrix dGains; // [groups, width]

    /** @param dy for the output's derivatives */
    NormStage(Workspace workspace, Weights gain, Activations input, Matrix dy) {
        this.gain = gain;
        this.crew = workspace.crew;
        this.dGains = workspace.scratch("dGains", groups(input.places().capacity()), dy.columns);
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
        crew.run(normalise, work());
    }

    private void normalise(Hand hand, double from, double to) {
        Matrix x = input.values();
        for (int row = rowAt(from), end = rowAt(to); row < end; row++) {
            double squares = VectorKernels.dot(x.data, x.at(row), x.data, x.at(row), x.width, hand.lanes);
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
        crew.run(normaliseBack, work());
        gain.addGradientRows(dGains, 0, groups(input.places().count()));
    }

    private void normaliseBack(Hand hand, double from, double to) {
        Matrix y = output.values();
        Matrix dy = output.derivatives();
        for (int row = rowAt(from), end = rowAt(to); row < end; row++) {
            int dGainAt = dGains.at(row / GROUP);
            if (row % GROUP == 0) {
                dGains.clearBlock(dGainAt, 1, dGains.width);
            }
            double alongY = VectorKernels.dot(y.data, y.at(row), dy.data, dy.at(row), y.width, hand.lanes);
            BlockKernels.normaliseBack(
                    input, dy, row, scales[row], (float) (alongY / y.columns), gain.value, dGains.data, dGainAt);
        }
    }

    long work() {
        return (long) UNIT_WORK * input.places().count() * input.values().width;
    }

    int rowAt(double fraction) {
        return Crew.at(input.places().count(), GROUP, fraction);
    }

    private static int groups(int rows) {
        return (rows + GROUP - 1) / GROUP;
    }
}
