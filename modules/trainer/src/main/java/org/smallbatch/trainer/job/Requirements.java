package org.smallbatch.trainer.job;

import static org.smallbatch.trainer.settings.KnownSettings.DIAGNOSTICS;
import static org.smallbatch.trainer.settings.KnownSettings.ENGINE;
import static org.smallbatch.trainer.settings.KnownSettings.UNKNOWN_RATE;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.smallbatch.data.Task;
import org.smallbatch.model.Rule.Moment;
import org.smallbatch.model.engine.Engine;
import org.smallbatch.model.engine.Engines;
import org.smallbatch.model.engine.Lag;
import org.smallbatch.model.engine.Workload;
import org.smallbatch.trainer.plan.Cost;
import org.smallbatch.trainer.plan.DataShape;
import org.smallbatch.trainer.settings.Settings;
import org.smallbatch.trainer.trial.Trial;

/**
 * What the trials of one candidate take.
 *
 * @param bytes an upper estimate of the host's memory
 */
public record Requirements(Engine engine, Workload workload, Cost cost, long bytes) {
    /** The initial weights, the selected ones, and those read back for an evaluation and for a checkpoint. */
    private static final int HOST_COPIES = 4;
    /** A direction in double precision, moved weights and two gradients. */
    private static final int DIAGNOSTICS_COPIES = 5;

    /** Trials that get through their operations at much the same rate. */
    public record Kind(Family family, int batchSize, List<Moment> moments, boolean movesEveryWeight, boolean clips) {}

    /** Kinds whose rates say something of each other's. */
    public record Family(String engine, Task task, Set<Class<?>> layers) {}

    public static Requirements of(Settings settings, DataShape shape) {
        Engine engine = Engines.named(settings.get(ENGINE));
        Workload workload = shape.workload(settings);
        int copies = HOST_COPIES
                + 2 * workload.update().rule().moments().size()
                + (settings.get(DIAGNOSTICS) ? DIAGNOSTICS_COPIES : 0);
        long trainCopies = settings.find(UNKNOWN_RATE).orElse(0.0) > 0 ? 3 : 1;
        long examples = 2L * Integer.BYTES * (trainCopies * shape.tokens() + shape.devTokens() + shape.testTokens());
        long weights = (long) Float.BYTES * workload.network().layout().length();
        long lags = 2L * Float.BYTES * Lag.length(workload);
        long diagnosing = settings.get(DIAGNOSTICS) ? engine.hostBytes(Trial.diagnosticsWorkload(workload)) : 0;
        long inEngine = Math.max(engine.hostBytes(workload), diagnosing);
        return new Requirements(
                engine, workload, Cost.of(shape, settings), inEngine + copies * weights + lags + examples);
    }

    public long parameters() {
        return workload.network().layout().length();
    }

    public Kind kind() {
        return new Kind(
                new Family(
                        engine.name(),
                        workload.network().task(),
                        workload.network().layers().stream()
                                .map(Object::getClass)
                                .collect(Collectors.toSet())),
                workload.batchSize(),
                workload.update().rule().moments(),
                workload.update().movesEveryWeight(),
                workload.update().clips());
    }
}
