package org.smallbatch.trainer;

import com.google.common.base.Splitter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.smallbatch.base.OutputFolder;
import org.smallbatch.data.DataFolder;
import org.smallbatch.trainer.experiment.Experiment;
import org.smallbatch.trainer.experiment.ExperimentFile;
import org.smallbatch.trainer.experiment.Overrides;
import org.smallbatch.trainer.plan.DataCache;
import org.smallbatch.trainer.plan.Plan;
import org.smallbatch.trainer.plan.Planner;
import org.smallbatch.trainer.result.Outcome;
import org.smallbatch.trainer.result.RunResults;
import org.smallbatch.trainer.sweep.Reporter;
import org.smallbatch.trainer.sweep.Shard;
import org.smallbatch.trainer.sweep.SweepOptions;
import org.smallbatch.trainer.trial.TrialSetup;

/** Tiny experiments on generated files, named after their models. */
public final class Samples {
    public static final Path FOLDER = Path.of("src/test/resources/samples");
    private static final DataFolder NO_BENCHMARKS = new DataFolder(Path.of("target/no-benchmarks"));

    public static final Reporter NO_REPORT = new Reporter() {
        @Override
        public boolean writes(String name) {
            return false;
        }

        @Override
        public void write(RunResults results, OutputFolder files) {}
    };

    private Samples() {}

    /** The overrides are separated by spaces. */
    public static Experiment experiment(String model, String overrides) {
        return Overrides.apply(
                ExperimentFile.read(FOLDER.resolve(model + ".yaml")),
                Splitter.on(' ').omitEmptyStrings().splitToList(overrides));
    }

    public static DataCache cache() {
        return new DataCache(NO_BENCHMARKS, note -> {});
    }

    public static Plan plan(Experiment experiment) {
        return Planner.plan(experiment, cache(), "");
    }

    public static TrialSetup setup(String model, String overrides) {
        return TrialSetup.of(plan(experiment(model, overrides)).trials().get(0).settings(), 0, cache());
    }

    public static SweepOptions options(Path out, int workers, Shard shard) {
        return new SweepOptions(
                Optional.of(out),
                NO_BENCHMARKS,
                Optional.of(workers),
                List.of(),
                shard,
                Optional.empty(),
                Duration.ofMinutes(1),
                "");
    }

    /** With a checkpoint after every round. */
    public static SweepOptions onCards(Path out, List<Integer> cards) {
        return new SweepOptions(
                Optional.of(out),
                NO_BENCHMARKS,
                Optional.empty(),
                cards,
                Shard.ALL,
                Optional.empty(),
                Duration.ZERO,
                "");
    }

    /** All of an outcome but its timings. */
    public static String scores(Outcome outcome) {
        return outcome.toString().replaceAll("[sS]econds=[^,\\]]*", "");
    }
}
