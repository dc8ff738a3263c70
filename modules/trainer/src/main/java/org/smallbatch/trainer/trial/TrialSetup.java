package org.smallbatch.trainer.trial;

import static org.smallbatch.trainer.settings.KnownSettings.BPTT;
import static org.smallbatch.trainer.settings.KnownSettings.DROPOUT;
import static org.smallbatch.trainer.settings.KnownSettings.INIT_RANGE;
import static org.smallbatch.trainer.settings.KnownSettings.LEARNING_RATE;
import static org.smallbatch.trainer.settings.KnownSettings.LR_SCALING;
import static org.smallbatch.trainer.settings.KnownSettings.SAMPLING;
import static org.smallbatch.trainer.settings.KnownSettings.SEED;

import java.util.Optional;
import java.util.OptionalDouble;
import org.smallbatch.base.Draws;
import org.smallbatch.base.Randomness;
import org.smallbatch.base.Randomness.Purpose;
import org.smallbatch.data.batch.Sampler;
import org.smallbatch.data.split.Dataset;
import org.smallbatch.data.vectors.WordVectors;
import org.smallbatch.model.Dropout;
import org.smallbatch.model.Initialisation;
import org.smallbatch.model.Parameters;
import org.smallbatch.model.engine.Workload;
import org.smallbatch.trainer.plan.Cost;
import org.smallbatch.trainer.plan.DataCache;
import org.smallbatch.trainer.plan.DataShape;
import org.smallbatch.trainer.plan.EvaluationSteps;
import org.smallbatch.trainer.settings.KnownSettings;
import org.smallbatch.trainer.settings.Schedule;
import org.smallbatch.trainer.settings.Settings;

/**
 * All that a trial is made from: resolved settings, and one repeat's data.
 *
 * @param drawn its initial weights, if they have been drawn already
 */
public record TrialSetup(
        Settings settings, int repeat, Dataset data, Optional<WordVectors> vectors, Optional<Parameters> drawn) {
    public TrialSetup(Settings settings, int repeat, Dataset data, Optional<WordVectors> vectors) {
        this(settings, repeat, data, vectors, Optional.empty());
    }

    public static TrialSetup of(Settings settings, int repeat, DataCache cache) {
        return new TrialSetup(settings, repeat, cache.dataset(settings, repeat), cache.vectors(settings));
    }

    public Workload workload() {
        return DataShape.of(data).workload(settings);
    }

    public Cost cost() {
        return Cost.of(DataShape.of(data), settings);
    }

    /** For many copies of one trial, which then share their initial weights. */
    public TrialSetup withWeightsDrawn() {
        return new TrialSetup(settings, repeat, data, vectors, Optional.of(initialWeights()));
    }

    public Parameters initialWeights() {
        return drawn.orElseGet(this::drawWeights);
    }

    private Parameters drawWeights() {
        Draws draws = draws(Purpose.INITIALISATION);
        OptionalDouble range = settings.find(INIT_RANGE).stream()
                .mapToDouble(given -> given.bound(draws.uniform(-2)))
                .findAny();
        return new Initialisation(draws, range).of(workload().network(), data.vocabulary(), vectors);
    }

    Sampler sampler() {
        Workload workload = workload();
        int batchSize = workload.batchSize();
        if (workload.network().carriesState()) {
            return Sampler.streams(data.train(), batchSize, settings.get(BPTT));
        }
        if (settings.has(BPTT)) {
            return switch (settings.get(SAMPLING)) {
                case RANDOM ->
                    Sampler.randomWindows(data.train(), batchSize, workload.longestRow(), draws(Purpose.BATCHES));
                case SHUFFLE ->
                    Sampler.shuffledWindows(data.train(), batchSize, workload.longestRow(), draws(Purpose.BATCHES));
            };
        }
        Sampler plain = switch (settings.get(SAMPLING)) {
            case RANDOM -> Sampler.random(data.train(), batchSize, draws(Purpose.BATCHES));
            case SHUFFLE -> Sampler.shuffle(data.train(), batchSize, draws(Purpose.BATCHES));
        };
        return data.standIns()
                .map(standIns -> standIns.sampler(plain, batchSize, draws(Purpose.STAND_INS)))
                .orElse(plain);
    }

    public Schedule schedule() {
        return Schedule.of(settings, new EvaluationSteps(settings, sampler()).lastStep());
    }

    Dropout dropout() {
        return new Dropout(settings.get(DROPOUT), draws(Purpose.DROPOUT).key());
    }

    double learningRate() {
        return settings.get(LR_SCALING)
                .scale(
                        settings.get(LEARNING_RATE),
                        settings.get(KnownSettings.BATCH_SIZE)
                                .within(data.train().sentences()));
    }

    Draws draws(Purpose purpose) {
        return new Randomness(settings.get(SEED), repeat).of(purpose);
    }
}
