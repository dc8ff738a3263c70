package org.smallbatch.trainer.forecast;

import static org.smallbatch.trainer.settings.KnownSettings.DIAGNOSTICS;
import static org.smallbatch.trainer.settings.KnownSettings.INIT_RANGE;
import static org.smallbatch.trainer.settings.KnownSettings.KEEP_CHECKPOINTS;
import static org.smallbatch.trainer.settings.KnownSettings.LEARNING_RATE;
import static org.smallbatch.trainer.settings.KnownSettings.LR_SCALING;
import static org.smallbatch.trainer.settings.KnownSettings.PATIENCE;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.smallbatch.base.Phrases;
import org.smallbatch.base.Units;
import org.smallbatch.model.engine.Device;
import org.smallbatch.trainer.job.Job;
import org.smallbatch.trainer.job.Lane;
import org.smallbatch.trainer.job.Requirements;
import org.smallbatch.trainer.job.Threads;
import org.smallbatch.trainer.plan.Cost;
import org.smallbatch.trainer.plan.DataCache;
import org.smallbatch.trainer.result.ToTarget;
import org.smallbatch.trainer.settings.RateScaling;
import org.smallbatch.trainer.settings.Settings;
import org.smallbatch.trainer.trial.Snapshot;
import org.smallbatch.trainer.trial.TrialSetup;

/** Estimates a sweep from a few timed steps of each kind of trial, with as many running at once as in the sweep. */
public final class Estimator {
    private static final int MAX_KINDS_TIMED = 16;
    private static final Duration FIRST_WARM_UP = Duration.ofSeconds(4);
    private static final Duration WARM_UP = Duration.ofMillis(500);
    private static final Duration TIMED = Duration.ofSeconds(1);
    private static final double HARMLESS_RATE = 1e-6;
    private static final long RECORD_BYTES = 12 << 10;
    private static final long EVALUATION_BYTES = 200;

    private record Sample(Requirements requirements, Pace pace) {}

    private final DataCache cache;
    private final long memoryBudget;

    public Estimator(DataCache cache, long memoryBudget) {
        this.cache = cache;
        this.memoryBudget = memoryBudget;
    }

    public Estimate estimate(List<Lane> lanes) {
        double seconds = 0;
        double busy = 0;
        int atOnce = 0;
        long memory = 0;
        long disk = 0;
        List<String> notes = new ArrayList<>();
        for (Lane lane : lanes) {
            long largest = lane.jobs().stream()
                    .mapToLong(job -> job.requirements().bytes())
                    .max()
                    .orElseThrow();
            int perDevice = lane.jobs().get(0).requirements().engine().parallelTrials();
            int places = lane.devices().size() * perDevice;
            int width = (int) Math.min(Math.min(places, lane.jobs().size()), memoryBudget / largest);
            int devices = Math.min(lane.devices().size(), width);
            if (perDevice > 1 && width < places) {
                notes.add(String.format(
                        Locale.ROOT,
                        "%s at a time leave %.0f%% of the card idle, since it takes %,d to fill it; a few trials end sooner with engine=simd",
                        Phrases.count(width, "trial"),
                        100 - 100.0 * width / places,
                        places));
            }
            Map<Requirements.Kind, Sample> samples = sample(lane, devices, width / devices);
            double[] durations = lane.jobs().stream()
                    .mapToDouble(job -> seconds(job.requirements(), samples))
                    .toArray();
            seconds = Math.max(seconds, makespan(durations, width));
            busy += Arrays.stream(durations).sum() * devices / width;
            atOnce += width;
            memory += width * largest;
            disk += disk(lane.jobs(), width);
        }
        List<Settings> asked = lanes.stream()
                .flatMap(lane -> lane.jobs().stream())
                .map(job -> job.trial().settings())
                .toList();
        if (asked.stream().anyMatch(settings -> settings.find(PATIENCE).isPresent() || ToTarget.isAskedBy(settings))) {
            notes.add(
                    "the time is for whole budgets; patience, stop_at_dev or stop_at_train_loss may end trials much sooner");
        }
        if (asked.stream().anyMatch(settings -> settings.get(DIAGNOSTICS))) {
            notes.add("the time leaves out the diagnostics");
        }
        return new Estimate(Units.seconds(seconds), Units.seconds(busy), atOnce, memory, disk, notes);
    }

