package org.smallbatch.trainer.sweep;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.smallbatch.base.InputException;
import org.smallbatch.data.DataFolder;

/**
 * Where and how a sweep runs. None of it changes a result.
 *
 * @param out absent: runs/NAME, after the experiment file or else the data
 * @param workers absent: every core, as far as memory allows
 * @param devices the cards to use, by index; empty for all
 * @param checkpointEvery at the least; a slow disk makes it longer
 * @param command what the report gives to reproduce the run
 */
public record SweepOptions(
        Optional<Path> out,
        DataFolder data,
        Optional<Integer> workers,
        List<Integer> devices,
        Shard shard,
        Optional<Duration> maxTime,
        Duration checkpointEvery,
        String command) {
    public static final Duration USUAL_CHECKPOINT_INTERVAL = Duration.ofMinutes(1);

    /** As often as checkpoints, but at least once a minute. */
    Duration reportEvery() {
        return Collections.min(List.of(USUAL_CHECKPOINT_INTERVAL, checkpointEvery.plusSeconds(1)));
    }

    public SweepOptions {
        if (workers.orElse(1) < 1) {
            throw new InputException("workers must be at least 1, not " + workers.get());
        }
        devices = devices.stream().distinct().toList();
    }
}
