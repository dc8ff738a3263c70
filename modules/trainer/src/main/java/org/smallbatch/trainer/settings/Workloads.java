package org.smallbatch.trainer.settings;

import static org.smallbatch.trainer.settings.Declared.CLIP_NORM;
import static org.smallbatch.trainer.settings.Declared.EMBEDDING_SIZE;
import static org.smallbatch.trainer.settings.Declared.FILTERS;
import static org.smallbatch.trainer.settings.Declared.FILTER_WIDTHS;
import static org.smallbatch.trainer.settings.Declared.FREEZE_EMBEDDINGS;
import static org.smallbatch.trainer.settings.Declared.HIDDEN_SIZE;
import static org.smallbatch.trainer.settings.Declared.LAYERS;
import static org.smallbatch.trainer.settings.Declared.MODEL;
import static org.smallbatch.trainer.settings.Declared.MOMENTUM;
import static org.smallbatch.trainer.settings.Declared.WEIGHT_DECAY;

import org.smallbatch.model.Network;
import org.smallbatch.model.Networks;
import org.smallbatch.model.Rule;
import org.smallbatch.model.Update;

/** The network and the update that resolved settings describe. */
public final class Workloads {
    private Workloads() {}

    public static Network network(Settings settings, int vocabulary, int labels) {
        int size = settings.get(EMBEDDING_SIZE);
        return switch (settings.get(MODEL)) {
            case CNN -> Networks.cnn(vocabulary, size, settings.get(FILTER_WIDTHS), settings.get(FILTERS), labels);
            case LSTM -> Networks.lstm(vocabulary, size, settings.get(HIDDEN_SIZE), settings.get(LAYERS));
            case BILSTM -> Networks.bilstmTagger(vocabulary, size, settings.get(HIDDEN_SIZE), labels);
        };
    }

    public static Update update(Settings settings) {
        return new Update(
                new Rule.Sgd(settings.get(MOMENTUM)),
                settings.get(WEIGHT_DECAY),
                settings.find(CLIP_NORM).orElse(Double.POSITIVE_INFINITY),
                settings.get(FREEZE_EMBEDDINGS));
    }
}
