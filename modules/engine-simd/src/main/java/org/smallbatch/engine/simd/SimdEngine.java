package org.smallbatch.engine.simd;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.smallbatch.model.Layer;
import org.smallbatch.model.Network;
import org.smallbatch.model.engine.Device;
import org.smallbatch.model.engine.Engine;
import org.smallbatch.model.engine.EngineUnavailableException;
import org.smallbatch.model.engine.SoloDevice;
import org.smallbatch.model.engine.Workload;

/** The default engine: one trial on each core, on the Java Vector API. This class loads without that module. */
public final class SimdEngine implements Engine {
    /** For the objects around the arrays, and the gaps that a collector leaves after large ones. */
    private static final double HEAP_OVERHEAD = 1.1;

    private static final long FIXED_BYTES = 1 << 20;

    @Override
    public String name() {
        return "simd";
    }

    @Override
    public Hardware hardware() {
        requireVectorModule();
        return new Hardware(Lanes.FLOATS.vectorBitSize() + "-bit vectors", List.of(), warnings());
    }

    @Override
    public Optional<String> lacks(Workload workload) {
        return Optional.of("layers of Deeplearning4j")
                .filter(kind -> workload.network().has(Layer.Foreign.class));
    }

    @Override
    public long hostBytes(Workload workload) {
        requireVectorModule();
        return FIXED_BYTES + (long) (HEAP_OVERHEAD * SimdLearner.arrayBytes(workload));
    }

    /** An embedding's {@link IdleRows} cost little, unless it is the output layer too. */
    @Override
    public long movedWeights(Workload workload) {
        Network network = workload.network();
        boolean idles =
                workload.update().movesEveryWeight() && !network.softmax().tied();
        return Engine.super.movedWeights(workload)
                - (idles ? (long) network.vocabulary() * network.embeddingSize() : 0);
    }

    @Override
    public Device open(int card) {
        requireVectorModule();
        return new SoloDevice(SimdLearner::load);
    }

    @Override
    public OptionalDouble peakGflops() {
        requireVectorModule();
        return OptionalDouble.of(Peak.measureGflops());
    }

    /** Without these, the JVM emulates every vector operation. */
    private static List<String> warnings() {
        var options = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        if (options == null || !System.getProperty("java.vm.name", "").contains("Server VM")) {
            return List.of(
                    "This JVM may not compile vector code, which would make engine simd very slow; use an OpenJDK HotSpot build.");
        }
        if (!options.getVMOption("TieredStopAtLevel").getValue().equals("4")) {
            return List.of(
                    "-XX:TieredStopAtLevel turns off the compiler that engine simd needs, so it will be very slow; remove that option.");
        }
        if (!options.getVMOption("UseFMA").getValue().equals("true")) {
            return List.of(
                    "This processor, or its virtual machine, has no fused multiply-add, so engine simd will be very slow; try engine=dl4j.");
        }
        return List.of();
    }

    private static void requireVectorModule() {
        if (ModuleLayer.boot().findModule("jdk.incubator.vector").isEmpty()) {
            throw new EngineUnavailableException(
                    "engine simd needs the Vector API; start Java with --add-modules=jdk.incubator.vector");
        }
    }
}
