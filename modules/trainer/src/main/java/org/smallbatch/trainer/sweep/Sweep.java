package org.smallbatch.trainer.sweep;

import com.google.common.base.Suppliers;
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
import org.smallbatch.data.Task;
import org.smallbatch.trainer.experiment.Experiment;
import org.smallbatch.trainer.experiment.ExperimentWriter;
import org.smallbatch.trainer.folder.RunFolder;
import org.smallbatch.trainer.folder.RunResults;
import org.smallbatch.trainer.folder.Splits;
import org.smallbatch.trainer.plan.Materials;
import org.smallbatch.trainer.plan.Plan;
import org.smallbatch.trainer.plan.PlannedTrial;
import org.smallbatch.trainer.plan.Planner;
import org.smallbatch.trainer.plan.Titles;
import org.smallbatch.trainer.plan.TrialId;
import org.smallbatch.trainer.stored.VectorTable;

/** An experiment, planned and set against its run folder. Nothing is written until it is run. */
public final class Sweep {
    /**
     * How a run ended.
     *
     * @param faulty whether a trial failed or an output could not be written
     */
    public record Result(Standing standing, boolean faulty) {}

    private final long startNanos = System.nanoTime();
    private final Experiment experiment;
    private final SweepOptions options;
    private final SweepListener listener;
    private final Materials materials;
    private final Plan plan;
    private final Supplier<Map<TrialId, Splits>> splits;
    private final RunFolder folder;
    private final Agenda agenda;
    private volatile BooleanSupplier stopRequested = () -> false;
    private Runnable planReplaced = () -> {};

    /** Reads and checks the data. */
    public Sweep(Experiment given, SweepOptions options, SweepListener listener) {
        this.options = options;
        this.listener = listener;
        // The plan may be made twice, since it names the folder, which has a say in the rate.
        Set<String> said = ConcurrentHashMap.newKeySet();
        this.materials = new Materials(options.data(), line -> {
            if (said.add(line)) {
                listener.note(line);
            }
        });
        Plan asGiven = Planner.plan(given, materials, options.command());
        this.folder = new RunFolder(options.out().orElseGet(() -> Path.of("runs", defaultName(given, asGiven))));
        folder.checkUsable();
        this.experiment = FairRate.applied(given, asGiven, folder, listener::note);
        this.plan = experiment.equals(given) ? asGiven : Planner.plan(experiment, materials, options.command());
        this.splits = Suppliers.memoize(() -> Splits.of(plan, materials, folder.recordedSplits()));
        this.agenda = Agenda.of(plan, options.shard(), folder, materials);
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
    public Standing standing() {
        return agenda.standing();
    }

    /** Times a few steps of what is still to run. */
    public Estimate estimate() {
        LocalScheduler local = new LocalScheduler(options, listener::note);
        local.check(jobs());
        return new Estimator(materials, local.memoryBudget()).estimate(Lane.of(agenda.jobsAndLikely(), options));
    }

    /**
     * How to write the report before training, when the run has put its plan in place of another one that was reported.
     * Otherwise a kill would leave the old experiment's tables beside the new experiment.yaml.
     */
    public void onPlanReplaced(Runnable writeReport) {
        planReplaced = writeReport;
    }

    /** On this machine. */
    public Result run() {
        return run(new LocalScheduler(options, listener::note));
    }

    public Result run(Scheduler scheduler) {
        scheduler.check(jobs());
        boolean outdated = !jobs().isEmpty() && Files.exists(folder.resultsFile()) && folder.holdsOtherPlanThan(plan);
        folder.begin(plan, splits.get(), ExperimentWriter.yaml(experiment), experiment.published());
        keepVectors();
        if (outdated) {
            try {
                planReplaced.run();
            } catch (UncheckedIOException trainingMattersMore) {
                listener.note("warning: " + trainingMattersMore.getMessage());
            }
        }
        Ledger ledger = new Ledger(folder, materials, agenda, listener, this::isStopRequested);
        ledger.tell();
        try {
            scheduler.run(ledger);
        } finally {
            ledger.announce(Optional.empty());
        }
        Standing standing = ledger.standing();
        return new Result(standing, standing.failed() > 0 || ledger.anyOutputMissing());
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
                .filter(settings -> materials.corpus(settings).task() != Task.LANGUAGE_MODELLING)
                .flatMap(settings -> materials.vectors(settings).stream())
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
