package org.smallbatch.trainer.result;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.smallbatch.trainer.plan.TrialId;
import org.smallbatch.trainer.settings.KnownSettings;
import org.smallbatch.trainer.settings.Metric;
import org.smallbatch.trainer.settings.Settings;

class ImprovementTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "0|0 0 0 0|0.900 0.899 0.898 0.897|true",
                "99.8|80 84 85 85.7|0.3 0.2 0.21 0.22|false",
                "99.8|80 84 85 86|0.3 0.2 0.18 0.16|true",
                "90|80 84 85 86|0.3 0.2 0.21 0.22|true",
                "90|80 84 85 85.1|0.3 0.2 0.21 0.22|false"
            })
    void itIsJudgedByDevLossAndScoreAndByTheFitToTrain(double train, String scores, String losses, boolean improving) {
        List<Evaluation> curve = IntStream.range(0, 4)
                .mapToObj(i -> new Evaluation(
                        i + 1,
                        i + 1,
                        i + 1,
                        0,
                        0.1,
                        1,
                        Double.parseDouble(scores.split(" ", -1)[i]),
                        Double.parseDouble(losses.split(" ", -1)[i]),
                        1,
                        1))
                .toList();
        var done = new Outcome.Done(
                train, 0, 0, Optional.empty(), curve.get(3), new Outcome.Effort(4, 4, 0), Optional.empty());
        Settings settings = Settings.EMPTY.with(KnownSettings.METRIC.is(Metric.F1), KnownSettings.STEPS.is(4L));

        assertThat(Improvement.wasUnderWay(
                        new TrialRecord(
                                new TrialId("a", "s4"),
                                0,
                                done,
                                settings,
                                List.of(),
                                Provenance.here(""),
                                Optional.empty()),
                        curve))
                .isEqualTo(improving);
    }
}
