package org.smallbatch.trainer.trial;

import static org.smallbatch.trainer.settings.KnownSettings.DIAGNOSTICS;
import static org.smallbatch.trainer.settings.KnownSettings.METRIC;
import static org.smallbatch.trainer.settings.KnownSettings.STEPS;

import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.smallbatch.data.Examples;
import org.smallbatch.data.batch.Sampler;
import org.smallbatch.model.Parameters;
import org.smallbatch.model.engine.Device;
import org.smallbatch.model.engine.Outputs;
import org.smallbatch.model.engine.Progress;
import org.smallbatch.model.engine.Query;
import org.smallbatch.model.engine.Slot;
import org.smallbatch.model.engine.State;
import org.smallbatch.model.engine.Work;
import org.smallbatch.model.engine.Workload;
import org.smallbatch.trainer.plan.Cost;
import org.smallbatch.trainer.plan.EvaluationSteps;
import org.smallbatch.trainer.result.Evaluation;
import org.smallbatch.trainer.result.Outcome;
import org.smallbatch.trainer.settings.Schedule;
import org.smallbatch.trainer.settings.Settings;

/**
 * One network's training, as a state machine that a {@link Cohort} advances. It alternates steps and dev until it stops.
 * Then it scores the last weights on test, and the selected ones on test and train.
 */
public final class Trial implements AutoCloseable {
    /** A mean loss this many times that of guessing has blown up, though it may still be finite. */
    private static final double BLOWN_UP = 50;

    private enum Stage {
        STEPS,
        DEV,
        READ_BACK,
        TEST_LAST,
        TEST,
        TRAIN,
        DIAGNOSTICS,
        ENDED
    }

    private final TrialSetup setup;
    private final Settings settings;
    private final Device device;
    private final Workload workload;
    private final Sampler sampler;
    private final EvaluationSteps evaluations;
    private final Schedule schedule;
    private final Cost cost;
    private final Parameters initial;

    private Stage stage = Stage.STEPS;
    private @Nullable Slot slot;
    private Scoring scoring;
    private History history;
    private Parameters selected;
    /** From before the last evaluation, which a larger budget may not make. */
    private Optional<Snapshot> last = Optional.empty();

    private Optional<Ending> ending = Optional.empty();
    private double testLast;
    private double test;
    private Optional<Double> testWithoutOverlap = Optional.empty();

    /** Takes a slot on the device, which must have room. */
    public Trial(TrialSetup setup, Device device, Optional<Snapshot> from) {
        this.setup = setup;
        this.settings = setup.settings();
        this.device = device;
        this.workload = setup.workload();
        this.sampler = setup.sampler();
        this.evaluations = new EvaluationSteps(settings, sampler);
        this.schedule = Schedule.of(settings, evaluations.lastStep());
        this.cost = setup.cost();
        this.initial = setup.initialWeights();
        Snapshot start =
                from.orElseGet(() -> new Snapshot(History.start(setup.learningRate()), State.atRest(initial), initial));
        this.history = start.history();
        this.selected = start.selected();
        this.scoring = new Scoring(setup.data().dev(), workload);
        this.slot = device.load(workload, start.state());
        evaluateIfDue();
    }

    public Optional<Ending> ending() {
        return ending;
    }

    public Snapshot snapshot() {
        return last.orElseGet(() -> new Snapshot(history, slot().save(), selected));
    }

    public History history() {
        return history;
    }

    /** In the steps so far: sentences, or tokens for a language model. */
    public long examples() {
        return sampler.examplesIn(history.step());
    }

    Cost cost() {
        return cost;
    }

    /** The steps to take next, if it is time for steps: at least one, and no more operations than the quota. */
    Optional<Work> work(double quota) {
        if (stage != Stage.STEPS) {
            return Optional.empty();
        }
        long untilEvaluation = evaluations.nextEvaluation(history.step(), history.lastEvaluated()) - history.step();
        int steps = (int) Math.max(1, Math.min((double) untilEvaluation, quota / cost.perStep()));
        double rate = history.learningRate();
        return Optional.of(new Work(
                slot(), sampler, step -> rate * schedule.factor(step), setup.dropout(), history.step(), steps));
    }

    void trained(Progress progress, double seconds) {
        double[] losses = progress.losses();
        int finite = 0;
        while (finite < losses.length && Double.isFinite(losses[finite])) {
            finite++;
        }
        history = history.after(losses, finite, seconds);
        if (finite < losses.length) {
            diverge("the loss of step " + (history.step() + 1) + " is not finite");
        } else {
            evaluateIfDue();
        }
    }

    private void evaluateIfDue() {
        if (history.step() >= evaluations.nextEvaluation(history.step(), history.lastEvaluated())) {
            begin(Stage.DEV, setup.data().dev());
        }
    }

