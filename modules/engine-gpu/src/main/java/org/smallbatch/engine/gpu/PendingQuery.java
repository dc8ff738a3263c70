package org.smallbatch.engine.gpu;

import org.smallbatch.model.engine.Outputs;
import org.smallbatch.model.engine.Query;

/** A query, and the place of its answer in a call's results. */
final class PendingQuery {
    private final GpuSlot slot;
    private final Query query;
    private final int labels;
    private final long probabilities;
    private final OutputLayer.Answer answer;

    PendingQuery(GpuSlot slot, Query query, Space results) {
        this.slot = slot;
        this.query = query;
        labels = query.examples().labels().length;
        probabilities = probabilities(slot, query);
        answer = new OutputLayer.Answer(
                results.take(labels),
                results.take(labels),
                probabilities > 0 ? results.take(probabilities) : Tape.NONE);
    }

    /** At least what the answer takes in the results. */
    static long words(GpuSlot slot, Query query) {
        return 2L * query.examples().labels().length + probabilities(slot, query) + 3 * Space.ALIGNMENT;
    }

    private static long probabilities(GpuSlot slot, Query query) {
        return query.withProbabilities()
                ? (long) query.examples().labels().length * slot.network().outputs()
                : 0;
    }

    GroupWork start() {
        slot.writeQueryCarried(query.carried());
        return new GroupWork(
                slot, query.examples(), 1, (tape, piece) -> slot.plan().evaluate(tape, query.examples(), answer));
    }

    Outputs read(Commands commands, Buffer results) {
        return new Outputs(
                commands.readInts(results, answer.predicted(), labels),
                commands.readFloats(results, answer.losses(), labels),
                commands.readFloats(results, answer.probabilities(), (int) probabilities),
                slot.readQueryCarried());
    }
}
