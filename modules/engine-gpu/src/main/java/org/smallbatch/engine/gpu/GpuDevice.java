package org.smallbatch.engine.gpu;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.smallbatch.data.Examples;
import org.smallbatch.model.engine.Device;
import org.smallbatch.model.engine.EngineUnavailableException;
import org.smallbatch.model.engine.Outputs;
import org.smallbatch.model.engine.Progress;
import org.smallbatch.model.engine.Query;
import org.smallbatch.model.engine.Slot;
import org.smallbatch.model.engine.State;
import org.smallbatch.model.engine.Work;
import org.smallbatch.model.engine.Workload;

/** A card that holds many trials, and runs a work-group for each. */
final class GpuDevice implements Device {
    private final Card card;
    private final Limits limits;
    private final Commands commands;
    private final Banks banks;
    private final ResidentExamples resident;
    private final Launcher launcher;
    private final Set<GpuSlot> slots = new HashSet<>();

    /** A slot keeps its training examples on the card from call to call. */
    private final Map<GpuSlot, Examples> trainingExamples = new HashMap<>();

    private boolean closed;

    GpuDevice(Card card, Limits limits) {
        this.card = card;
        this.limits = limits;
        commands = new Commands(card);
        banks = new Banks(limits, commands::tryToAllocateBank);
        try {
            resident = new ResidentExamples(commands, limits.addressableWords());
            launcher = new Launcher(commands, limits, banks, resident);
        } catch (EngineUnavailableException e) {
            commands.close();
            throw e;
        }
    }

    @Override
    public boolean hasRoomFor(Workload workload) {
        return findRoom(new TrialProgram(workload)).isPresent();
    }

    private Optional<Banks.Region> findRoom(TrialProgram plan) {
        return slots.size() < limits.trials() ? banks.findRoom(plan.words()) : Optional.empty();
    }

    @Override
    public Slot load(Workload workload, State state) {
        var plan = new TrialProgram(workload);
        Banks.Region region = findRoom(plan).orElseThrow(() -> noRoomFor(plan));
        var slot = new GpuSlot(this, commands, workload, plan, region);
        slot.restore(state);
        banks.take(region);
        slots.add(slot);
        return slot;
    }

    private EngineUnavailableException noRoomFor(TrialProgram plan) {
        return new EngineUnavailableException(card.name() + " has no room for a trial of " + mebibytes(plan.words())
                + " MiB (the most for one is " + mebibytes(Math.min(limits.trialWords(), limits.addressableWords()))
                + " MiB); free the card, make the model smaller, or use engine=simd");
    }

    private static long mebibytes(long words) {
        return (words * Float.BYTES + (1 << 20) - 1) >> 20;
    }

    @Override
    public List<Progress> train(List<Work> work) {
        return inTurns(work, Work::slot, each -> (long) each.steps() + Space.ALIGNMENT, this::trainTogether);
    }

    private List<Progress> trainTogether(List<Work> work) {
        var results = new Space();
        int[] losses =
                work.stream().mapToInt(each -> results.take(each.steps())).toArray();
        List<GroupWork> jobs = IntStream.range(0, work.size())
                .filter(i -> work.get(i).steps() > 0)
                .mapToObj(i -> trainingJob(work.get(i), losses[i]))
                .toList();
        float[] all = commands.readFloats(launcher.run(jobs, results.words()), 0, (int) results.words());
        return IntStream.range(0, work.size())
                .mapToObj(i -> new Progress(IntStream.range(0, work.get(i).steps())
                        .mapToDouble(step -> all[losses[i] + step])
                        .toArray()))
                .toList();
    }

    private GroupWork trainingJob(Work work, int losses) {
        GpuSlot slot = requireLoaded(work.slot());
        Examples examples = work.batches().at(work.firstStep()).examples();
        resident.acquire(examples, slot.network());
        releaseExamples(slot);
        trainingExamples.put(slot, examples);
        return new GroupWork(slot, examples, work.steps(), (tape, i) -> {
            long step = work.firstStep() + i;
            slot.plan()
                    .step(
                            tape,
                            work.batches().at(step),
                            work.rate().applyAsDouble(step),
                            work.dropout(),
                            step,
                            losses + i);
        });
    }

    @Override
    public List<Outputs> evaluate(List<Query> queries) {
        return inTurns(
                queries,
                Query::slot,
                query -> PendingQuery.words(requireLoaded(query.slot()), query),
                this::evaluateTogether);
    }

    private List<Outputs> evaluateTogether(List<Query> queries) {
        var results = new Space();
        List<PendingQuery> evaluations = queries.stream()
                .map(query -> new PendingQuery(requireLoaded(query.slot()), query, results))
                .toList();
        Buffer answers =
                launcher.run(evaluations.stream().map(PendingQuery::start).toList(), results.words());
        return evaluations.stream()
                .map(evaluation -> evaluation.read(commands, answers))
                .toList();
    }

    /**
     * Two work-groups must never share a slot's memory, so a slot that is named again starts a new turn. So does a
     * request whose results would not fit beside the others.
     */
    private <T, R> List<R> inTurns(
            List<T> requests, Function<T, Slot> slotOf, ToLongFunction<T> resultWords, Function<List<T>, List<R>> run) {
        List<R> answers = new ArrayList<>();
        while (answers.size() < requests.size()) {
            List<T> turn = new ArrayList<>();
            Set<Slot> busy = new HashSet<>();
            long words = 0;
            for (T request : requests.subList(answers.size(), requests.size())) {
                words += resultWords.applyAsLong(request);
                if (!busy.add(slotOf.apply(request)) || (words > limits.resultWords() && !turn.isEmpty())) {
                    break;
                }
                turn.add(request);
            }
            answers.addAll(run.apply(turn));
        }
        return answers;
    }

    Launcher launcher() {
        return launcher;
    }

    /** What the trials and their examples take on the card. */
    long allocatedWords() {
        return banks.allocatedWords() + resident.buffer().words();
    }

    GpuSlot requireLoaded(Slot slot) {
        if (slot instanceof GpuSlot own && slots.contains(own)) {
            return own;
        }
        throw new IllegalStateException("the slot is closed, or belongs to another device");
    }

    void unload(GpuSlot slot) {
        if (slots.remove(slot)) {
            releaseExamples(slot);
            banks.giveBack(slot.region());
        }
    }

    private void releaseExamples(GpuSlot slot) {
        Examples examples = trainingExamples.remove(slot);
        if (examples != null) {
            resident.release(examples);
        }
    }

    /** Never throws: it is also what follows a card's failure, and must not hide that. */
    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        List<GpuSlot> loaded = List.copyOf(slots);
        slots.clear();
        trainingExamples.clear();
        loaded.forEach(slot -> banks.giveBack(slot.region()));
        banks.releaseEmptyBanks();
        launcher.close();
        resident.close();
        commands.close();
    }
}
