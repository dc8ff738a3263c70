package org.smallbatch.engine.gpu;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.smallbatch.data.Batch;
import org.smallbatch.model.Dropout;
import org.smallbatch.model.Network;
import org.smallbatch.model.Parameters;
import org.smallbatch.model.Rule;
import org.smallbatch.model.engine.Gradient;
import org.smallbatch.model.engine.Slot;
import org.smallbatch.model.engine.State;
import org.smallbatch.model.engine.Workload;

/** One trial's memory on a card. */
final class GpuSlot implements Slot {
    private final GpuDevice device;
    private final Commands commands;
    private final Workload workload;
    private final TrialProgram plan;
    private final Banks.Region region;

    GpuSlot(GpuDevice device, Commands commands, Workload workload, TrialProgram plan, Banks.Region region) {
        this.device = device;
        this.commands = commands;
        this.workload = workload;
        this.plan = plan;
        this.region = region;
    }

    Network network() {
        return workload.network();
    }

    TrialProgram plan() {
        return plan;
    }

    Banks.Region region() {
        return region;
    }

    void restore(State state) {
        zero(0, plan.lastingWords());
        writeWeights(0, state.parameters().values());
        plan.attentionRoom().ifPresent(room -> write(room.turns(), room.cosinesAndSines()));
        for (Rule.Moment name : workload.update().rule().moments()) {
            if (state.moments().containsKey(name)) {
                writeWeights(plan.optimizer().moment(name), state.moments().get(name));
            }
        }
        writeCarried(plan.carried(), state.carried(), workload.batchSize());
    }

    @Override
    public State save() {
        device.requireLoaded(this);
        Map<Rule.Moment, float[]> moments = new EnumMap<>(Rule.Moment.class);
        workload.update()
                .rule()
                .moments()
                .forEach(name -> moments.put(name, readWeights(plan.optimizer().moment(name))));
        return new State(
                new Parameters(network(), readWeights(0)), moments, readCarried(plan.carried(), workload.batchSize()));
    }

    @Override
    public Gradient gradient(Batch batch, Dropout dropout, long step) {
        device.requireLoaded(this);
        var job =
                new GroupWork(this, batch.examples(), 1, (tape, piece) -> plan.gradient(tape, batch, dropout, step, 0));
        float loss = commands.readFloats(device.launcher().run(List.of(job), 1), 0, 1)[0];
        float[] gradient = readWeights(plan.optimizer().gradient());
        zero(plan.optimizer().gradient(), plan.layout().words());
        return new Gradient(loss, new Parameters(network(), gradient));
    }

    /** Sets the state that an evaluation starts from. */
    void writeQueryCarried(float[] carried) {
        writeCarried(plan.queryCarried(), carried, 1);
    }

    float[] readQueryCarried() {
        return readCarried(plan.queryCarried(), 1);
    }

    @Override
    public void close() {
        device.unload(this);
    }

    private void writeWeights(int address, float[] values) {
        requireLength(values, network().layout().length());
        write(address, plan.layout().toCard(values));
    }

    private float[] readWeights(int address) {
        return plan.layout().fromCard(read(address, (int) plan.layout().words()));
    }

    /** An empty array stands for zeros. */
    private void writeCarried(int address, float[] values, int streams) {
        UnitRows units = plan.carriedUnits(streams);
        if (values.length == 0) {
            zero(address, units.padded());
        } else {
            requireLength(values, units.blocks() * units.size());
            write(address, units.pad(values));
        }
    }

    private float[] readCarried(int address, int streams) {
        UnitRows units = plan.carriedUnits(streams);
        return units.unpad(read(address, units.padded()));
    }

    private void requireLength(float[] values, int length) {
        if (values.length != length) {
            throw new IllegalArgumentException(values.length + " values of state do not fit " + workload);
        }
    }

    private void write(int address, float[] values) {
        commands.write(region.buffer(), region.offset() + address, values);
    }

    private float[] read(int address, int length) {
        return commands.readFloats(region.buffer(), region.offset() + address, length);
    }

    private void zero(int address, long length) {
        commands.zero(region.buffer(), region.offset() + address, length);
    }
}
