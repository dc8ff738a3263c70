package org.smallbatch.trainer.settings;

import static org.smallbatch.trainer.settings.KnownSettings.BETA1;
import static org.smallbatch.trainer.settings.KnownSettings.BETA2;
import static org.smallbatch.trainer.settings.KnownSettings.BETA2_HALF_LIFE;
import static org.smallbatch.trainer.settings.KnownSettings.CLIP_NORM;
import static org.smallbatch.trainer.settings.KnownSettings.EMBEDDING_SIZE;
import static org.smallbatch.trainer.settings.KnownSettings.EPSILON;
import static org.smallbatch.trainer.settings.KnownSettings.FILTERS;
import static org.smallbatch.trainer.settings.KnownSettings.FILTER_WIDTHS;
import static org.smallbatch.trainer.settings.KnownSettings.FREEZE_EMBEDDINGS;
import static org.smallbatch.trainer.settings.KnownSettings.HEADS;
import static org.smallbatch.trainer.settings.KnownSettings.HIDDEN_SIZE;
import static org.smallbatch.trainer.settings.KnownSettings.LAYERS;
import static org.smallbatch.trainer.settings.KnownSettings.MODEL;
import static org.smallbatch.trainer.settings.KnownSettings.MOMENTUM;
import static org.smallbatch.trainer.settings.KnownSettings.NETWORK;
import static org.smallbatch.trainer.settings.KnownSettings.NETWORK_FILE;
import static org.smallbatch.trainer.settings.KnownSettings.OPTIMIZER;
import static org.smallbatch.trainer.settings.KnownSettings.RHO;
import static org.smallbatch.trainer.settings.KnownSettings.TASK;
import static org.smallbatch.trainer.settings.KnownSettings.TIE_WEIGHTS;
import static org.smallbatch.trainer.settings.KnownSettings.WEIGHT_DECAY;

import org.smallbatch.base.InputException;
import org.smallbatch.data.Task;
import org.smallbatch.model.Network;
import org.smallbatch.model.Networks;
import org.smallbatch.model.Rule;
import org.smallbatch.model.Update;
import org.smallbatch.model.engine.Engines;

/** The network and the update that resolved settings describe. */
public final class Workloads {
    private Workloads() {}

    public static Network network(Settings settings, int vocabulary, int labels) {
        Task task = settings.get(TASK);
        int size = settings.find(EMBEDDING_SIZE).orElse(0);
        int hidden = settings.find(HIDDEN_SIZE).orElse(0);
        Network network = switch (settings.get(MODEL)) {
            case CNN -> Networks.cnn(vocabulary, size, settings.get(FILTER_WIDTHS), settings.get(FILTERS), labels);
            case LSTM -> Networks.lstm(vocabulary, size, hidden, settings.get(LAYERS));
            case BILSTM ->
                task == Task.TAGGING
                        ? Networks.bilstmTagger(vocabulary, size, hidden, labels)
                        : Networks.bilstmClassifier(vocabulary, size, hidden, labels);
            case TRANSFORMER ->
                Networks.transformer(
                        task,
                        vocabulary,
                        size,
                        hidden,
                        settings.get(LAYERS),
                        settings.get(HEADS),
                        task == Task.LANGUAGE_MODELLING ? vocabulary : labels);
            case OWN -> own(settings, vocabulary, labels);
        };
        return settings.find(TIE_WEIGHTS).orElse(false) ? network.tied() : network;
    }

    private static Network own(Settings settings, int vocabulary, int labels) {
        try {
            return Engines.named("dl4j").readNetwork(settings.get(NETWORK), settings.get(TASK), vocabulary, labels);
        } catch (InputException unfit) {
            throw new InputException(settings.get(NETWORK_FILE) + ": " + unfit.getMessage(), unfit);
        }
    }

    /** For steps of so many examples: sentences, or tokens for a language model. */
    public static Update update(Settings settings, long examples) {
        Optimizer optimizer = settings.get(OPTIMIZER);
        Rule rule = switch (optimizer) {
            case SGD, NESTEROV -> new Rule.Sgd(settings.get(MOMENTUM), optimizer == Optimizer.NESTEROV);
            case ADAM, ADAMW ->
                new Rule.Adam(
                        settings.get(BETA1),
                        settings.find(BETA2)
                                .orElseGet(() -> StrictMath.pow(0.5, examples / settings.get(BETA2_HALF_LIFE))),
                        settings.get(EPSILON),
                        optimizer == Optimizer.ADAMW);
            case ADADELTA -> new Rule.Adadelta(settings.get(RHO), settings.get(EPSILON));
        };
        return new Update(
                rule,
                settings.get(WEIGHT_DECAY),
                settings.find(CLIP_NORM).orElse(Double.POSITIVE_INFINITY),
                settings.get(FREEZE_EMBEDDINGS));
    }
}
