package org.smallbatch.trainer.trial;

import static org.smallbatch.trainer.settings.KnownSettings.EVAL_EVERY;
import static org.smallbatch.trainer.settings.KnownSettings.STEPS;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.smallbatch.data.Examples;
import org.smallbatch.model.Parameters;
import org.smallbatch.model.engine.Device;
import org.smallbatch.model.engine.Outputs;
import org.smallbatch.model.engine.Query;
import org.smallbatch.model.engine.Workload;
import org.smallbatch.trainer.settings.Settings;

/** Copies of a trial on one device, with no end and no evaluations, to be timed on the path that a sweep takes. */
public final class TimedTrials implements AutoCloseable {
    private static final long ENDLESS = 1_000_000_000_000L;

    /** Per second, by all the copies together. */
    public record Rate(double steps, double examples) {}

    private final Device device;
    private final Cohort cohort;
    private final Examples dev;
    private final Workload workload;
    private final List<Trial> trials = new ArrayList<>();

    /** Loads as many of {@code copies} as fit. */
    public TimedTrials(TrialSetup given, Device device, int copies) {
        this.device = device;
        this.cohort = new Cohort(device);
        this.dev = given.data().dev();
        Settings endless = given.settings().without(EVAL_EVERY).with(STEPS.is(ENDLESS));
        Optional<Parameters> weights = Optional.of(given.initialWeights());
        this.workload = given.workload();
        while (trials.isEmpty() || (trials.size() < copies && device.hasRoomFor(workload))) {
            // Each draws its own batches, or a card would never have to wait for a trial with longer sentences.
            int repeat = given.repeat() + trials.size();
            var setup = new TrialSetup(endless, repeat, given.data(), given.vectors(), weights);
            trials.add(new Trial(setup, device, Optional.empty()));
        }
    }

    public int copies() {
        return trials.size();
    }

    public Rate train(Duration atLeast) {
        Trial first = trials.get(0);
        long steps = first.history().step();
        long examples = first.examples();
        double seconds = repeat(atLeast, () -> {
            cohort.advance(trials, (trial, operations) -> {});
            first.ending().ifPresent(ending -> {
                throw new IllegalStateException("the timed trial ended: " + ending.outcome());
            });
        });
        return new Rate(
                copies() * (first.history().step() - steps) / seconds,
                copies() * (first.examples() - examples) / seconds);
    }

    /** The tokens that one copy scores in a second. */
    public double score(Duration atLeast) {
        Query piece = new Scoring(dev, workload).nextPiece(trials.get(0).slot());
        List<Outputs> answers = new ArrayList<>();
        double seconds = repeat(atLeast, () -> answers.addAll(device.evaluate(List.of(piece))));
        return (double) answers.size() * piece.examples().tokens().length / seconds;
    }

    /** The seconds to read one copy's weights back and measure them, as each evaluation does. */
    public double readBack() {
        Trial first = trials.get(0);
        return repeat(
                Duration.ZERO, () -> first.evaluation(first.snapshot().state().parameters(), 0));
    }

    /** At least once. Returns the seconds that it took. */
    private static double repeat(Duration atLeast, Runnable action) {
        long start = System.nanoTime();
        do {
            action.run();
        } while (System.nanoTime() - start < atLeast.toNanos());
        return Cohort.secondsSince(start);
    }

    @Override
    public void close() {
        trials.forEach(Trial::close);
    }
}
