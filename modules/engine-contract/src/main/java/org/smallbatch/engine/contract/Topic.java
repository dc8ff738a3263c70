package org.smallbatch.engine.contract;

import org.smallbatch.model.Update;
import org.smallbatch.model.engine.Device;
import org.smallbatch.model.engine.State;
import org.smallbatch.model.engine.Workload;

/** One part of the contract. */
interface Topic {

    /** Skips the test if the engine says that it lacks something that the workload needs. */
    Device openDevice(Workload workload);

    default Trial start(Workload workload, State state) {
        Device device = openDevice(workload);
        return new Trial(device, device.load(workload, state));
    }

    default Trial start(Scenario scenario, Update update) {
        return start(scenario.workload(update), State.atRest(scenario.parameters()));
    }
}