    /** Times the kinds with the most work, and at least one of each family. */
    private Map<Requirements.Kind, Sample> sample(Lane lane, int devices, int copies) {
        Map<Requirements.Kind, List<Job>> kinds = lane.jobs().stream()
                .collect(Collectors.groupingBy(
                        job -> job.requirements().kind(), LinkedHashMap::new, Collectors.toList()));
        Map<Requirements.Kind, Sample> samples = new HashMap<>();
        Comparator<List<Job>> byWork = Comparator.comparingDouble(jobs -> jobs.stream()
                .mapToDouble(job -> job.requirements().cost().total())
                .sum());
        for (List<Job> jobs : kinds.values().stream().sorted(byWork.reversed()).toList()) {
            Job job = Collections.max(
                    jobs,
                    Comparator.comparingDouble(
                            each -> each.requirements().cost().total()));
            boolean first = nearest(job.requirements().kind(), samples).isEmpty();
            if (first || samples.size() < MAX_KINDS_TIMED) {
                samples.put(
                        job.requirements().kind(),
                        new Sample(
                                job.requirements(),
                                time(
                                        job,
                                        lane.devices().subList(0, devices),
                                        copies,
                                        first ? FIRST_WARM_UP : WARM_UP)));
            }
        }
        return samples;
    }

    private Pace time(Job job, List<Integer> cards, int copies, Duration warmUp) {
        // A trial that would diverge is timed as one that does not.
        Settings settings = job.trial()
                .settings()
                .without(INIT_RANGE)
                .with(LEARNING_RATE.is(HARMLESS_RATE), LR_SCALING.is(RateScaling.NONE));
        TrialSetup setup = TrialSetup.of(settings, job.trial().repeat(), cache);
        List<Pace> paces = new CopyOnWriteArrayList<>();
        Threads.runAll(
                cards.stream()
                        .<Runnable>map(card -> () -> {
                            try (Device device = job.requirements().engine().open(card)) {
                                paces.add(Pace.measure(setup, device, copies, warmUp, TIMED));
                            }
                        })
                        .toList(),
                () -> {});
        return paces.stream()
                .sorted(Comparator.comparingDouble(Pace::stepsPerSecond))
                .toList()
                .get(paces.size() / 2);
    }

    private static Optional<Sample> nearest(Requirements.Kind kind, Map<Requirements.Kind, Sample> samples) {
        return Optional.ofNullable(samples.get(kind))
                .or(() -> samples.entrySet().stream()
                        .filter(timed -> timed.getKey().family().equals(kind.family()))
                        .min(Comparator.comparingDouble(timed ->
                                Math.abs(Math.log((double) timed.getKey().batchSize() / kind.batchSize()))))
                        .map(Map.Entry::getValue));
    }

    private static double seconds(Requirements requirements, Map<Requirements.Kind, Sample> samples) {
        Sample sample = nearest(requirements.kind(), samples).orElseThrow();
        Cost cost = requirements.cost();
        Cost timed = sample.requirements().cost();
        Pace pace = sample.pace();
        double size = (double) requirements.parameters() / sample.requirements().parameters();
        return cost.steps() * cost.perStep() / timed.perStep() / pace.stepsPerSecond()
                + cost.scoredTokens() * cost.perScoredToken() / timed.perScoredToken() / pace.scoredTokensPerSecond()
                + size * pace.inFlight() * (pace.startSeconds() + cost.evaluations() * pace.readBackSeconds());
    }

    /** Each job in turn goes to the place that is free first. */
    private static double makespan(double[] durations, int places) {
        PriorityQueue<Double> free = new PriorityQueue<>(Collections.nCopies(places, 0.0));
        for (double duration : durations) {
            free.add(free.remove() + duration);
        }
        return Collections.max(free);
    }

    private static long disk(List<Job> jobs, int width) {
        long kept = 0;
        long largestCheckpoint = 0;
        for (Job job : jobs) {
            long weights = Float.BYTES * job.requirements().parameters();
            long checkpoint = Snapshot.bytes(job.requirements().workload());
            largestCheckpoint = Math.max(largestCheckpoint, checkpoint);
            kept += RECORD_BYTES
                    + (long) (EVALUATION_BYTES * job.requirements().cost().evaluations())
                    + (job.trial().keepsModel() ? weights : 0)
                    + (job.trial().settings().get(KEEP_CHECKPOINTS) ? checkpoint : 0);
        }
        // A checkpoint's successor is written beside it.
        return kept + (width + 1) * largestCheckpoint;
    }
}
