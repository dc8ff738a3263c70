package org.smallbatch.trainer.card;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.smallbatch.base.Phrases;
import org.smallbatch.model.Tensor;
import org.smallbatch.model.engine.Device;
import org.smallbatch.model.engine.Outputs;
import org.smallbatch.model.engine.Progress;
import org.smallbatch.model.engine.Slot;
import org.smallbatch.model.engine.State;

/** All the numbers that a probe shows of itself on one device, under names that a user can report. */
final class Readings {
    private final Probe probe;
    private final Map<String, float[]> numbers = new LinkedHashMap<>();

    private Readings(Probe probe, Progress progress, Outputs first, Outputs next, State state) {
        this.probe = probe;
        float[] losses = new float[progress.losses().length];
        for (int step = 0; step < losses.length; step++) {
            losses[step] = (float) progress.losses()[step];
        }
        numbers.put("training loss", losses);
        for (Tensor tensor : probe.workload().network().layout().tensors()) {
            numbers.put(tensor.name(), state.parameters().tensor(tensor.name()));
        }
        state.moments().forEach((moment, values) -> numbers.put(Phrases.name(moment), values));
        numbers.put("carried state", state.carried());
        numbers.put("evaluation's loss", first.losses());
        numbers.put("evaluation's carried state", first.carried());
        numbers.put("second evaluation's loss", next.losses());
        numbers.put("probability", next.probabilities());
        numbers.put("prediction's probability", probabilitiesOfPredictions(next));
    }

    /** Rounding may tip a near tie between two predictions, but hardly moves the winner's probability. */
    private float[] probabilitiesOfPredictions(Outputs outputs) {
        int width = probe.workload().network().outputs();
        float[] chosen = new float[outputs.predicted().length];
        for (int i = 0; i < chosen.length; i++) {
            int predicted = outputs.predicted()[i];
            chosen[i] =
                    predicted < 0 || predicted >= width ? Float.NaN : outputs.probabilities()[i * width + predicted];
        }
        return chosen;
    }

    /** Runs as many probes at a time as the device holds, as a sweep would. */
    static List<Readings> take(Device device, List<Probe> probes) {
        List<Readings> readings = new ArrayList<>();
        while (readings.size() < probes.size()) {
            List<Loaded> loaded = new ArrayList<>();
            for (Probe probe : probes.subList(readings.size(), probes.size())) {
                if (!loaded.isEmpty() && !device.hasRoomFor(probe.workload())) {
                    break;
                }
                loaded.add(new Loaded(probe, device.load(probe.workload(), probe.start())));
            }
            readings.addAll(takeTogether(device, loaded));
            loaded.forEach(each -> each.slot().close());
        }
        return readings;
    }

    private record Loaded(Probe probe, Slot slot) {}

    private static List<Readings> takeTogether(Device device, List<Loaded> loaded) {
        List<Progress> progress = device.train(
                loaded.stream().map(each -> each.probe().work(each.slot())).toList());
        List<Outputs> first = device.evaluate(loaded.stream()
                .map(each -> each.probe().query(each.slot(), new float[0], false))
                .toList());
        List<Outputs> next = device.evaluate(IntStream.range(0, loaded.size())
                .mapToObj(i -> loaded.get(i)
                        .probe()
                        .query(loaded.get(i).slot(), first.get(i).carried(), true))
                .toList());
        return IntStream.range(0, loaded.size())
                .mapToObj(i -> new Readings(
                        loaded.get(i).probe(),
                        progress.get(i),
                        first.get(i),
                        next.get(i),
                        loaded.get(i).slot().save()))
                .toList();
    }

    Gap worstGapTo(Readings simd) {
        return simd.numbers.entrySet().stream()
                .map(named ->
                        worstGap(named.getKey(), numbers.getOrDefault(named.getKey(), new float[0]), named.getValue()))
                .max(Comparator.comparingDouble(Gap::size))
                .orElseThrow();
    }

    private Gap worstGap(String name, float[] onCard, float[] onSimd) {
        int worst = 0;
        double largest = 0;
        for (int i = 0; i < Math.max(onCard.length, onSimd.length); i++) {
            double gap = Gap.between(at(onCard, i), at(onSimd, i));
            if (gap > largest) {
                worst = i;
                largest = gap;
            }
        }
        return new Gap(name + "[" + worst + "] of " + probe.description(), at(onCard, worst), at(onSimd, worst));
    }

    /** An empty array stands for zeros. */
    private static double at(float[] values, int index) {
        return index < values.length ? values[index] : 0;
    }
}
