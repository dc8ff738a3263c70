package org.smallbatch.data.batch;

import org.smallbatch.base.Draws;
import org.smallbatch.data.Batch;
import org.smallbatch.data.Examples;

/** Draws as another sampler does, but takes some rows from the copy of train in which rare words are unknown. */
final class StandInSampler implements Sampler {
    private final Sampler plain;
    private final StandIns standIns;
    private final long key;
    private final Batch batch;

    StandInSampler(Sampler plain, StandIns standIns, int batchSize, Draws draws) {
        this.plain = plain;
        this.standIns = standIns;
        this.key = draws.key();
        this.batch = new Batch(standIns.twice(), batchSize);
    }

    @Override
    public Batch at(long step) {
        Batch drawn = plain.at(step);
        Examples train = drawn.examples();
        long stepKey = Draws.mix(key, step);
        batch.clear(false);
        for (int row = 0; row < drawn.size(); row++) {
            int copy = Draws.unit(Draws.mix(stepKey, row)) < standIns.rate() ? 1 : 0;
            batch.add(
                    drawn.tokenStart(row) + copy * train.tokens().length,
                    drawn.length(row),
                    drawn.labelStart(row) + copy * train.labels().length);
        }
        return batch;
    }

    @Override
    public long examplesPerEpoch() {
        return plain.examplesPerEpoch();
    }

    @Override
    public long examplesIn(long steps) {
        return plain.examplesIn(steps);
    }

    @Override
    public long stepsFor(long examples) {
        return plain.stepsFor(examples);
    }
}
