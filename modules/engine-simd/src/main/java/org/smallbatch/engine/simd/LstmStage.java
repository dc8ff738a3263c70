package org.smallbatch.engine.simd;

import org.jspecify.annotations.Nullable;
import org.smallbatch.data.Batch;
import org.smallbatch.model.Layer;

/** An {@link Lstm} from the left and, if the layer reads both ways, one from the right. */
final class LstmStage implements Stage {
    private final Packing packing;
    private final Activations input;
    private final Inputs x;
    private final Activations output;
    private final Lstm rightward;
    private final @Nullable Lstm leftward;
    private final Matrix dxLeftward;
    private final int hidden;
    private final @Nullable Carried carried;
    private final int carriedFrom;

    LstmStage(Workspace workspace, Layer.Lstm layer, Packing packing, Activations input) {
        this.packing = packing;
        this.input = input;
        this.x = new Inputs(workspace, input, input.values(), 4 * layer.hidden());
        this.output = workspace.activations(packing.places, layer.width(), true);
        this.rightward = new Lstm(workspace, layer.directions().get(0), false, packing.size);
        this.leftward =
                layer.bothWays() ? new Lstm(workspace, layer.directions().get(1), true, packing.size) : null;
        this.dxLeftward = layer.bothWays() ? input.values().twin(workspace.arena) : input.derivatives();
        this.hidden = layer.hidden();
        this.carried = workspace.network.carriesState() ? workspace.carried : null;
        this.carriedFrom = workspace.carried.reserve(2 * hidden);
    }

    @Override
    public Activations output() {
        return output;
    }

    @Override
    public void forward(Batch batch) {
        x.take(0, packing.tokens());
        if (carried != null) {
            carried.restore(carriedFrom, rightward.cells.h, packing);
            carried.restore(carriedFrom + hidden, rightward.cells.c, packing);
        }
        rightward.forward(packing, x, output.values(), 0, carried == null || !batch.continues());
        if (carried != null) {
            carried.keep(carriedFrom, rightward.cells.h, packing);
            carried.keep(carriedFrom + hidden, rightward.cells.c, packing);
        }
        if (leftward != null) {
            leftward.forward(packing, x, output.values(), hidden, true);
        }
    }

    @Override
    public void backward(Batch batch) {
        Matrix dx = input.derivatives();
        if (leftward != null) {
            leftward.backward(packing, x, output.derivatives(), hidden, input.trains() ? dxLeftward : null);
        }
        rightward.backward(packing, x, output.derivatives(), 0, input.trains() ? dx : null);
        if (leftward != null && input.trains()) {
            VectorKernels.addScaled(
                    dx.data, dx.at(0), 1, dxLeftward.data, dxLeftward.at(0), packing.tokens() * dx.stride);
        }
    }
}
