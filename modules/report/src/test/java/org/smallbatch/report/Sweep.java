package org.smallbatch.report;

import static org.smallbatch.trainer.settings.KnownSettings.STEPS;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.csv.DuplicateHeaderMode;
import org.jspecify.annotations.Nullable;
import org.smallbatch.data.DataFolder;
import org.smallbatch.trainer.experiment.Experiment;
import org.smallbatch.trainer.experiment.ExperimentFile;
import org.smallbatch.trainer.experiment.Overrides;
import org.smallbatch.trainer.plan.DataCache;
import org.smallbatch.trainer.plan.Plan;
import org.smallbatch.trainer.plan.PlannedTrial;
import org.smallbatch.trainer.plan.Planner;
import org.smallbatch.trainer.plan.TrialId;
import org.smallbatch.trainer.result.Evaluation;
import org.smallbatch.trainer.result.Outcome;
import org.smallbatch.trainer.result.Provenance;
import org.smallbatch.trainer.result.RunResults;
import org.smallbatch.trainer.result.Splits;
import org.smallbatch.trainer.result.TrialRecord;
import org.smallbatch.trainer.settings.KnownSettings;

/** A real plan, with outcomes that a test makes up. */
record Sweep(Plan plan, Optional<Path> published) {
    static final Outcome DIVERGED = new Outcome.Diverged("the loss is not finite", new Outcome.Effort(7, 0.1, 0.01));

    private static final DataCache DATA_CACHE = new DataCache(new DataFolder(Path.of("no-data")), note -> {});
    private static final int EVALUATIONS = 4;
    private static final int STEPS = 400;

    /** Of the demo data, unless the settings name a file. */
    static Sweep of(String... settings) {
        boolean ownData = List.of(settings).stream().anyMatch(setting -> setting.startsWith("train_file="));
        Experiment base = Overrides.apply(Experiment.EMPTY, ownData ? List.of() : List.of("dataset=demo"));
        return of(Overrides.apply(base, List.of(settings)), "smallbatch run " + String.join(" ", settings));
    }

    static Sweep ofYaml(Path folder, String yaml) throws IOException {
        return of(
                ExperimentFile.read(Files.writeString(folder.resolve("sweep.yaml"), yaml)),
                "smallbatch run sweep.yaml");
    }

    private static Sweep of(Experiment experiment, String command) {
        return new Sweep(Planner.plan(experiment, DATA_CACHE, command), experiment.published());
    }

    /** A trial whose outcome is null has not ended. Each curve rises to its trial's dev score. */
    RunResults ended(Function<PlannedTrial, @Nullable Outcome> outcomes) {
        Map<TrialId, TrialRecord> records = new HashMap<>();
        var provenance = new Provenance("0.1.0", "17", "Linux amd64", "a test");
        for (PlannedTrial trial : plan.trials()) {
            Outcome outcome = outcomes.apply(trial);
            if (outcome != null) {
                records.put(
                        trial.id(),
                        new TrialRecord(
                                trial.id(),
                                trial.repeat(),
                                outcome,
                                trial.settings(),
                                plan.checksums(),
                                provenance,
                                Optional.empty()));
            }
        }
        return new RunResults(
                plan,
                Splits.of(plan, DATA_CACHE, Map.of()),
                records,
                id -> curve(records.get(id).outcome()),
                Map.of(),
                published);
    }

    Report report(Function<PlannedTrial, @Nullable Outcome> outcomes) {
        return Report.of(ended(outcomes));
    }

    private static List<Evaluation> curve(Outcome outcome) {
        if (!(outcome instanceof Outcome.Done done)) {
            return List.of();
        }
        return IntStream.rangeClosed(1, EVALUATIONS)
                .mapToObj(i -> at(i * done.effort().steps() / EVALUATIONS, done.dev() - EVALUATIONS + i))
                .toList();
    }

    private static Evaluation at(long step, double dev) {
        return new Evaluation(step, 10 * step, step / 100.0, step / 1000.0, 0.1, 0.5, dev, 0.6, 12, 3);
    }

    static Outcome.Done done(double test) {
        return done(99, test + 1, test, STEPS / 2, STEPS);
    }

    static Outcome.Done done(double train, double dev, double test, long bestStep, long steps) {
        return new Outcome.Done(
                train,
                test,
                test - 0.5,
                Optional.empty(),
                at(bestStep, dev),
                new Outcome.Effort(steps, 4, 0.4),
                Optional.empty());
    }

    static String setting(PlannedTrial trial, String name) {
        return trial.settings().text(KnownSettings.named(name)).orElseThrow();
    }

    static int batch(PlannedTrial trial) {
        return Integer.parseInt(setting(trial, "batch_size"));
    }

    static List<CSVRecord> rows(String csv) throws IOException {
        return CSVFormat.RFC4180
                .builder()
                .setHeader()
                .setAllowMissingColumnNames(false)
                .setDuplicateHeaderMode(DuplicateHeaderMode.DISALLOW)
                .get()
                .parse(new StringReader(csv))
                .getRecords();
    }
}
