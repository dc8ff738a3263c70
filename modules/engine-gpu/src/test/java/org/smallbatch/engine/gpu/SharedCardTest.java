package org.smallbatch.engine.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.smallbatch.data.Examples;
import org.smallbatch.data.Task;
import org.smallbatch.model.Dropout;
import org.smallbatch.model.Network;
import org.smallbatch.model.Networks;
import org.smallbatch.model.Update;
import org.smallbatch.model.engine.Device;
import org.smallbatch.model.engine.Engine;
import org.smallbatch.model.engine.Outputs;
import org.smallbatch.model.engine.Progress;
import org.smallbatch.model.engine.Query;
import org.smallbatch.model.engine.Slot;
import org.smallbatch.model.engine.State;
import org.smallbatch.model.engine.Workload;

/** What a device with many slots owes beyond the contract. */
@ExtendWith(NeedsOpenCl.class)
class SharedCardTest {
    private static final int STEPS = 3;
    private static final long PLENTY = 1L << 28;
    private static final Engine GPU = new GpuEngine();

    private final List<Sample> samples = Sample.mixed();

    private static GpuDevice open(Limits limits) {
        return new GpuDevice(Cards.all().get(0), limits);
    }

    private static long words(Sample sample) {
        return new TrialProgram(sample.workload()).words();
    }

    private static void assertAsAlone(Sample sample, Sample.Outcome outcome) {
        assertThat(outcome.numbers())
                .as(sample.workload().toString())
                .allMatch(Double::isFinite)
                .isEqualTo(sample.runAlone(GPU, STEPS).numbers());
    }

    private void assertAllAsAlone(List<Sample.Outcome> outcomes) {
        IntStream.range(0, samples.size()).forEach(i -> assertAsAlone(samples.get(i), outcomes.get(i)));
    }

    @Test
    void mixedTrialsInOneLaunchGiveWhatEachGivesAlone() {
        try (GpuDevice device = open(new Limits(PLENTY, PLENTY, 16, 16, Long.MAX_VALUE))) {
            assertAllAsAlone(Sample.runTogether(device, samples, STEPS));
            assertThat(device.launcher().launches())
                    .as("one to train and one to evaluate")
                    .isEqualTo(2);
        }
    }

    @Test
    void aLaunchMayEndAfterAnyRound() {
        try (GpuDevice device = open(new Limits(PLENTY, PLENTY, 16, 16, 1))) {
            assertAllAsAlone(Sample.runTogether(device, samples, STEPS));
            assertThat(device.launcher().launches()).isGreaterThan(100);
        }
    }

    @Test
    void trialsInEveryBankGiveWhatTheyGiveAlone() {
        Sample sample = samples.get(0);
        try (GpuDevice device = open(new Limits(PLENTY, words(sample), 16, 16, Long.MAX_VALUE))) {
            List<Sample> same = Stream.generate(() -> sample).limit(Banks.COUNT).toList();
            Sample.runTogether(device, same, STEPS).forEach(outcome -> assertAsAlone(sample, outcome));
        }
    }

    @Test
    void aDivergedTrialLeavesNothingToItsSuccessorOrItsNeighbour() {
        for (Sample successor : samples) {
            long room = 2 * words(successor);
            try (GpuDevice device = open(new Limits(room, room, 16, 16, Long.MAX_VALUE))) {
                Slot neighbour = successor.loadOn(device);
                State broken = successor.start();
                Arrays.fill(broken.parameters().values(), Float.NaN);
                Slot diverged = device.load(successor.workload(), broken);
                List<Progress> both =
                        device.train(List.of(successor.work(neighbour, 0, STEPS), successor.work(diverged, 0, STEPS)));
                assertThat(Arrays.stream(both.get(1).losses())).anyMatch(loss -> loss.isNaN());
                assertThat(device.hasRoomFor(successor.workload())).isFalse();

                diverged.close();
                assertThat(device.hasRoomFor(successor.workload())).isTrue();
                assertAsAlone(
                        successor,
                        Sample.runTogether(device, List.of(successor), STEPS).get(0));
                Outputs outputs =
                        device.evaluate(List.of(successor.query(neighbour))).get(0);
                assertAsAlone(successor, new Sample.Outcome(both.get(0).losses(), outputs, neighbour.save()));
            }
        }
    }

    @Test
    void aSlotMayBeNamedTwiceInACall() {
        Sample sample = samples.get(5);
        try (Device device = GPU.open(0)) {
            Slot slot = sample.loadOn(device);
            double[] losses = device.train(List.of(sample.work(slot, 0, 1), sample.work(slot, 1, STEPS - 1))).stream()
                    .flatMapToDouble(progress -> Arrays.stream(progress.losses()))
                    .toArray();
            Outputs second = device.evaluate(List.of(Query.of(slot, sample.examples()), sample.query(slot)))
                    .get(1);
            assertAsAlone(sample, new Sample.Outcome(losses, second, slot.save()));
        }
    }

