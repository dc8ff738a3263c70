package org.smallbatch.trainer.sweep;

import java.util.ServiceLoader;
import org.smallbatch.base.InputException;

/** Runs sweeps on Spark. Found with {@link ServiceLoader}, so that only those who use it need its libraries. */
public interface Cluster {
    /** Connects to nothing yet. */
    Scheduler scheduler(String master, SweepOptions options);

    static Cluster installed() {
        return ServiceLoader.load(Cluster.class, Cluster.class.getClassLoader())
                .findFirst()
                .orElseThrow(
                        () -> new InputException(
                                "Spark is not installed; use ./smallbatch in a checkout, or spark-submit (see docs/scaling.md)"));
    }
}
