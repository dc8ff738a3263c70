package org.smallbatch.trainer.forecast;

import java.time.Duration;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.smallbatch.base.Units;
import org.smallbatch.trainer.job.Job;
import org.smallbatch.trainer.job.Requirements;
import org.smallbatch.trainer.settings.Settings;

/**
 * The time left, from the rate at which each kind of trial has got through its operations, and from how much of their
 * budget a candidate's earlier repeats used. Not thread-safe.
 */
public final class Forecast {
    /** The first seconds of work run before the kernels are compiled, and say nothing of the rest. */
    private static final double COLD_SECONDS = 6;
    /** A kind's own rate counts once it has run this long. */
    private static final double SETTLED_SECONDS = 2;

    /** A rate rests on about this latest share of its kind's time, since the compiler and the machine's load change it. */
    private static final double MEMORY = 0.25;

    private static final class Tally {
        double age;
        double notBegun;
        double done;
        double seconds;
    }

    /** The repeats of one candidate, which tend to stop at the same point. */
    private static final class Repeats {
        final Tally kind;
        final double budget;
        double expected;
        int notBegun;
        int trainedToEnd;

        Repeats(Tally kind, double budget) {
            this.kind = kind;
            this.budget = budget;
            this.expected = budget;
        }

        void addNotBegun(int count) {
            notBegun += count;
            kind.notBegun += count * expected;
        }

        void learn(double used) {
            double change = (used - expected) / ++trainedToEnd;
            expected += change;
            kind.notBegun += notBegun * change;
        }

        /** One that outlasts the others is taken to go as far beyond them again. */
        double leftAfter(double used) {
            return Math.max(0, Math.min(budget - used, Math.abs(expected - used)));
        }
    }

    private final Map<Requirements.Kind, Tally> kinds = new HashMap<>();
    private final Map<Settings, Repeats> candidates = new HashMap<>();
    private final IdentityHashMap<Job, Double> usedInFlight = new IdentityHashMap<>();

    private double secondsSeen;

    public Forecast(List<Job> jobs) {
        jobs.forEach(this::add);
    }

    public void add(Job job) {
        repeats(job).addNotBegun(1);
    }

    /** Takes back a job that has not begun. */
    public void remove(Job job) {
        repeats(job).addNotBegun(-1);
    }

    /** A round did these operations, or a checkpoint saved them if it took no time. */
    public void advanced(Job job, double operations, double seconds) {
        if (!usedInFlight.containsKey(job)) {
            repeats(job).addNotBegun(-1);
        }
        usedInFlight.merge(job, operations, Double::sum);
        secondsSeen += seconds;
        if (seconds > 0 && secondsSeen > COLD_SECONDS) {
            Tally kind = repeats(job).kind;
            kind.age += seconds;
            double kept = Math.exp(-seconds / (MEMORY * kind.age));
            kind.done = kept * kind.done + operations;
            kind.seconds = kept * kind.seconds + seconds;
        }
    }

    public void setBack(Job job) {
        if (usedInFlight.remove(job) != null) {
            repeats(job).addNotBegun(1);
        }
    }

    /** A failure, or a trial that another process ran, says nothing of where the other repeats will stop. */
    public void ended(Job job, boolean failed) {
        Double used = usedInFlight.remove(job);
        if (used == null) {
            repeats(job).addNotBegun(-1);
        } else if (!failed) {
            repeats(job).learn(used);
        }
    }

    /** With so many trials at a time, and no sooner than the longest one in flight. */
    public Optional<Duration> timeLeft(int inFlight) {
        double done = kinds.values().stream().mapToDouble(kind -> kind.done).sum();
        double seconds =
                kinds.values().stream().mapToDouble(kind -> kind.seconds).sum();
        if (secondsSeen < COLD_SECONDS + SETTLED_SECONDS || done == 0 || inFlight == 0) {
            return Optional.empty();
        }
        ToDoubleFunction<Tally> slowness =
                kind -> kind.age < SETTLED_SECONDS || kind.done == 0 ? seconds / done : kind.seconds / kind.done;
        double notBegun = kinds.values().stream()
                .mapToDouble(kind -> kind.notBegun * slowness.applyAsDouble(kind))
                .sum();
        var begun = usedInFlight.entrySet().stream()
                .mapToDouble(used -> {
                    Repeats repeats = repeats(used.getKey());
                    return repeats.leftAfter(used.getValue()) * slowness.applyAsDouble(repeats.kind);
                })
                .summaryStatistics();
        return Optional.of(Units.seconds(Math.max(begun.getMax(), (notBegun + begun.getSum()) / inFlight)));
    }

    private Repeats repeats(Job job) {
        return candidates.computeIfAbsent(
                job.trial().settings(),
                settings -> new Repeats(
                        kinds.computeIfAbsent(job.requirements().kind(), kind -> new Tally()),
                        job.requirements().cost().total()));
    }
}
