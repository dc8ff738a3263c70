package org.smallbatch.trainer.trial;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.smallbatch.model.engine.Device;
import org.smallbatch.model.engine.Outputs;
import org.smallbatch.model.engine.Progress;
import org.smallbatch.model.engine.Query;
import org.smallbatch.model.engine.Work;

/** Advances the trials on one device together, in rounds short enough for a stop or a checkpoint to come between. */
public final class Cohort {
    private static final double ROUND_SECONDS = 0.25;
    private static final double MAX_GROWTH = 4;

    /** Hears how many operations a round did for a trial. */
    @FunctionalInterface
    public interface Meter {
        void count(Trial trial, double operations);
    }

    private final Device device;
    /** Every trial gets the same number of operations a round, so that on a card they end it together. */
    private double quota;

    public Cohort(Device device) {
        this.device = device;
    }

    /** Trains one trial to its end, with the device to itself. */
    public static Ending runAlone(TrialSetup setup, Device device, Optional<Snapshot> from) {
        try (Trial trial = new Trial(setup, device, from)) {
            Cohort cohort = new Cohort(device);
            while (trial.ending().isEmpty()) {
                cohort.advance(List.of(trial), (counted, operations) -> {});
            }
            return trial.ending().get();
        }
    }

    /** Whether a trial waits for room that a newcomer must not take. */
    public static boolean awaitsRoom(List<Trial> trials) {
        return trials.stream().anyMatch(trial -> trial.awaitedRoom().isPresent());
    }

    /** For a device that was empty, whose next trial may be far slower than its last. */
    public void forgetPace() {
        quota = 0;
    }

    public void advance(List<Trial> trials, Meter meter) {
        train(trials, meter);
        // On a card the others stand still meanwhile, but no piece then waits for a whole round of steps.
        long start = System.nanoTime();
        boolean scoring = true;
        while (scoring && secondsSince(start) < ROUND_SECONDS) {
            scoring = score(trials, meter);
        }
        boolean idle = trials.stream().allMatch(trial -> trial.awaitedRoom().isPresent());
        for (Trial trial : trials) {
            if (trial.awaitedRoom()
                    .filter(room -> idle || device.hasRoomFor(room))
                    .isPresent()) {
                trial.diagnose();
            }
        }
    }

    private void train(List<Trial> trials, Meter meter) {
        Map<Trial, Work> work = new LinkedHashMap<>();
        trials.forEach(trial -> trial.work(quota).ifPresent(steps -> work.put(trial, steps)));
        if (work.isEmpty()) {
            return;
        }
        long start = System.nanoTime();
        Iterator<Progress> progress = device.train(List.copyOf(work.values())).iterator();
        double seconds = secondsSince(start);
        double most = 0;
        for (Map.Entry<Trial, Work> done : work.entrySet()) {
            double operations = done.getValue().steps() * done.getKey().cost().perStep();
            most = Math.max(most, operations);
            meter.count(done.getKey(), operations);
            Progress made = progress.next();
            done.getKey().trained(made, seconds + made.lentSeconds());
        }
        quota = most * Math.min(MAX_GROWTH, ROUND_SECONDS / seconds);
    }

    /** False if no trial had anything to score. */
    private boolean score(List<Trial> trials, Meter meter) {
        Map<Trial, Query> queries = new LinkedHashMap<>();
        trials.forEach(trial -> trial.query().ifPresent(piece -> queries.put(trial, piece)));
        if (queries.isEmpty()) {
            return false;
        }
        Iterator<Outputs> outputs =
                device.evaluate(List.copyOf(queries.values())).iterator();
        queries.forEach((trial, query) -> {
            meter.count(trial, query.examples().tokens().length * trial.cost().perScoredToken());
            trial.scored(outputs.next());
        });
        Together.forEach(trials.stream().filter(Trial::awaitsReadBack).toList(), Trial::readBack);
        return true;
    }

    static double secondsSince(long startNanos) {
        return (System.nanoTime() - startNanos) / 1e9;
    }
}
