package org.smallbatch.engine.simd;

import org.smallbatch.data.Batch;
import org.smallbatch.model.Layer;

/** One vector for each sentence, in the order of their ranks. */
final class PoolingStage implements Stage {
    private final boolean takesMean;
    private final Packing packing;
    private final Activations input;
    private final Activations output;
    private final Matrix winners; // [sentences, features]: the time of each largest value

    PoolingStage(Workspace workspace, Layer.Pooling.Kind kind, Packing packing, Activations input) {
        this.takesMean = kind == Layer.Pooling.Kind.MEAN;
        this.packing = packing;
        this.input = input;
        this.output = workspace.activations(
                new Places(workspace.arena, packing.size.rows()), input.values().columns, input.trains());
        this.winners = output.values().twin(workspace.arena);
    }

    @Override
    public Activations output() {
        return output;
    }

    @Override
    public void forward(Batch batch) {
        Matrix x = input.values();
        Matrix y = output.values();
        output.places().clear();
        y.clearRows(packing.rows());
        winners.clearRows(packing.rows());
        for (int rank = 0; rank < packing.rows(); rank++) {
            output.places().add(packing.batchRow(rank), 0);
            for (int time = 0; time < packing.length(rank); time++) {
                int token = packing.start(time) + rank;
                if (takesMean) {
                    VectorKernels.addScaled(
                            y.data, y.at(rank), 1f / packing.length(rank), x.data, x.at(token), x.width);
                } else if (time == 0) {
                    y.copyRow(rank, x, token);
                } else {
                    VectorKernels.keepLarger(y, winners, rank, x, token, time);
                }
            }
        }
    }

    @Override
    public void backward(Batch batch) {
        Matrix dx = input.derivatives();
        Matrix dy = output.derivatives();
        dx.clearRows(packing.tokens());
        for (int rank = 0; rank < packing.rows() && packing.length(rank) > 0; rank++) {
            for (int time = 0; takesMean && time < packing.length(rank); time++) {
                VectorKernels.addScaled(
                        dx.data,
                        dx.at(packing.start(time) + rank),
                        1f / packing.length(rank),
                        dy.data,
                        dy.at(rank),
                        dy.width);
            }
            for (int feature = 0; !takesMean && feature < dy.columns; feature++) {
                dx.set(packing.start((int) winners.get(rank, feature)) + rank, feature, dy.get(rank, feature));
            }
        }
    }
}
