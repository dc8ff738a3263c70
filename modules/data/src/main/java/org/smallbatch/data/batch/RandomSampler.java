package org.smallbatch.data.batch;

import org.smallbatch.base.Draws;
import org.smallbatch.data.Batch;
import org.smallbatch.data.Examples;

final class RandomSampler implements Sampler {
    private final Batch batch;
    private final int batchSize;
    private final long key;
    private final boolean[] taken;
    private final int[] chosen;

    RandomSampler(Examples train, int batchSize, Draws draws) {
        this.batch = new Batch(train, batchSize);
        this.batchSize = batchSize;
        this.key = draws.key();
        this.taken = new boolean[train.sentences()];
        this.chosen = new int[batchSize];
    }

    /** Floyd's algorithm: its cost follows the batch, not the data. */
    @Override
    public Batch at(long step) {
        long stepKey = Draws.mix(key, step);
        batch.clear(false);
        for (int row = 0; row < batchSize; row++) {
            int last = taken.length - batchSize + row;
            int drawn = Draws.scale(Draws.mix(stepKey, row), last + 1);
            chosen[row] = taken[drawn] ? last : drawn;
            taken[chosen[row]] = true;
            batch.addSentence(chosen[row]);
        }
        for (int sentence : chosen) {
            taken[sentence] = false;
        }
        return batch;
    }

    @Override
    public long examplesPerEpoch() {
        return taken.length;
    }

    @Override
    public long examplesIn(long steps) {
        return steps * batchSize;
    }

    @Override
    public long stepsFor(long examples) {
        return (examples + batchSize - 1) / batchSize;
    }
}
