package org.smallbatch.data;

import org.smallbatch.base.Draws;

final class ShuffleSampler extends PassSampler {
    private final Batch batch;
    private final int batchSize;
    private final Draws draws;
    private final int[] order;
    private long orderedEpoch = -1;

    ShuffleSampler(Examples train, int batchSize, Draws draws) {
        super(train.sentences(), batchSize);
        this.batch = new Batch(train, batchSize);
        this.batchSize = batchSize;
        this.draws = draws;
        this.order = new int[train.sentences()];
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
            batch.addSentence(order[i]);
        }
        return batch;
    }
}
