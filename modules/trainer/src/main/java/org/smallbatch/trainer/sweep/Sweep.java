package org.smallbatch.trainer.sweep;

import com.google.common.base.Suppliers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.smallbatch.base.InputException;
import org.smallbatch.base.OutputFolder;
import org.smallbatch.data.Task;
import org.smallbatch.trainer.advice.Baselines;
import org.smallbatch.trainer.experiment.Experiment;
import org.smallbatch.trainer.experiment.ExperimentWriter;
import org.smallbatch.trainer.forecast.Estimate;
import org.smallbatch.trainer.forecast.Estimator;
import org.smallbatch.trainer.job.Job;
import org.smallbatch.trainer.job.Lane;
import org.smallbatch.trainer.plan.DataCache;
import org.smallbatch.trainer.plan.Plan;
import org.smallbatch.trainer.plan.PlannedTrial;
import org.smallbatch.trainer.plan.Planner;
import org.smallbatch.trainer.plan.Titles;
import org.smallbatch.trainer.plan.TrialId;
import org.smallbatch.trainer.result.RunResults;
import org.smallbatch.trainer.result.Splits;
import org.smallbatch.trainer.settings.KnownSettings;
import org.smallbatch.trainer.storage.BaselineFile;
import org.smallbatch.trainer.storage.EarlierExperiments;
import org.smallbatch.trainer.storage.RunFolder;
import org.smallbatch.trainer.storage.Tenancy;
import org.smallbatch.trainer.storage.VectorTable;

/** An experiment, planned and set against its run folder. Nothing is written until it is run. */
public final class Sweep {
    /**
     * How a run ended.
     *
     * @param faulty whether a trial failed or an output could not be written
     */
    public record Result(TrialCounts counts, boolean faulty) {}

    private final long startNanos = System.nanoTime();
    private final Experiment experiment;
    private final SweepOptions options;
    private final SweepListener listener;
    private final DataCache cache;
    private final Plan plan;
    private final Supplier<Map<TrialId, Splits>> splits;
    private final RunFolder folder;
    private final Agenda agenda;
    private volatile BooleanSupplier stopRequested = () -> false;
    private final Reporter reporter;
    private @Nullable Tenancy tenancy;

    /** Reads and checks the data. */
    public Sweep(Experiment given, SweepOptions options, Reporter reporter, SweepListener listener) {
        this.reporter = reporter;
        this.options = options;
        this.listener = listener;
        // The plan may be made twice, since it names the folder, which has a say in the rate.
        Set<String> said = ConcurrentHashMap.newKeySet();
        this.cache = new DataCache(options.data(), line -> {
            if (said.add(line)) {
                listener.note(line);
            }
        });
        Plan asGiven = Planner.plan(given, cache, options.command());
        this.folder = new RunFolder(options.out().orElseGet(() -> Path.of("runs", defaultName(given, asGiven))));
        folder.checkUsable(reporter::writes);
        refuseToReplaceInput(asGiven);
        this.experiment = FairRate.applied(given, asGiven, folder, listener::note);
        this.plan = experiment.equals(given) ? asGiven : Planner.plan(experiment, cache, options.command());
        this.splits = Suppliers.memoize(() -> Splits.of(plan, cache, folder.recordedSplits()));
        this.agenda = Agenda.of(plan, options.shard(), folder, cache);
    }

    private static String defaultName(Experiment experiment, Plan plan) {
        return experiment
                .name()
                .orElseGet(() -> Titles.dataNames(plan.cells()).stream()
                        .limit(4)
                        .map(name -> name.replaceFirst("(?<=.)(\\.[^.]*)(?i:\\.gz)?$", ""))
                        .collect(Collectors.joining("-")));
    }

    public Plan plan() {
        return plan;
    }

    public RunFolder folder() {
        return folder;
    }

    /** What has ended so far of this plan, whichever the folder now holds. */
    public RunResults results() {
        return folder.results(plan, splits.get());
    }

    /** This shard's, as far as they are known: a rate search adds to them. */
    public List<PlannedTrial> trials() {
        return agenda.trials();
    }

    /** The trials that are still to run. */
    public List<Job> jobs() {
        return agenda.jobs();
    }

    /** As the folder stood when the sweep was planned. */
    public TrialCounts counts() {
        return agenda.counts();
    }

