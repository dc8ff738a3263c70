package org.smallbatch.data.batch;

import java.util.function.ObjIntConsumer;
import org.smallbatch.base.Draws;
import org.smallbatch.data.Batch;
import org.smallbatch.data.Examples;

final class ShuffleSampler extends PassSampler {
    private final Batch batch;
    private final int batchSize;
    private final Draws draws;
    private final ObjIntConsumer<Batch> addRow;
    private final int[] order;
    private long orderedEpoch = -1;

    ShuffleSampler(
            Examples train, int rows, int examplesPerRow, int batchSize, Draws draws, ObjIntConsumer<Batch> addRow) {
        super((long) rows * examplesPerRow, (long) batchSize * examplesPerRow);
        this.batch = new Batch(train, Math.min(batchSize, rows));
        this.batchSize = batchSize;
        this.draws = draws;
        this.addRow = addRow;
        this.order = new int[rows];
    }

    @Override
    public Batch at(long step) {
        long epoch = step / stepsPerPass;
        if (epoch != orderedEpoch) {
            draws.at(epoch).permute(order);
            orderedEpoch = epoch;
        }
        int first = (int) (step % stepsPerPass) * batchSize;
        batch.clear(false);
        for (int i = first; i < Math.min(first + batchSize, order.length); i++) {
            addRow.accept(batch, order[i]);
        }
        return batch;
    }
}
