package org.smallbatch.engine.contract;

import org.junit.jupiter.api.Assumptions;
import org.smallbatch.model.engine.Device;
import org.smallbatch.model.engine.Engine;
import org.smallbatch.model.engine.Workload;

/**
 * What every engine must do. An engine's tests extend this class and name the engine.
 *
 * <p>Engines are held to two statements of the networks that share no code with them: trajectories from PyTorch in
 * float64, and {@link Reference}, which adds dropout and any size.
 */
public abstract class EngineContract
        implements TrajectoryContract,
                GradientContract,
                UpdateContract,
                MaskingContract,
                DropoutContract,
                StateContract,
                StreamContract,
                OutputsContract {

    protected abstract Engine engine();

    @Override
    public final Device openDevice(Workload workload) {
        engine().lacks(workload).ifPresent(missing -> Assumptions.abort("the engine lacks " + missing));
        return engine().open(0);
    }
}
