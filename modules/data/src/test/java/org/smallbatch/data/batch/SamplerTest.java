package org.smallbatch.data.batch;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.smallbatch.base.Draws;
import org.smallbatch.base.Randomness;
import org.smallbatch.base.Randomness.Purpose;
import org.smallbatch.data.Batch;
import org.smallbatch.data.Examples;
import org.smallbatch.data.Task;

class SamplerTest {
    private static final Draws DRAWS = new Randomness(1, 0).of(Purpose.BATCHES);

    /** Ten sentences of one token, so that a row's start is its sentence. */
    private static final Examples TEN = new Examples(
            Task.CLASSIFICATION, new int[10], IntStream.rangeClosed(0, 10).toArray(), new int[10]);

    @ParameterizedTest
    @ValueSource(ints = {1, 4, 10})
    void randomBatchesAreDistinctAndEven(int size) {
        Sampler sampler = Sampler.random(TEN, size, DRAWS);
        int[] drawn = new int[10];
        for (int step = 0; step < 10_000; step++) {
            List<Integer> rows = rows(sampler, step);
            assertThat(Set.copyOf(rows)).hasSize(size);
            rows.forEach(row -> drawn[row]++);
        }
        // The standard deviation is at most 50.
        assertThat(Arrays.stream(drawn)).allMatch(count -> Math.abs(count - 1000 * size) < 200);
    }

    @Test
    void shuffleMakesOnePassAnEpochInANewOrder() {
        Sampler sampler = Sampler.shuffle(TEN, 4, DRAWS);
        List<Integer> first =
                Stream.of(0, 1, 2).flatMap(step -> rows(sampler, step).stream()).toList();
        List<Integer> second =
                Stream.of(3, 4, 5).flatMap(step -> rows(sampler, step).stream()).toList();

        assertThat(first).hasSize(10).doesNotHaveDuplicates();
        assertThat(second).containsExactlyInAnyOrderElementsOf(first).isNotEqualTo(first);
    }

    @Test
    void streamsRunOnUntilThePassEnds() {
        Sampler sampler = Sampler.streams(stream(11), 2, 3);

        assertThat(Stream.of(0, 1, 2).map(step -> rows(sampler, step)))
                .containsExactly(List.of(0, 5), List.of(3, 8), List.of(0, 5));
        assertThat(Stream.of(0, 1, 2).map(step -> sampler.at(step).length(1))).containsExactly(3, 2, 3);
        assertThat(Stream.of(0, 1, 2).map(step -> sampler.at(step).continues())).containsExactly(false, true, false);
    }

    @Test
    void randomWindowsStartAnywhereThatAWholeOneFits() {
        Sampler sampler = Sampler.randomWindows(stream(7), 2, 3, DRAWS);
        assertThat(IntStream.range(0, 100).boxed().flatMap(step -> rows(sampler, step).stream()))
                .containsOnly(0, 1, 2, 3, 4);
        assertThat(sampler.at(1).length(1)).isEqualTo(3);
        assertThat(sampler.at(1).continues()).isFalse();
    }

    @Test
    void shuffledWindowsAreDisjointAndWhole() {
        Sampler sampler = Sampler.shuffledWindows(stream(17), 2, 3, DRAWS);
        assertThat(Stream.of(0, 1, 2).flatMap(step -> rows(sampler, step).stream()))
                .containsExactlyInAnyOrder(0, 3, 6, 9, 12);
        assertThat(sampler.examplesPerEpoch()).isEqualTo(15);
    }

    @Test
    void aBatchSizeAboveTrainIsOneShortBatch() {
        assertThat(Stream.of(
                        Sampler.random(TEN, 64, DRAWS),
                        Sampler.shuffle(TEN, 64, DRAWS),
                        Sampler.streams(stream(10), 64, 3)))
                .allSatisfy(sampler -> {
                    assertThat(rows(sampler, 1)).hasSize(10).doesNotHaveDuplicates();
                    assertThat(sampler.examplesIn(3)).isEqualTo(30);
                });
    }

    static Stream<Sampler> samplers() {
        return Stream.of(
                Sampler.randomWindows(stream(23), 2, 3, DRAWS),
                Sampler.randomWindows(stream(2), 2, 3, DRAWS),
                Sampler.shuffledWindows(stream(23), 2, 3, DRAWS),
                Sampler.random(TEN, 3, DRAWS),
                Sampler.shuffle(TEN, 3, DRAWS),
                Sampler.streams(stream(23), 2, 3));
    }

    @ParameterizedTest
    @MethodSource("samplers")
    void aStepsBatchDoesNotDependOnWhatWasAskedBefore(Sampler sampler) {
        List<Integer> cold = rows(sampler, 9);
        IntStream.range(0, 20).forEach(sampler::at);

        assertThat(rows(sampler, 9)).isEqualTo(cold);
    }

    @ParameterizedTest
    @MethodSource("samplers")
    void examplesAndStepsConvertExactly(Sampler sampler) {
        long seen = 0;
        for (int step = 0; step < 20; step++) {
            assertThat(sampler.examplesIn(step)).isEqualTo(seen);
            assertThat(sampler.stepsFor(seen)).isEqualTo(step);
            assertThat(sampler.stepsFor(seen + 1)).isEqualTo(step + 1);
            Batch batch = sampler.at(step);
            seen += IntStream.range(0, batch.size()).map(batch::length).sum();
        }
    }

    @Test
    void theHashIsSplitMix64() {
        SplittableRandom reference = new SplittableRandom(42);

        assertThat(List.of(Draws.mix(42, 0), Draws.mix(42, 1)))
                .containsExactly(reference.nextLong(), reference.nextLong());
    }

    private static Examples stream(int tokens) {
        return new Examples(Task.LANGUAGE_MODELLING, new int[tokens], new int[] {0, tokens}, new int[tokens]);
    }

    private static List<Integer> rows(Sampler sampler, int step) {
        Batch batch = sampler.at(step);
        return IntStream.range(0, batch.size()).mapToObj(batch::tokenStart).toList();
    }
}
