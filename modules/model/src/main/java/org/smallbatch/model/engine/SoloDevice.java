package org.smallbatch.model.engine;

import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.smallbatch.data.Batch;
import org.smallbatch.model.Dropout;

/** A device that holds one trial at a time. */
public final class SoloDevice implements Device {
    private final BiFunction<Workload, State, Learner> learners;
    private @Nullable Learner loaded;

    public SoloDevice(BiFunction<Workload, State, Learner> learners) {
        this.learners = learners;
    }

    @Override
    public boolean hasRoomFor(Workload workload) {
        return loaded == null;
    }

    @Override
    public Slot load(Workload workload, State state) {
        if (loaded != null) {
            throw new IllegalStateException("the device already holds a trial");
        }
        loaded = learners.apply(workload, state);
        return new OnlySlot();
    }

    @Override
    public void useCores(int cores) {
        if (loaded != null) {
            loaded.useCores(cores);
        }
    }

    @Override
    public List<Progress> train(List<Work> work) {
        return work.stream().map(this::steps).toList();
    }

    private Progress steps(Work work) {
        Learner learner = learner();
        // What an evaluation borrowed is no part of the steps.
        learner.takeLentSeconds();
        double[] losses = new double[work.steps()];
        for (int i = 0; i < losses.length; i++) {
            long step = work.firstStep() + i;
            losses[i] = learner.step(work.batches().at(step), work.rate().applyAsDouble(step), work.dropout(), step);
        }
        return new Progress(losses, learner.takeLentSeconds());
    }

    @Override
    public List<Outputs> evaluate(List<Query> queries) {
        return queries.stream().map(query -> learner().evaluate(query)).toList();
    }

    @Override
    public void close() {
        if (loaded != null) {
            loaded.close();
            loaded = null;
        }
    }

    private Learner learner() {
        if (loaded == null) {
            throw new IllegalStateException("the device holds no trial");
        }
        return loaded;
    }

    private final class OnlySlot implements Slot {
        @Override
        public State save() {
            return learner().save();
        }

        @Override
        public Gradient gradient(Batch batch, Dropout dropout, long step) {
            return learner().gradient(batch, dropout, step);
        }

        @Override
        public void close() {
            SoloDevice.this.close();
        }
    }
}