    /** The examples to score next, if it is time for scores. */
    Optional<Query> query() {
        return switch (stage) {
            case DEV, TEST_LAST, TEST, TRAIN -> Optional.of(scoring.nextPiece(slot()));
            case STEPS, READ_BACK, DIAGNOSTICS, ENDED -> Optional.empty();
        };
    }

    void scored(Outputs outputs) {
        scoring.add(outputs);
        if (!scoring.isComplete()) {
            return;
        }
        double score = score();
        if (!Double.isFinite(score) || !Double.isFinite(scoring.meanLoss())) {
            diverge("the outputs after step " + history.step() + " are not finite");
            return;
        }
        switch (stage) {
            case DEV -> scoredDev();
            case TEST_LAST -> testedLast(score);
            case TEST -> tested(score);
            default -> scoredTrain();
        }
    }

    private double score() {
        return scoring.score(settings.get(METRIC), setup.data().labels());
    }

    private void scoredDev() {
        double guessing = Math.log(Math.max(2, workload.network().outputs()));
        if (scoring.meanLoss() > BLOWN_UP * guessing) {
            diverge(String.format(
                    Locale.ROOT,
                    "the dev loss after step %d is %.3g, where guessing gives %.3g",
                    history.step(),
                    scoring.meanLoss(),
                    guessing));
        } else {
            stage = Stage.READ_BACK;
        }
    }

    boolean awaitsReadBack() {
        return stage == Stage.READ_BACK;
    }

    /** Ends an evaluation. It only saves its slot, so a card's trials may all do it at once. */
    void readBack() {
        Snapshot before = snapshot();
        Parameters weights = before.state().parameters();
        history = history.after(evaluation(weights, score()), settings);
        if (latestIsSelected()) {
            selected = weights;
        }
        if (history.step() >= evaluations.lastStep() || history.stopsEarly(settings)) {
            last = Optional.of(before);
            begin(Stage.TEST_LAST, setup.data().test());
        } else {
            stage = Stage.STEPS;
        }
    }

    Evaluation evaluation(Parameters weights, double dev) {
        return new Evaluation(
                history.step(),
                examples(),
                epochs(),
                history.seconds(),
                history.learningRate() * schedule.factor(history.step() - 1),
                history.meanLoss(),
                dev,
                scoring.meanLoss(),
                weights.norm(),
                weights.distanceTo(initial));
    }

    private boolean latestIsSelected() {
        return history.selected(settings).step() == history.step();
    }

    private void testedLast(double score) {
        testLast = score;
        if (latestIsSelected()) {
            tested(score);
        } else {
            close();
            slot = device.load(workload, State.atRest(selected));
            begin(Stage.TEST, setup.data().test());
        }
    }

    private void tested(double score) {
        test = score;
        testWithoutOverlap = scoring.scoreWithout(
                setup.data().testSeenInTrain(),
                settings.get(METRIC),
                setup.data().labels());
        begin(Stage.TRAIN, Scoring.sampleOf(setup.data().train()));
    }

    private void scoredTrain() {
        close();
        if (settings.get(DIAGNOSTICS)) {
            stage = Stage.DIAGNOSTICS;
        } else {
            finish(Optional.empty());
        }
    }

    /** The room that it waits for, if only the diagnostics are left. */
    Optional<Workload> awaitedRoom() {
        return stage == Stage.DIAGNOSTICS ? Optional.of(NoiseAndSharpness.workload(workload)) : Optional.empty();
    }

    /** What the diagnostics load, in place of what was trained. */
    public static Workload diagnosticsWorkload(Workload trained) {
        return NoiseAndSharpness.workload(trained);
    }

    void diagnose() {
        finish(Optional.of(new NoiseAndSharpness(setup, device).measure(selected)));
    }

    private void finish(Optional<Outcome.Diagnostics> diagnostics) {
        end(
                new Outcome.Done(
                        score(), test, testLast, testWithoutOverlap, history.selected(settings), effort(), diagnostics),
                Optional.of(selected));
    }

    private void diverge(String cause) {
        end(new Outcome.Diverged(cause, effort()), Optional.empty());
    }

    private void end(Outcome outcome, Optional<Parameters> model) {
        close();
        stage = Stage.ENDED;
        ending = Optional.of(new Ending(outcome, history.curve(), model, last));
    }

    private void begin(Stage next, Examples examples) {
        stage = next;
        scoring = new Scoring(examples, workload);
    }

    private Outcome.Effort effort() {
        return new Outcome.Effort(history.step(), epochs(), history.seconds());
    }

    private double epochs() {
        return (double) examples() / sampler.examplesPerEpoch();
    }

    Slot slot() {
        return Objects.requireNonNull(slot, "the trial has given up its slot");
    }

    /** Gives up its slot. */
    @Override
    public void close() {
        Slot held = slot;
        slot = null;
        if (held != null) {
            held.close();
        }
    }
}
