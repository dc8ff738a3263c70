package org.smallbatch.engine.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.smallbatch.data.Benchmark;
import org.smallbatch.data.Examples;
import org.smallbatch.data.split.Dataset;
import org.smallbatch.model.Network;
import org.smallbatch.model.Networks;
import org.smallbatch.model.Update;
import org.smallbatch.model.engine.Device;
import org.smallbatch.model.engine.Engines;
import org.smallbatch.model.engine.Query;
import org.smallbatch.model.engine.Slot;
import org.smallbatch.model.engine.Workload;

/**
 * The default networks on the real benchmarks, against engine simd. Each one's larger batch, and each evaluation, takes
 * several chunks. Slow on a processor, so it runs only when named.
 */
class RealShapesCheck {
    private static final int WINDOW = 35;

    /** As in {@link AgreesWithSimdTest}. */
    private static final double TOLERANCE = 2e-5;

    @ParameterizedTest
    @CsvSource({
        "SUBJ, 1, 0.01, 20, 100",
        "SUBJ, 200, 0.1, 2, 100",
        "CONLL2003, 1, 0.015, 20, 200",
        "CONLL2003, 300, 0.015, 2, 200",
        "PTB, 1, 20, 3, 50",
        "PTB, 25, 20, 2, 50"
    })
    void lossesAndWeightsAgree(Benchmark benchmark, int batchSize, double learningRate, int steps, int devSentences) {
        Dataset data = Benchmarks.read(benchmark);
        int words = data.vocabulary().size();
        Network network = switch (benchmark.task()) {
            case CLASSIFICATION -> Networks.cnn(words, 300, List.of(3, 4, 5), 100, 2);
            case TAGGING -> Networks.bilstmTagger(words, 100, 100, data.labels().size());
            case LANGUAGE_MODELLING -> Networks.lstm(words, 200, 200, 2);
        };
        Workload workload = network.carriesState()
                ? new Workload(network, Sample.CLIPPED, batchSize, WINDOW)
                : new Workload(
                        network,
                        Update.PLAIN,
                        batchSize,
                        Math.max(data.train().longest(), data.dev().longest()));
        var sample = new Sample(workload, data.train(), learningRate, Sample.DROPOUT);
        Examples dev = data.dev().slice(0, devSentences);

        double[] gpu = run("gpu", sample, steps, dev);
        double[] simd = run("simd", sample, steps, dev);

        assertThat(gpu.length).isEqualTo(simd.length);
        double worst = IntStream.range(0, gpu.length)
                .mapToDouble(i -> Math.abs(gpu[i] - simd[i]) / Math.max(1, Math.abs(simd[i])))
                .max()
                .orElseThrow();
        System.out.printf(
                "%s, batch size %d: worst gap %.1e; %d MiB on the card%n",
                benchmark.spelling(), batchSize, worst, (new TrialProgram(workload).words() * Float.BYTES) >> 20);
        assertThat(worst).isLessThan(TOLERANCE);
    }

    /** The training losses, the losses on dev, and the weights. */
    private static double[] run(String engine, Sample sample, int steps, Examples dev) {
        try (Device device = Engines.named(engine).open(0)) {
            Slot slot = sample.loadOn(device);
            double[] training =
                    device.train(List.of(sample.work(slot, 0, steps))).get(0).losses();
            float[] onDev = device.evaluate(List.of(Query.of(slot, dev))).get(0).losses();
            float[] weights = slot.save().parameters().values();
            return DoubleStream.concat(Arrays.stream(training), DoubleStream.concat(widened(onDev), widened(weights)))
                    .toArray();
        }
    }

    private static DoubleStream widened(float[] values) {
        return IntStream.range(0, values.length).mapToDouble(i -> values[i]);
    }
}
