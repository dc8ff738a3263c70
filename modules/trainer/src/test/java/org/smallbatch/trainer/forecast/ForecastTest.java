package org.smallbatch.trainer.forecast;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.smallbatch.trainer.Samples;
import org.smallbatch.trainer.job.Job;
import org.smallbatch.trainer.sweep.Shard;
import org.smallbatch.trainer.sweep.Sweep;
import org.smallbatch.trainer.sweep.SweepListener;

class ForecastTest {
    @TempDir
    Path out;

    private List<Job> jobs(String overrides) {
        return new Sweep(
                        Samples.experiment("cnn", overrides),
                        Samples.options(out, 1, Shard.ALL),
                        Samples.NO_REPORT,
                        new SweepListener() {})
                .jobs();
    }

    /** Each whole budget takes 1,000 s. */
    private static void train(Forecast forecast, Job job, int seconds) {
        forecast.advanced(job, job.requirements().cost().total() * seconds / 1000, seconds);
    }

    @Test
    void usesEachKindsOwnRate() {
        List<Job> jobs = jobs("batch_size=1,5 repeats=2");
        Forecast forecast = new Forecast(jobs);
        assertThat(forecast.timeLeft(2)).isEmpty();

        forecast.advanced(jobs.get(0), jobs.get(0).requirements().cost().total() / 2, 50);
        forecast.advanced(jobs.get(1), jobs.get(1).requirements().cost().total() / 2, 10);
        assertThat(forecast.timeLeft(2)).contains(Duration.ofSeconds((150 + 30) / 2));
    }

    @Test
    void forgetsASlowStart() {
        Job job = jobs("").get(0);
        Forecast forecast = new Forecast(List.of(job));
        for (int second = 0; second < 120; second++) {
            forecast.advanced(job, second < 30 ? 0 : job.requirements().cost().total() / 1090, 1);
        }

        assertThat(forecast.timeLeft(1).orElseThrow().toSeconds()).isBetween(1000L, 1010L);
    }

    @Test
    void expectsARepeatToStopWhereItsCandidatesOthersDid() {
        List<Job> jobs = jobs("dropout=0,0.5 repeats=3");
        Forecast forecast = new Forecast(jobs);

        train(forecast, jobs.get(0), 100);
        forecast.ended(jobs.get(0), false);
        assertThat(forecast.timeLeft(1)).contains(Duration.ofSeconds(2 * 100 + 3 * 1000));

        train(forecast, jobs.get(2), 130);
        assertThat(forecast.timeLeft(1)).contains(Duration.ofSeconds(30 + 100 + 3 * 1000));

        train(forecast, jobs.get(2), 70);
        forecast.ended(jobs.get(2), false);
        assertThat(forecast.timeLeft(1)).contains(Duration.ofSeconds(150 + 3 * 1000));
    }

    @Test
    void countsOnlyTheCheckpointOfATrialThatWasSetBack() {
        Job job = jobs("").get(0);
        Forecast forecast = new Forecast(List.of(job));

        train(forecast, job, 300);
        forecast.setBack(job);
        forecast.advanced(job, job.requirements().cost().total() / 4, 0);

        assertThat(forecast.timeLeft(1)).contains(Duration.ofSeconds(750));
    }

    @Test
    void learnsNothingFromAFailureOrFromAnotherProcess() {
        List<Job> jobs = jobs("repeats=3");
        Forecast forecast = new Forecast(jobs);

        train(forecast, jobs.get(0), 100);
        forecast.ended(jobs.get(0), true);
        forecast.ended(jobs.get(1), false);

        assertThat(forecast.timeLeft(1)).contains(Duration.ofSeconds(1000));
    }
}
