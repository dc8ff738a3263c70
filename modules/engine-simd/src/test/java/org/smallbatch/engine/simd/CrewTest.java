package org.smallbatch.engine.simd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.smallbatch.data.Batch;
import org.smallbatch.data.Task;
import org.smallbatch.model.Dropout;
import org.smallbatch.model.Networks;
import org.smallbatch.model.Rule;
import org.smallbatch.model.Update;
import org.smallbatch.model.engine.Outputs;
import org.smallbatch.model.engine.Query;
import org.smallbatch.model.engine.Workload;

/** No result depends on the cores. A new crew cuts its first jobs however busy the machine, so each trial here is short. */
class CrewTest {
    private static final Update CLIPPED = Update.sgd(0, 0, 0.25, false);
    private static final Update ADAMW = new Update(new Rule.Adam(0.9, 0.99, 1e-8, true), 0.1, 1, false);

    static Stream<Workload> workloads() {
        return Stream.of(
                new Workload(Networks.lstm(3300, 40, 200, 1), CLIPPED, 1, 19),
                new Workload(Networks.lstm(1001, 33, 33, 2).tied(), Update.PLAIN, 9, 29),
                new Workload(Networks.bilstmTagger(90, 407, 201, 5), Update.PLAIN, 1, 9),
                new Workload(Networks.cnn(90, 130, List.of(2, 3), 51, 2), ADAMW, 7, 30),
                new Workload(Networks.bilstmTagger(90, 37, 110, 5), Update.sgd(0.9, 0.01, 1, false), 17, 9),
                new Workload(Networks.transformer(Task.LANGUAGE_MODELLING, 65, 60, 420, 1, 3, 65), ADAMW, 3, 43),
                new Workload(Networks.transformer(Task.TAGGING, 65, 96, 1100, 1, 4, 9), ADAMW, 5, 23));
    }

    @ParameterizedTest
    @MethodSource("workloads")
    void aTrialHasTheSameBitsOnAnyNumberOfCores(Workload workload) {
        List<Object> alone = run(workload, 1);

        for (int cores : List.of(2, 3, 8)) {
            assertThat(run(workload, cores)).as("on %d cores", cores).isEqualTo(alone);
        }
    }

    private static List<Object> run(Workload workload, int cores) {
        Samples samples = new Samples();
        try (SimdLearner learner = SimdLearner.load(workload, samples.state(workload.network()))) {
            learner.useCores(cores);
            Batch batch = samples.batches(workload, 60).at(0);
            double loss = learner.step(batch, 0.1, new Dropout(0.2, 3), 0);
            // So high a dropout makes the products sparse.
            loss += learner.step(batch, 0.1, new Dropout(0.7, 3), 1);
            Outputs outputs = learner.evaluate(new Query(learner, samples.examples(workload, 4), new float[0], true));
            return List.of(
                    loss,
                    Arrays.hashCode(outputs.probabilities()),
                    Arrays.hashCode(outputs.losses()),
                    Arrays.hashCode(learner.save().parameters().values()));
        }
    }

    @Test
    void thePartsCoverAJobOnceWhateverTheShares() {
        try (Crew crew = new Crew(Arena.heap())) {
            int[] runs = new int[101];
            for (int job = 0; job < 60; job++) {
                crew.useCores(1 + job % 4);
                crew.run(
                        (hand, from, to) -> {
                            for (int i = Crew.at(runs.length, 4, from); i < Crew.at(runs.length, 4, to); i++) {
                                runs[i]++;
                            }
                        },
                        Long.MAX_VALUE);
            }
            assertThat(runs).containsOnly(60);
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.99})
    void aFaultInAnyPartReachesTheTrialOnceNoOtherIsRunning(double broken) {
        try (Crew crew = new Crew(Arena.heap())) {
            crew.useCores(3);
            var running = new AtomicInteger();
            Crew.Job job = (hand, from, to) -> {
                if (from <= broken && broken < to) {
                    throw new IllegalStateException("broken");
                }
                running.incrementAndGet();
                LockSupport.parkNanos(20_000_000);
                running.decrementAndGet();
            };

            assertThatThrownBy(() -> crew.run(job, Long.MAX_VALUE)).hasStackTraceContaining("broken");
            assertThat(running).hasValue(0);
        }
    }

    @Test
    void nobodyWaitsForAPartThatItsHelperMissed() {
        var neverAwake = new Helper(new Hand(1, Arena.heap()));
        neverAwake.offer((hand, from, to) -> {}, 0, 1);

        assertThat(neverAwake.await()).isZero();
        assertThat(neverAwake.takeBack()).isFalse();
    }

    @Test
    void sharesFollowThePaceOfEachCoreButNotOneHitch() {
        var shares = new Shares();
        shares.learn(new long[] {100_000, 9_000_000}, 2);
        assertThat(shares.start(1, 2)).isEqualTo(0.5);

        for (int job = 0; job < 400; job++) {
            double own = shares.start(1, 2);
            shares.learn(new long[] {(long) (3e5 * own), (long) (5e5 * (1 - own))}, 2);
        }
        assertThat(shares.start(1, 2)).isEqualTo(0.625);
        assertThat(shares.start(2, 2)).isEqualTo(1);
    }

    @Test
    void sharesStayEvenWhileThePacesAreClose() {
        var shares = new Shares();

        for (int job = 0; job < 400; job++) {
            shares.learn(new long[] {175_000, 225_000}, 2);
        }

        assertThat(shares.start(1, 2)).isEqualTo(0.5);
    }

    @Test
    void helpersThatDoNotPayRestLongerEachTime() {
        long milli = 1_000_000;
        var payoff = new Payoff(0);

        payoff.add(200 * milli, 190 * milli, 10 * milli, 180 * milli, 1);
        assertThat(payoff.isResting(200 * milli)).isFalse();
        assertThat(payoff.takeLentSeconds()).isEqualTo(0.17);

        payoff.add(400 * milli, 200 * milli, 0, 0, 1);
        assertThat(payoff.isResting(409 * milli)).isTrue();
        assertThat(payoff.isResting(410 * milli)).isFalse();

        // Its clock ran on while the trial waited for it.
        payoff.add(800 * milli, 50 * milli, 150 * milli, 200 * milli, 1);
        assertThat(payoff.isResting(839 * milli)).isTrue();
        assertThat(payoff.isResting(840 * milli)).isFalse();
    }
}
