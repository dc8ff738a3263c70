package org.smallbatch.data.batch;

import org.smallbatch.base.Draws;
import org.smallbatch.data.Batch;
import org.smallbatch.data.Examples;

final class RandomWindowSampler implements Sampler {
    private final Batch batch;
    private final int batchSize;
    private final int window;
    private final int tokens;
    private final long key;

    RandomWindowSampler(Examples train, int batchSize, int window, Draws draws) {
        this.batch = new Batch(train, batchSize);
        this.batchSize = batchSize;
        this.window = window;
        this.tokens = train.tokens().length;
        this.key = draws.key();
    }

    @Override
    public Batch at(long step) {
        long stepKey = Draws.mix(key, step);
        batch.clear(false);
        for (int row = 0; row < batchSize; row++) {
            batch.addWindow(Draws.scale(Draws.mix(stepKey, row), tokens - window + 1), window);
        }
        return batch;
    }

    @Override
    public long examplesPerEpoch() {
        return tokens;
    }

    @Override
    public long examplesIn(long steps) {
        return steps * batchSize * window;
    }

    @Override
    public long stepsFor(long examples) {
        return (examples + examplesIn(1) - 1) / examplesIn(1);
    }
}