    /** Times a few steps of what is still to run. */
    public Estimate estimate() {
        LocalScheduler local = new LocalScheduler(options, listener::note);
        local.check(jobs());
        return new Estimator(cache, local.memoryBudget())
                .estimate(Lane.of(agenda.jobsAndLikely(), options.workers(), options.devices()));
    }

    /** Of what has ended so far. It throws if the folder has been moved or taken over since the run began. */
    public synchronized void writeReport() {
        Optional.ofNullable(tenancy).ifPresent(Tenancy::require);
        reporter.write(results(), files());
    }

    private OutputFolder files() {
        return folder.files(reporter::writes, listener::note);
    }

    /** On this machine. */
    public Result run() {
        return run(new LocalScheduler(options, listener::note));
    }

    public Result run(Scheduler scheduler) {
        scheduler.check(jobs());
        Tenancy begun = begin();
        Ledger ledger = new Ledger(folder, cache, agenda, begun, listener, this::isStopRequested);
        ledger.tell();
        try (var unused = new Periodic(options.reportEvery(), this::writeReport)) {
            scheduler.run(ledger);
        } finally {
            ledger.end();
        }
        begun.require();
        TrialCounts counts = ledger.counts();
        return new Result(counts, counts.failed() > 0 || ledger.anyOutputMissing());
    }

    private synchronized Tenancy begin() {
        boolean outdated = !jobs().isEmpty() && Files.exists(folder.resultsFile()) && folder.holdsOtherPlanThan(plan);
        var earlier = new EarlierExperiments(folder);
        if (earlier.wouldDropResults(plan)) {
            // A run that was killed left its report behind its trials.
            reportIfPossible(() -> reporter.write(folder.results(), files()));
            listener.note(earlier.keep(files().present(reporter::writes)));
        }
        folder.begin(files(), plan, splits.get(), ExperimentWriter.yaml(experiment), experiment.published());
        Tenancy begun = new Tenancy(folder, plan);
        tenancy = begun;
        keepVectors();
        reportIfPossible(() -> new BaselineFile(folder)
                .complete(
                        plan,
                        (settings, repeat) ->
                                Baselines.of(cache.dataset(settings, repeat), settings.get(KnownSettings.METRIC))));
        if (outdated) {
            // Otherwise a kill would leave the old experiment's tables beside the new experiment.yaml.
            reportIfPossible(this::writeReport);
        }
        return begun;
    }

    private void reportIfPossible(Runnable writing) {
        try {
            writing.run();
        } catch (UncheckedIOException | InputException trainingMattersMore) {
            listener.note("warning: " + trainingMattersMore.getMessage());
        }
    }

    /** An earlier run's table may be this one's data. */
    private void refuseToReplaceInput(Plan given) {
        Set<Path> outputs = new OutputFolder(folder.path(), note -> {})
                .present(reporter::writes).stream()
                        .map(name -> real(folder.path().resolve(name)))
                        .collect(Collectors.toSet());
        given.cells().stream()
                .flatMap(cell -> cell.candidates().stream())
                .flatMap(candidate -> candidate.settings().choices().stream())
                .flatMap(choice -> choice.file().stream())
                .distinct()
                .filter(file -> outputs.contains(real(file)))
                .findFirst()
                .ifPresent(file -> {
                    throw new InputException(
                            file
                                    + " is read by this run, and would be replaced by its report; copy it, or give --out another folder");
                });
    }

    private static Path real(Path file) {
        try {
            return file.toRealPath();
        } catch (IOException absent) {
            return file;
        }
    }

    /** Makes a run checkpoint its trials and return. Any thread may call it. */
    public void stopWhen(BooleanSupplier requested) {
        stopRequested = requested;
    }

    /** Before training, since the vector file may be gone by the time that a model is stored. */
    private void keepVectors() {
        trials().stream()
                .filter(PlannedTrial::keepsModel)
                .map(PlannedTrial::settings)
                .filter(settings -> cache.corpus(settings).task() != Task.LANGUAGE_MODELLING)
                .flatMap(settings -> cache.vectors(settings).stream())
                .distinct()
                .forEach(vectors -> VectorTable.keep(vectors, folder));
    }

    private boolean isStopRequested() {
        return stopRequested.getAsBoolean()
                || options.maxTime()
                        .filter(limit ->
                                Duration.ofNanos(System.nanoTime() - startNanos).compareTo(limit) >= 0)
                        .isPresent();
    }
}
