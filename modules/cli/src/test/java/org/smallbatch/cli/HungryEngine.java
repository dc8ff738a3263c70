package org.smallbatch.cli;

import java.util.ArrayList;
import java.util.List;
import org.smallbatch.data.Batch;
import org.smallbatch.model.Dropout;
import org.smallbatch.model.engine.Device;
import org.smallbatch.model.engine.Engine;
import org.smallbatch.model.engine.Engines;
import org.smallbatch.model.engine.Gradient;
import org.smallbatch.model.engine.Learner;
import org.smallbatch.model.engine.Outputs;
import org.smallbatch.model.engine.Query;
import org.smallbatch.model.engine.Slot;
import org.smallbatch.model.engine.SoloDevice;
import org.smallbatch.model.engine.State;
import org.smallbatch.model.engine.Work;
import org.smallbatch.model.engine.Workload;

/** Engine simd, except that a step at batch size 3 eats the whole heap, if the heap is small. */
public final class HungryEngine implements Engine {
    private static final long SMALL_HEAP = 300L << 20;

    @Override
    public String name() {
        return "hungry";
    }

    @Override
    public Hardware hardware() {
        return Engines.named("simd").hardware();
    }

    @Override
    public long hostBytes(Workload workload) {
        return 0;
    }

    @Override
    public Device open(int card) {
        return new SoloDevice((workload, state) -> {
            Device simd = Engines.named("simd").open(card);
            return new Glutton(simd, simd.load(workload, state));
        });
    }

    private record Glutton(Device simd, Slot slot) implements Learner {
        @Override
        public double step(Batch batch, double learningRate, Dropout dropout, long step) {
            List<long[]> eaten = new ArrayList<>();
            while (batch.size() == 3 && step == 5 && Runtime.getRuntime().maxMemory() < SMALL_HEAP) {
                eaten.add(new long[(4 << 20) + eaten.size()]);
            }
            return simd.train(List.of(new Work(slot, at -> batch, at -> learningRate, dropout, step, 1)))
                    .get(0)
                    .losses()[0];
        }

        @Override
        public Outputs evaluate(Query query) {
            return simd.evaluate(List.of(query)).get(0);
        }

        @Override
        public State save() {
            return slot.save();
        }

        @Override
        public Gradient gradient(Batch batch, Dropout dropout, long step) {
            return slot.gradient(batch, dropout, step);
        }

        @Override
        public void close() {
            simd.close();
        }
    }
}
