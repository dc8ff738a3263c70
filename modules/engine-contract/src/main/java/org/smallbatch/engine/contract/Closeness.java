package org.smallbatch.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.smallbatch.model.Parameters;
import org.smallbatch.model.Rule.Moment;
import org.smallbatch.model.Tensor;
import org.smallbatch.model.engine.State;

/** Comparisons that name the worst element. */
final class Closeness {
    /** Some hundred roundings of a float near 1: room for any order of summing, and none for a wrong term. */
    static final double TOLERANCE = 1e-5;

    private Closeness() {}

    static void assertClose(String what, double actual, double expected) {
        assertClose(what, actual, expected, TOLERANCE);
    }

    private static void assertClose(String what, double actual, double expected, double tolerance) {
        assertThat(actual).as(what).isCloseTo(expected, within(tolerance * Math.max(1, Math.abs(expected))));
    }

    static void assertClose(String what, float[] actual, float[] expected) {
        assertClose(what, actual, widened(expected));
    }

    static void assertClose(String what, float[] actual, double[] expected) {
        assertClose(what, actual, expected, TOLERANCE);
    }

    private static void assertClose(String what, float[] actual, double[] expected, double tolerance) {
        assertThat(actual.length).as("length of " + what).isEqualTo(expected.length);
        IntStream.range(0, actual.length)
                .boxed()
                .max(Comparator.comparingDouble(
                        i -> Math.abs(actual[i] - expected[i]) / Math.max(1, Math.abs(expected[i]))))
                .ifPresent(worst -> assertClose(what + "[" + worst + "]", actual[worst], expected[worst], tolerance));
    }

    static void assertClose(String what, Parameters actual, double[] expected) {
        assertClose(what, actual, expected, TOLERANCE);
    }

    static void assertClose(String what, Parameters actual, double[] expected, double tolerance) {
        for (Tensor tensor : actual.network().layout().tensors()) {
            assertClose(
                    what + " of " + tensor.name(),
                    actual.tensor(tensor.name()),
                    Arrays.copyOfRange(expected, tensor.offset(), tensor.end()),
                    tolerance);
        }
    }

    static void assertIdentical(State actual, State expected) {
        assertIdentical(
                "parameters",
                actual.parameters().values(),
                expected.parameters().values());
        assertThat(actual.moments().keySet()).isEqualTo(expected.moments().keySet());
        expected.moments().forEach((name, values) -> assertIdentical(name.name(), moment(actual, name), values));
        assertIdentical("carried state", actual.carried(), expected.carried());
    }

    private static void assertIdentical(String what, float[] actual, float[] expected) {
        int length = Math.max(actual.length, expected.length);
        assertThat(Arrays.mismatch(orZeros(actual, length), orZeros(expected, length)))
                .as("first index at which the " + what + " differ")
                .isEqualTo(-1);
    }

    /** In a {@link State}, an empty array stands for zeros. */
    static float[] moment(State state, Moment name) {
        return state.moments().getOrDefault(name, new float[state.parameters().values().length]);
    }

    private static float[] orZeros(float[] values, int length) {
        return values.length == 0 ? new float[length] : values;
    }

    static double[] widened(float[] values) {
        return IntStream.range(0, values.length).mapToDouble(i -> values[i]).toArray();
    }
}
