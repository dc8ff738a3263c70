package org.smallbatch.trainer.sweep;

import org.smallbatch.base.InputException;
import org.smallbatch.trainer.plan.TrialId;

/** Share {@code index} of {@code count}, from 0. A trial's share follows from its id alone. */
public record Shard(int index, int count) {
    public static final Shard ALL = new Shard(0, 1);

    public Shard {
        if (index < 0 || index >= count) {
            throw new InputException("a shard is I/N with I from 0 to N - 1, not " + index + "/" + count);
        }
    }

    boolean holds(TrialId id) {
        return id.shard(count) == index;
    }
}
