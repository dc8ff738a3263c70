package org.smallbatch.engine.gpu;

import java.util.List;
import java.util.Optional;
import org.smallbatch.model.Layer;
import org.smallbatch.model.Network;
import org.smallbatch.model.engine.Device;
import org.smallbatch.model.engine.Engine;
import org.smallbatch.model.engine.Workload;

/** Trains many trials at once on a card, through CUDA or OpenCL. */
public final class GpuEngine implements Engine {

    @Override
    public String name() {
        return "gpu";
    }

    @Override
    public Hardware hardware() {
        List<Card> cards = Cards.all();
        // PoCL's build can be upset by busy threads (see OpenClContext), so it comes before a sweep starts any.
        // A real card is left alone until it is opened, since it may be somebody else's.
        cards.stream().filter(Card::isProcessor).forEach(Card::build);
        List<String> drivers = cards.stream().map(Card::driver).distinct().toList();
        return new Hardware(
                String.join("; ", drivers) + ", kernels " + KernelSource.digest(),
                cards.stream().map(Card::name).toList(),
                Cards.choice().warnings());
    }

    @Override
    public Optional<String> lacks(Workload workload) {
        Network network = workload.network();
        if (network.has(Layer.Foreign.class)) {
            return Optional.of("layers of Deeplearning4j");
        }

        boolean uneven = network.layers().stream()
                .anyMatch(layer -> layer instanceof Layer.Lstm lstm && lstm.hidden() != network.features());
        return network.carriesState() && uneven ? Optional.of("carried states of several sizes") : Optional.empty();
    }

    /** A trial is one work-group, and a work-group keeps to one compute unit. */
    @Override
    public int parallelTrials() {
        return Cards.all().stream().mapToInt(Card::computeUnits).max().orElseThrow();
    }

    /** The copy of the weights that is reordered on its way to the card, and the card's memory if that is the host's. */
    @Override
    public long hostBytes(Workload workload) {
        boolean shared = Cards.all().stream().anyMatch(Card::sharesHostMemory);
        return Float.BYTES * (workload.network().layout().length() + (shared ? new TrialProgram(workload).words() : 0));
    }

    @Override
    public Device open(int card) {
        Card chosen = Cards.all().get(card);
        return new GpuDevice(chosen, chosen.limits());
    }
}
