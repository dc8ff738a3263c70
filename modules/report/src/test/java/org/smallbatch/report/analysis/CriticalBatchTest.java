package org.smallbatch.report.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CriticalBatchTest {
    private static final double[] SIZES = {1, 4, 16, 64, 256};

    private static double[][] curves(double critical, int repeats, DoubleSupplier noise) {
        return IntStream.range(0, repeats)
                .mapToObj(repeat -> Arrays.stream(SIZES)
                        .map(size -> 500 * (1 + critical / size) * Math.exp(noise.getAsDouble()))
                        .toArray())
                .toArray(double[][]::new);
    }

    @ParameterizedTest
    @ValueSource(doubles = {1.5, 20, 200})
    void anExactCurveGivesItsOwnSizeBack(double critical) {
        CriticalBatch fit = CriticalBatch.fit(SIZES, curves(critical, 1, () -> 0));

        assertThat(fit.size()).isCloseTo(critical, withinPercentage(0.2));
        assertThat(fit.minSteps()).isCloseTo(500, withinPercentage(0.2));
        assertThat(fit.minExamples()).isCloseTo(500 * critical, withinPercentage(0.2));
    }

    @Test
    void itsIntervalHoldsTheTruthNineteenTimesInTwenty() {
        var noise = new Random(3);
        long held = IntStream.range(0, 300)
                .mapToObj(draw -> CriticalBatch.fit(SIZES, curves(20, 3, () -> 0.2 * noise.nextGaussian())))
                .filter(fit -> fit.low() <= 20 && 20 <= fit.high())
                .count();

        assertThat(held).isBetween(277L, 293L);
    }

    @Test
    void beyondTheSizesTriedThereIsABoundAndNoNumber() {
        assertThat(CriticalBatch.fit(SIZES, curves(5000, 2, () -> 0)).text()).isEqualTo("above 256");
        assertThat(CriticalBatch.fit(SIZES, curves(0.1, 2, () -> 0)).text()).isEqualTo("below 1");
    }
}