    @Test
    void trialsShareTheirExamplesAndTheLastOneFreesEverything() {
        try (GpuDevice device = open(Cards.all().get(0).limits())) {
            long empty = device.allocatedWords();
            Sample sample = samples.get(0);
            List<Slot> slots =
                    Stream.generate(() -> sample.loadOn(device)).limit(4).toList();
            long withoutExamples = device.allocatedWords();
            device.train(List.of(sample.work(slots.get(0), 0, 1)));
            long withExamples = device.allocatedWords();
            device.train(slots.stream().map(slot -> sample.work(slot, 1, 1)).toList());

            assertThat(device.allocatedWords()).isEqualTo(withExamples).isGreaterThan(withoutExamples);
            slots.forEach(Slot::close);
            assertThat(device.allocatedWords()).isEqualTo(empty);
        }
    }

    @Test
    void resultsThatDoNotFitTogetherComeInTurns() {
        Sample sample = Sample.of(Networks.cnn(9, 1, List.of(1), 1, 500), Update.PLAIN, 1, 1, 0.1, Dropout.NONE);
        Examples many = Sample.examples(sample.workload().network(), (int) (words(sample) / 900), 1);
        try (GpuDevice device = open(new Limits(PLENTY, words(sample), 16, 16, Long.MAX_VALUE))) {
            List<Outputs> both =
                    device.evaluate(Stream.generate(() -> new Query(sample.loadOn(device), many, new float[0], true))
                            .limit(2)
                            .toList());

            assertThat(2L * both.get(0).probabilities().length).isGreaterThan(words(sample));
            assertThat(Arrays.mismatch(both.get(0).probabilities(), both.get(1).probabilities()))
                    .isEqualTo(-1);
            assertThat(both.get(1).probabilities()[0]).isPositive();
        }
    }

    @Test
    void examplesMayFillTheLargestBufferAndMoreAreRefused() {
        Examples examples = samples.get(0).examples();
        Network network = samples.get(0).workload().network();
        long words = (long) examples.tokens().length + examples.labels().length;
        try (var commands = new Commands(Cards.all().get(0));
                var resident = new ResidentExamples(commands, words)) {
            resident.acquire(examples, network);
            assertThat(resident.buffer().words()).isEqualTo(words);
            assertThatIllegalStateException()
                    .isThrownBy(() -> resident.acquire(examples.slice(0, 1), network))
                    .withMessageContaining("engine=simd");
        }
    }

    @Test
    void aDriversErrorNamesTheCardAndTheNextDeviceGetsANewContext() {
        Card card = Cards.all().get(0);
        Context before = card.build();
        try (var commands = new Commands(card)) {
            assertThatIllegalStateException()
                    .isThrownBy(() -> commands.allocate(1L << 50))
                    .withMessageContainingAll(card.name(), "run the same command again")
                    .withMessageMatching(".*\\((CL|CUDA)_[A-Z_]+\\).*");
        }
        assertThat(card.build()).isNotSameAs(before);
        assertThat(samples.get(0).runAlone(GPU, STEPS).numbers()).allMatch(Double::isFinite);
    }

    @Test
    void holdsNoMoreTrialsThanItHasWorkGroupsFor() {
        Sample sample = samples.get(0);
        try (GpuDevice device = open(new Limits(PLENTY, PLENTY, 2, 1, Long.MAX_VALUE))) {
            sample.loadOn(device);
            sample.loadOn(device);
            assertThat(device.hasRoomFor(sample.workload())).isFalse();
            assertThatIllegalStateException()
                    .isThrownBy(() -> sample.loadOn(device))
                    .withMessageContainingAll("no room", "MiB", "engine=simd");
        }
    }

    @Test
    void hasNoRoomForATrialPastItsAddresses() {
        try (Device device = open(new Limits(Long.MAX_VALUE, Long.MAX_VALUE, 16, 1, 1))) {
            assertThat(device.hasRoomFor(new Workload(Networks.lstm(3_000_000, 200, 200, 2), Update.PLAIN, 1, 35)))
                    .isFalse();
        }
    }

    @Test
    void refusesATokenThatWouldReachAnotherTrialsMemory() {
        try (Device device = GPU.open(0)) {
            Slot slot = samples.get(0).loadOn(device);
            var stray = Examples.of(Task.CLASSIFICATION, new int[][] {{1, 40}}, new int[][] {{0}});
            assertThatIllegalArgumentException().isThrownBy(() -> device.evaluate(List.of(Query.of(slot, stray))));
        }
    }

    @Test
    void refusesAClosedSlot() {
        try (Device device = GPU.open(0)) {
            Slot slot = samples.get(0).loadOn(device);
            slot.close();
            assertThatIllegalStateException().isThrownBy(slot::save);
        }
    }
}
