package org.smallbatch.trainer.sweep;

import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.smallbatch.base.Phrases;
import org.smallbatch.model.engine.Device;
import org.smallbatch.model.engine.Engine;
import org.smallbatch.model.engine.EngineUnavailableException;
import org.smallbatch.trainer.job.Job;
import org.smallbatch.trainer.trial.Cohort;
import org.smallbatch.trainer.trial.Ending;
import org.smallbatch.trainer.trial.Together;
import org.smallbatch.trainer.trial.Trial;
import org.smallbatch.trainer.trial.TrialSetup;

/** One thread's loop: keeps one core or card full of trials, checkpoints them and stores their results. */
final class Worker implements Runnable {
    private static final Duration IDLE_WAIT = Duration.ofMillis(100);
    /** Checkpoints take at most a twentieth of the time. */
    private static final int WORK_PER_WRITE = 20;

    /** A watchdog's reset takes a card away for a few seconds. */
    private static final List<Duration> REOPENING_WAITS =
            List.of(Duration.ZERO, Duration.ofSeconds(1), Duration.ofSeconds(4));

    private final Ledger ledger;
    private final Backlog backlog;
    private final Cores cores;
    private final int card;
    private final Duration checkpointEvery;

    /** A core takes the trials of any engine that has no cards, one at a time. */
    private final Map<Engine, Station> stations = new HashMap<>();

    private final Map<Trial, Flight> flights = new LinkedHashMap<>();

    private record Station(Engine engine, Device device, Cohort cohort, String hardware) {}

    private static final class Flight {
        final Claim claim;
        final Station station;
        final long firstStep;
        long checkpointDueNanos;

        Flight(Claim claim, Station station, long firstStep, long checkpointDueNanos) {
            this.claim = claim;
            this.station = station;
            this.firstStep = firstStep;
            this.checkpointDueNanos = checkpointDueNanos;
        }
    }

    Worker(Ledger ledger, Backlog backlog, Cores cores, int card, Duration checkpointEvery) {
        this.cores = cores;
        this.ledger = ledger;
        this.backlog = backlog;
        this.card = card;
        this.checkpointEvery = checkpointEvery;
        backlog.addWorker();
    }

    @Override
    public void run() {
        try {
            while (!ledger.isStopping() && !backlog.isSettled()) {
                try {
                    turn();
                } catch (EngineUnavailableException fault) {
                    if (!recover(fault) && backlog.tryToRemoveWorker()) {
                        ledger.note("warning: card " + card + " has not come back; the others take its trials");
                        return;
                    }
                }
            }
            checkpointAll();
        } finally {
            cores.leave(this);
            flights.values().forEach(flight -> flight.claim.close());
            stations.values().forEach(station -> station.device().close());
        }
    }

    private void turn() {
        boolean refused = !refill();
        if (!flights.isEmpty()) {
            round();
            return;
        }
        cores.leave(this);
        if (!refused && !backlog.isSettled()) {
            Uninterruptibles.sleepUninterruptibly(IDLE_WAIT);
        }
    }

    /** False if the device refused a trial. It gets no other until a round shows that it still works. */
    private boolean refill() {
        while (!Cohort.awaitsRoom(List.copyOf(flights.keySet()))) {
            Optional<Claim> claim = backlog.take(this::hasRoomFor);
            if (claim.isEmpty()) {
                break;
            }
            if (!launch(claim.get())) {
                return false;
            }
        }
        return true;
    }

    /** An empty device takes anything, so that a trial that can never fit fails with the engine's reason. */
    private boolean hasRoomFor(Job job) {
        return flights.isEmpty()
                || station().device().hasRoomFor(job.requirements().workload());
    }

    private Station station() {
        return flights.values().iterator().next().station;
    }

    /** False if the device refused it. */
    private boolean launch(Claim claim) {
        Engine engine = claim.job().requirements().engine();
        try {
            load(claim, stations.computeIfAbsent(engine, this::open));
        } catch (EngineUnavailableException fault) {
            if (flights.isEmpty()) {
                close(engine);
            }
            retryOrFail(claim, 0, fault, "");
            return false;
        } catch (RuntimeException | OutOfMemoryError | LinkageError fault) {
            finish(claim, Ending.failed(fault), "");
        }
        return true;
    }

    private void load(Claim claim, Station station) {
        TrialSetup setup = claim.setup();
        if (!flights.isEmpty() && !station.device().hasRoomFor(setup.workload())) {
            // This fold is a few words larger than the one that was asked about.
            claim.close();
            backlog.putBack(claim.job(), setup.workload());
            return;
        }
        if (flights.isEmpty()) {
            station.cohort().forgetPace();
        }
        Trial trial = new Trial(
                setup, station.device(), claim.resumePoint(setup.workload().network()));
        flights.put(
                trial,
                new Flight(claim, station, trial.history().step(), System.nanoTime() + checkpointEvery.toNanos()));
    }

