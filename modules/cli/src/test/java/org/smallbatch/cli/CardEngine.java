package org.smallbatch.cli;

import java.util.List;
import java.util.UUID;
import org.smallbatch.model.Update;
import org.smallbatch.model.engine.Device;
import org.smallbatch.model.engine.Engine;
import org.smallbatch.model.engine.EngineUnavailableException;
import org.smallbatch.model.engine.Engines;
import org.smallbatch.model.engine.Outputs;
import org.smallbatch.model.engine.Progress;
import org.smallbatch.model.engine.Query;
import org.smallbatch.model.engine.Slot;
import org.smallbatch.model.engine.State;
import org.smallbatch.model.engine.Work;
import org.smallbatch.model.engine.Workload;

/** Engine "card": engine simd posing as whatever cards a test plugs in. Each holds one trial. */
public final class CardEngine implements Engine {
    enum Kind {
        SOUND,
        NEVER_CLIPS,
        DEAD
    }

    private volatile List<Kind> cards = List.of();
    private volatile String driver = "";

    /** Under a driver that has never been checked. */
    static void plugIn(Kind... cards) {
        CardEngine engine = (CardEngine) Engines.named("card");
        engine.cards = List.of(cards);
        engine.driver = "driver " + UUID.randomUUID();
    }

    @Override
    public String name() {
        return "card";
    }

    @Override
    public Hardware hardware() {
        if (cards.isEmpty()) {
            throw new EngineUnavailableException("engine card found none");
        }
        return new Hardware(driver, cards.stream().map(Kind::name).toList(), List.of());
    }

    @Override
    public long hostBytes(Workload workload) {
        return 0;
    }

    @Override
    public Device open(int card) {
        return switch (cards.get(card)) {
            case SOUND -> Engines.named("simd").open(0);
            case NEVER_CLIPS -> new NeverClips(Engines.named("simd").open(0));
            case DEAD -> throw new EngineUnavailableException("the card does not answer");
        };
    }

    private record NeverClips(Device simd) implements Device {
        @Override
        public boolean hasRoomFor(Workload workload) {
            return simd.hasRoomFor(workload);
        }

        @Override
        public Slot load(Workload asked, State state) {
            Update update = asked.update();
            Update unclipped = new Update(
                    update.rule(), update.weightDecay(), Double.POSITIVE_INFINITY, update.freezeEmbeddings());
            return simd.load(new Workload(asked.network(), unclipped, asked.batchSize(), asked.longestRow()), state);
        }

        @Override
        public List<Progress> train(List<Work> work) {
            return simd.train(work);
        }

        @Override
        public List<Outputs> evaluate(List<Query> queries) {
            return simd.evaluate(queries);
        }

        @Override
        public void close() {
            simd.close();
        }
    }
}
