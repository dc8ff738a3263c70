package org.smallbatch.trainer.result;

import static org.smallbatch.trainer.settings.KnownSettings.METRIC;

import com.google.common.collect.MapMaker;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.smallbatch.base.Phrases;
import org.smallbatch.data.Examples;
import org.smallbatch.data.Task;
import org.smallbatch.data.Vocabulary;
import org.smallbatch.data.split.Dataset;
import org.smallbatch.data.split.Fingerprint;
import org.smallbatch.trainer.plan.DataCache;
import org.smallbatch.trainer.plan.Plan;
import org.smallbatch.trainer.plan.PlannedTrial;
import org.smallbatch.trainer.plan.TrialId;
import org.smallbatch.trainer.storage.DerivedSplits;

/**
 * What a trial is scored on. It is stored with the plan, so that a table's layout does not depend on which trials have
 * ended, and so that a run with the data at hand records it for the trials of an earlier release too.
 *
 * @param sizes empty where the fingerprints are only {@link DerivedSplits derived}
 */
public record Splits(Fingerprint dev, Fingerprint test, Optional<Sizes> sizes) {

    /** The overlap is how many of test's sentences also occur in train. */
    public record Sizes(Size train, Size dev, Size test, int overlap) {}

    /** An unknown token is one that is not in the vocabulary. */
    public record Size(int sentences, int tokens, int unknown) {
        static Size of(Examples examples, Vocabulary vocabulary) {
            int[] tokens = examples.task() == Task.LANGUAGE_MODELLING ? examples.labels() : examples.tokens();
            return new Size(examples.sentences(), tokens.length, (int)
                    Arrays.stream(tokens).filter(vocabulary::isUnknown).count());
        }
    }

    /**
     * Of each trial. This prepares the data of every repeat, so what is already recorded is kept: one id means one
     * dataset. A change to how fingerprints are made must therefore store them under another name.
     */
    public static Map<TrialId, Splits> of(Plan plan, DataCache cache, Map<TrialId, Splits> recorded) {
        Map<Dataset, Splits> measured = new MapMaker().weakKeys().makeMap();
        Map<TrialId, Splits> splits = new LinkedHashMap<>();
        for (PlannedTrial trial : plan.trials()) {
            Splits known = recorded.get(trial.id());
            if (known != null) {
                splits.put(trial.id(), known);
                continue;
            }
            Splits ofData = measured.computeIfAbsent(
                    cache.dataset(trial.settings(), trial.repeat()), data -> measure(trial, data, cache));
            splits.put(trial.id(), ofData.by(Phrases.name(trial.settings().get(METRIC))));
        }
        return splits;
    }

    private static Splits measure(PlannedTrial trial, Dataset data, DataCache cache) {
        Fingerprint.HeldOut heldOut = Fingerprint.of(
                cache.corpus(trial.settings()), DataCache.preparation(trial.settings(), trial.repeat()), data);
        Vocabulary known = data.vocabulary();
        var sizes = new Sizes(
                Size.of(data.train(), known),
                Size.of(data.dev(), known),
                Size.of(data.test(), known),
                data.testSeenInTrain().cardinality());
        return new Splits(heldOut.dev(), heldOut.test(), Optional.of(sizes));
    }

    public Splits by(String metric) {
        return new Splits(dev.by(metric), test.by(metric), sizes);
    }

    /** Whether both dev and test scores can be compared with the other's. */
    public boolean scoresLike(Splits other) {
        return dev.equals(other.dev) && test.equals(other.test);
    }
}
