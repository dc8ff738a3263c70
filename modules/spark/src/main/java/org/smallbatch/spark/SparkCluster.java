package org.smallbatch.spark;

import org.smallbatch.base.InputException;
import org.smallbatch.trainer.sweep.Cluster;
import org.smallbatch.trainer.sweep.Scheduler;
import org.smallbatch.trainer.sweep.SweepOptions;

/** The service behind {@code --spark}. */
public final class SparkCluster implements Cluster {
    @Override
    public Scheduler scheduler(String master, SweepOptions options) {
        if (!options.devices().isEmpty()) {
            throw new InputException("--devices picks this machine's graphics cards, and has no meaning with --spark");
        }
        return new SparkScheduler(Master.parse(master), options);
    }
}
