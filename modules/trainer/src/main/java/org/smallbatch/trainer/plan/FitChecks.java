package org.smallbatch.trainer.plan;

import static org.smallbatch.trainer.settings.KnownSettings.BPTT;
import static org.smallbatch.trainer.settings.KnownSettings.ENGINE;
import static org.smallbatch.trainer.settings.KnownSettings.MAX_LENGTH;
import static org.smallbatch.trainer.settings.KnownSettings.NETWORK_FILE;

import java.util.Optional;
import org.smallbatch.base.Phrases;
import org.smallbatch.data.Limits;
import org.smallbatch.data.vectors.WordVectors;
import org.smallbatch.model.Network;
import org.smallbatch.model.engine.Engines;
import org.smallbatch.model.engine.Workload;
import org.smallbatch.trainer.settings.KeepModels;
import org.smallbatch.trainer.settings.KnownSettings;
import org.smallbatch.trainer.settings.Settings;
import org.smallbatch.trainer.settings.UnsuitableSetting;

/** Refuses, before any training, a network that does not fit its data or its engine. */
final class FitChecks {

    private FitChecks() {}

    static void require(Settings settings, DataShape shape, Optional<WordVectors> vectors) {
        Workload workload = shape.workload(settings);
        double evaluations = Cost.evaluations(shape, settings);
        if (evaluations > Limits.EVALUATIONS) {
            throw new UnsuitableSetting(
                    KnownSettings.EVAL_EVERY,
                    "a trial would be evaluated " + Phrases.count((long) evaluations, "time") + ", and the limit is "
                            + Phrases.number(Limits.EVALUATIONS) + "; raise eval_every");
        }
        if (settings.get(KnownSettings.KEEP_MODELS) != KeepModels.NONE
                && shape.vocabularyBytes() > Limits.MODEL_WORD_BYTES) {
            throw new UnsuitableSetting(
                    KnownSettings.KEEP_MODELS,
                    "the " + Phrases.count(shape.vocabulary(), "word") + " of the vocabulary would take "
                            + Phrases.count(shape.vocabularyBytes(), "byte") + " of a model file, and the limit is "
                            + Phrases.number(Limits.MODEL_WORD_BYTES) + "; raise min_count, or set keep_models=none");
        }
        Network network = workload.network();
        // It refuses more weights than one array holds.
        network.layout();
        if (workload.longestRow() > network.longestRow()) {
            String limit = Phrases.number(network.longestRow());
            throw settings.has(BPTT)
                    ? new UnsuitableSetting(
                            BPTT,
                            "bptt is " + Phrases.number(settings.get(BPTT)) + ", and a Transformer's limit is " + limit)
                    : new UnsuitableSetting(
                            MAX_LENGTH,
                            "the longest text has " + Phrases.count(workload.longestRow(), "token")
                                    + ", and a Transformer's limit is " + limit + "; cut texts with max_length="
                                    + network.longestRow() + " or less");
        }
        vectors.map(WordVectors::size)
                .filter(size -> size != network.embeddingSize())
                .ifPresent(size -> {
                    throw new UnsuitableSetting(
                            NETWORK_FILE,
                            "the embeddings have " + size + " numbers a word, but the network_file's embedding has "
                                    + network.embeddingSize() + "; change either");
                });
        String engine = settings.get(ENGINE);
        Engines.installed().stream()
                .filter(installed -> installed.name().equals(engine))
                .flatMap(installed -> installed.lacks(workload).stream())
                .findAny()
                .ifPresent(kind -> {
                    throw new UnsuitableSetting(ENGINE, "engine " + engine + " has no " + kind + "; leave engine out");
                });
    }
}
