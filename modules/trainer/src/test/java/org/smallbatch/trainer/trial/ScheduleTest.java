package org.smallbatch.trainer.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.smallbatch.trainer.settings.KnownSettings;
import org.smallbatch.trainer.settings.Schedule;
import org.smallbatch.trainer.settings.ScheduleShape;
import org.smallbatch.trainer.settings.Settings;

class ScheduleTest {
    /** Worked from the formula in docs/experiments.md, for a budget of 10 steps. */
    @ParameterizedTest
    @CsvSource({
        "CONSTANT, 0, 7, 1",
        "CONSTANT, 0.2, 0, 0.5",
        "CONSTANT, 0.2, 9, 1",
        "LINEAR, 0, 0, 1",
        "LINEAR, 0.2, 2, 1",
        "LINEAR, 0.2, 6, 0.55",
        "LINEAR, 0.25, 1, 1",
        "COSINE, 0.2, 6, 0.55",
        "COSINE, 0.2, 4, 0.868198"
    })
    void theRateRisesAndThenFallsToItsFinalFraction(ScheduleShape shape, double warmup, long step, double factor) {
        Settings settings = Settings.EMPTY.with(
                KnownSettings.LR_SCHEDULE.is(shape),
                KnownSettings.WARMUP.is(warmup),
                KnownSettings.FINAL_LR_FRACTION.is(0.1));

        assertThat(Schedule.of(settings, 10).factor(step)).isCloseTo(factor, within(1e-6));
    }
}
