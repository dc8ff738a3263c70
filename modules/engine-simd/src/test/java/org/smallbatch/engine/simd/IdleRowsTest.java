package org.smallbatch.engine.simd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.smallbatch.model.Network;
import org.smallbatch.model.Networks;
import org.smallbatch.model.Rule;
import org.smallbatch.model.Update;
import org.smallbatch.model.engine.State;
import org.smallbatch.model.engine.Workload;

/** A row of the embedding that waits for longer than any row may owe, at a rate that changes with every step. */
class IdleRowsTest {
    private static final int STEPS = 1300;
    private static final int SIZE = 21;
    private static final double UNCLIPPED = Double.POSITIVE_INFINITY;
    private static final Network NETWORK = Networks.cnn(3, SIZE, List.of(1), 1, 2);

    static final List<Update> COASTING = List.of(
            Update.sgd(0.9, 0, UNCLIPPED, false),
            Update.sgd(0, 0.01, UNCLIPPED, false),
            Update.sgd(0, 1e-6, UNCLIPPED, false),
            Update.sgd(0.9, 0.01, UNCLIPPED, false),
            Update.sgd(0.999, 0.5, UNCLIPPED, false),
            new Update(new Rule.Sgd(0.9, true), 0.01, UNCLIPPED, false));

    static final List<Update> STEPPING = List.of(
            new Update(new Rule.Adam(0.9, 0.999, 1e-8, false), 0, UNCLIPPED, false),
            new Update(new Rule.Adam(0.9, 0.9, 1e-8, false), 0.01, UNCLIPPED, false),
            new Update(new Rule.Adam(0.9, 0.9, 1e-8, true), 0.1, UNCLIPPED, false),
            new Update(new Rule.Adadelta(0.95, 1e-6), 0, UNCLIPPED, false));

    @ParameterizedTest
    @FieldSource("COASTING")
    void itJumpsToWhereEachStepWouldTakeItInDoublePrecision(Update update) {
        State start = start(update);
        State late = train(update, STEPS);

        for (int i = SIZE; i < 2 * SIZE; i++) {
            double w = start.parameters().values()[i];
            double[] velocity = {velocity(start, i)};
            for (int step = 0; step < STEPS; step++) {
                w -= rate(step) * update.rule().move(velocity, update.weightDecay() * w, step);
            }
            // The momentum is a float, and its error grows with every step that it lasts.
            double tolerance = 1e-7 / (1 - ((Rule.Sgd) update.rule()).momentum());
            assertThat((double) late.parameters().values()[i]).isCloseTo(w, within(tolerance));
            if (!late.moments().isEmpty()) {
                assertThat(velocity(late, i)).isCloseTo(velocity[0], within(tolerance));
            }
        }
    }

    private static double velocity(State state, int index) {
        return state.moments().isEmpty() ? 0 : state.moments().get(Rule.Moment.VELOCITY)[index];
    }

    @ParameterizedTest
    @FieldSource("STEPPING")
    void itEndsAsIfItHadTakenEachStepAtOnce(Update update) {
        State late = train(update, STEPS);
        Embedding dense = embedding(update, start(update));
        Matrix noGradient = Matrix.of(Arena.heap(), 1, SIZE);
        var descent = new Descent(update);
        for (int step = 0; step < STEPS; step++) {
            descent.use(step, rate(step), 1);
            descent.apply(dense, 1, noGradient, 0);
        }
        State expected = saved(dense, update);

        assertThat(row(late.parameters().values()))
                .containsExactly(row(expected.parameters().values()));
        expected.moments()
                .forEach((name, values) ->
                        assertThat(row(late.moments().get(name))).containsExactly(row(values), within(Lanes.TINY)));
    }

    @ParameterizedTest
    @FieldSource({"COASTING", "STEPPING"})
    void whenItIsSavedAndRestoredChangesNoBit(Update update) {
        State whole = train(update, STEPS);
        State inParts = train(update, 37);

        assertThat(inParts.parameters().values()).isEqualTo(whole.parameters().values());
        whole.moments()
                .forEach((name, values) ->
                        assertThat(inParts.moments().get(name)).isEqualTo(values));
    }

    private static State train(Update update, int stepsPerLoad) {
        State state = start(update);
        var descent = new Descent(update);
        for (int first = 0; first < STEPS; first += stepsPerLoad) {
            Embedding embedding = embedding(update, state);
            for (int step = first; step < Math.min(STEPS, first + stepsPerLoad); step++) {
                descent.use(step, rate(step), 1);
                embedding.descend(descent);
            }
            state = saved(embedding, update);
        }
        return state;
    }

    private static double rate(int step) {
        return 0.01 * (STEPS - step) / STEPS;
    }

    private static State start(Update update) {
        State state = State.zeros(NETWORK, update.rule(), new float[0]);
        for (int i = SIZE; i < 2 * SIZE; i++) {
            state.parameters().values()[i] = 1 - i / 30.5f;
            for (float[] moment : state.moments().values()) {
                moment[i] = i / 100f;
            }
        }
        return state;
    }

    private static Embedding embedding(Update update, State state) {
        var workload = new Workload(NETWORK, update, 1, 1);
        var embedding = new Embedding(new Workspace(Arena.heap(), workload), workload);
        embedding.load(state);
        return embedding;
    }

    private static State saved(Embedding embedding, Update update) {
        return embedding.save(State.zeros(NETWORK, update.rule(), new float[0]));
    }

    private static float[] row(float[] values) {
        return Arrays.copyOfRange(values, SIZE, 2 * SIZE);
    }
}
