package org.smallbatch.engine.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.smallbatch.data.Task;
import org.smallbatch.model.Dropout;
import org.smallbatch.model.Network;
import org.smallbatch.model.Networks;
import org.smallbatch.model.Update;
import org.smallbatch.model.engine.Engines;

/** The default shapes, which span many tiles, and the small mixed trials, which have empty sentences and padding. */
@ExtendWith(NeedsOpenCl.class)
class AgreesWithSimdTest {
    private static final int STEPS = 3;

    /** Sums of some thousand floats in another order, over three steps. A step moves weights by 1e-3 or more. */
    private static final double TOLERANCE = 2e-5;

    static Stream<Sample> samples() {
        var cnn = Networks.cnn(500, 300, List.of(3, 4, 5), 100, 2);
        var tagger = Networks.bilstmTagger(500, 100, 100, 9);
        var languageModel = Networks.lstm(2000, 200, 200, 2);
        Stream<Sample> realistic = Stream.of(
                Sample.of(cnn, Update.PLAIN, 1, 50, 0.01, Sample.DROPOUT),
                Sample.of(cnn, Update.sgd(0.9, 1e-4, 3, false), 10, 50, 0.01, Dropout.NONE),
                Sample.of(tagger, Update.PLAIN, 1, 30, 0.015, Sample.DROPOUT),
                Sample.of(tagger, Update.PLAIN, 40, 12, 0.15, Dropout.NONE),
                Sample.of(languageModel, Sample.CLIPPED, 2, 20, 1, Sample.DROPOUT),
                Sample.of(languageModel.tied(), Update.sgd(0, 0, 0.25, true), 2, 5, 1, Sample.DROPOUT),
                // Several rounds of scores, and several chunks.
                Sample.of(
                        Networks.transformer(Task.LANGUAGE_MODELLING, 65, 128, 512, 2, 4, 65)
                                .tied(),
                        Update.PLAIN,
                        2,
                        64,
                        0.1,
                        Sample.DROPOUT),
                Sample.of(
                        Networks.transformer(Task.CLASSIFICATION, 50, 12, 10, 1, 2, 3),
                        Sample.ADAMW,
                        200,
                        30,
                        0.01,
                        Sample.DROPOUT));
        return Stream.of(realistic, Sample.mixed().stream(), atTheKernelsLimits(), randomShapes())
                .flatMap(some -> some);
    }

    private static Stream<Sample> atTheKernelsLimits() {
        var small = Networks.lstm(30, 5, 6, 1);
        return Stream.of(
                // The widest layer whose row walks alone, and the next.
                Sample.of(Networks.lstm(50, 8, 197, 1), Update.PLAIN, 1, 5, 0.5, Sample.DROPOUT),
                Sample.of(Networks.lstm(50, 8, 201, 1), Update.PLAIN, 1, 5, 0.5, Sample.DROPOUT),
                // A walk of several rounds, and the most positions whose clipped update is deferred, and one more.
                Sample.of(small, Sample.CLIPPED, 1, Clipping.MOST_DEFERRED_POSITIONS, 1, Sample.DROPOUT),
                Sample.of(small, Sample.CLIPPED, 1, Clipping.MOST_DEFERRED_POSITIONS + 1, 1, Sample.DROPOUT),
                // Words that repeat across the parts of a very long row.
                Sample.of(small, Update.PLAIN, 1, 2500, 1, Dropout.NONE),
                // Several strips of logits for each lane, with a last quad that is not whole.
                Sample.of(Networks.lstm(4301, 4, 4, 1), Sample.CLIPPED, 3, 3, 1, Dropout.NONE),
                // Several rounds of pooling, and of each pass back.
                Sample.of(Networks.cnn(20, 200, List.of(2, 3), 140, 2), Update.PLAIN, 150, 4, 0.01, Sample.DROPOUT),
                // More hits on a token than a thread takes at once, and more features than threads.
                Sample.of(Networks.cnn(20, 6, List.of(1, 2, 9), 345, 2), Update.PLAIN, 1, 3, 0.01, Sample.DROPOUT));
    }

    /** Tiles are cut to fit each shape, so no few shapes stand for all. */
    private static Stream<Sample> randomShapes() {
        var random = new Random(1);
        IntUnaryOperator upTo = most -> (int) Math.pow(most + 1, random.nextDouble());
        List<Update> rules =
                List.of(Update.PLAIN, Sample.CLIPPED, Update.sgd(0, 0, 0.25, true), Update.sgd(0.9, 0.01, 1, false));
        return IntStream.range(0, 60).mapToObj(i -> {
            int words = 2 + upTo.applyAsInt(400);
            int inputs = upTo.applyAsInt(300);
            int units = upTo.applyAsInt(130);
            int few = upTo.applyAsInt(5);
            Network network = switch (i % 3) {
                case 0 -> Networks.cnn(words, inputs, List.of(few, few + 2), units, 1 + upTo.applyAsInt(80));
                case 1 -> Networks.bilstmTagger(words, inputs, units, 1 + upTo.applyAsInt(80));
                default -> Networks.lstm(words, inputs, units, 1 + few / 3);
            };
            Update rule = rules.get(i % rules.size());
            return Sample.of(network, rule, upTo.applyAsInt(45), 1 + upTo.applyAsInt(20), 0.05, Sample.DROPOUT);
        });
    }

    @ParameterizedTest
    @MethodSource("samples")
    void lossesOutputsAndStateAgree(Sample sample) {
        List<Double> gpu = sample.runAlone(Engines.named("gpu"), STEPS).numbers();
        List<Double> simd = sample.runAlone(Engines.named("simd"), STEPS).numbers();

        assertThat(gpu).hasSameSizeAs(simd);
        double worst = IntStream.range(0, gpu.size())
                .mapToDouble(i -> Math.abs(gpu.get(i) - simd.get(i)) / Math.max(1, Math.abs(simd.get(i))))
                .max()
                .orElseThrow();
        assertThat(worst).as("the worst gap for " + sample.workload()).isLessThan(TOLERANCE);
    }
}
