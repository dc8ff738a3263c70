package org.smallbatch.engine.contract;

import java.util.List;
import org.smallbatch.data.Batches;
import org.smallbatch.data.Examples;
import org.smallbatch.model.Dropout;
import org.smallbatch.model.Parameters;
import org.smallbatch.model.engine.Device;
import org.smallbatch.model.engine.Outputs;
import org.smallbatch.model.engine.Query;
import org.smallbatch.model.engine.Slot;
import org.smallbatch.model.engine.Work;

/** A slot with a device to itself. */
record Trial(Device device, Slot slot) implements AutoCloseable {
    static final double LEARNING_RATE = 0.1;

    /** Returns each step's loss. */
    double[] train(Batches batches, Dropout dropout, long firstStep, int steps) {
        return train(new Work(slot, batches, step -> LEARNING_RATE, dropout, firstStep, steps));
    }

    double[] train(Work work) {
        return device.train(List.of(work)).get(0).losses();
    }

    Outputs evaluate(Examples examples) {
        return evaluate(examples, new float[0]);
    }

    Outputs evaluate(Examples examples, float[] carried) {
        return device.evaluate(List.of(new Query(slot, examples, carried, true)))
                .get(0);
    }

    Parameters parameters() {
        return slot.save().parameters();
    }

    @Override
    public void close() {
        slot.close();
        device.close();
    }
}