    private void close(Engine engine) {
        Optional.ofNullable(stations.remove(engine))
                .ifPresent(station -> station.device().close());
    }

    private Station open(Engine engine) {
        Device device = engine.open(card);
        Engine.Hardware hardware = engine.hardware();
        String where = hardware.cards().isEmpty() ? "" : hardware.cards().get(card) + ", ";
        return new Station(engine, device, new Cohort(device), where + hardware.description());
    }

    private void round() {
        List<Trial> trials = List.copyOf(flights.keySet());
        Station station = station();
        Map<Trial, Double> operations = new HashMap<>();
        station.device().useCores(cores.shareOf(this));
        long start = System.nanoTime();
        try {
            station.cohort().advance(trials, (trial, done) -> operations.merge(trial, done, Double::sum));
        } catch (EngineUnavailableException recoverable) {
            throw recoverable;
        } catch (RuntimeException | OutOfMemoryError | LinkageError fault) {
            // The device's state is unknown, so all on it go back to their checkpoints in the next run.
            close(station.engine());
            trials.forEach(trial -> land(trial, trial.ending().orElseGet(() -> Ending.failed(fault))));
            return;
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        trials.forEach(
                trial -> ledger.advanced(flight(trial).claim.job(), operations.getOrDefault(trial, 0.0), seconds));
        trials.forEach(trial -> flight(trial).claim.show(trial.history()));
        List<Trial> ended =
                trials.stream().filter(trial -> trial.ending().isPresent()).toList();
        Together.forEach(ended, trial -> store(trial, trial.ending().orElseThrow()));
        ended.forEach(flights::remove);
        checkpoint(flights.keySet().stream()
                .filter(trial -> System.nanoTime() - flight(trial).checkpointDueNanos >= 0)
                .toList());
    }

    /**
     * After a kernel's fault or a watchdog's reset, nothing on the device can be trusted but what was checkpointed.
     * False if the device stays away.
     */
    private boolean recover(EngineUnavailableException fault) {
        Station station = station();
        close(station.engine());
        int retried = 0;
        // Last first, since each goes to the front of the backlog.
        for (Trial trial : Lists.reverse(List.copyOf(flights.keySet()))) {
            if (trial.ending().isPresent()) {
                land(trial, trial.ending().get());
            } else {
                Flight flight = flight(trial);
                retried += retryOrFail(flight.claim, flight.firstStep, fault, station.hardware()) ? 1 : 0;
                flights.remove(trial);
            }
        }
        if (retried > 0) {
            ledger.note("warning: " + fault.getMessage() + "; opening the device again, and taking "
                    + Phrases.count(retried, "trial") + " back to the last checkpoint");
        }
        return reopen(station.engine());
    }

    /** True if it will be tried again. */
    private boolean retryOrFail(Claim claim, long firstStep, EngineUnavailableException fault, String hardware) {
        boolean retried = backlog.retry(claim, firstStep);
        if (!retried) {
            finish(claim, Ending.failed(fault), hardware);
        }
        return retried;
    }

    private boolean reopen(Engine engine) {
        for (Duration wait : REOPENING_WAITS) {
            if (ledger.isStopping() || backlog.isSettled()) {
                return true;
            }
            Uninterruptibles.sleepUninterruptibly(wait);
            try {
                stations.put(engine, open(engine));
                return true;
            } catch (EngineUnavailableException stillAway) {
                // If the last card stays away, each trial that is left fails with this reason.
            }
        }
        return false;
    }

    private void checkpointAll() {
        try {
            checkpoint(List.copyOf(flights.keySet()));
        } catch (EngineUnavailableException fault) {
            ledger.note("warning: " + fault.getMessage() + "; the next run goes on from earlier checkpoints");
        }
    }

    private void checkpoint(List<Trial> trials) {
        long start = System.nanoTime();
        Together.forEach(trials, this::writeCheckpoint);
        long end = System.nanoTime();
        for (Trial trial : trials) {
            // On a card, every trial waits for each one's write.
            long forAll = (end - start) / trials.size() * flights.size();
            flight(trial).checkpointDueNanos = end + Math.max(checkpointEvery.toNanos(), forAll * WORK_PER_WRITE);
        }
    }

    private void writeCheckpoint(Trial trial) {
        Claim claim = flight(trial).claim;
        try {
            claim.checkpoint(trial.snapshot());
        } catch (OutOfMemoryError noRoom) {
            ledger.note("warning: no memory for a checkpoint of "
                    + claim.job().trial().description());
        }
    }

    private void land(Trial trial, Ending ending) {
        store(trial, ending);
        flights.remove(trial);
    }

    private void store(Trial trial, Ending ending) {
        finish(flight(trial).claim, ending, flight(trial).station.hardware());
    }

    private void finish(Claim claim, Ending ending, String hardware) {
        claim.finish(ending, hardware);
        backlog.release(claim.job());
    }

    private Flight flight(Trial trial) {
        return Objects.requireNonNull(flights.get(trial));
    }
}
