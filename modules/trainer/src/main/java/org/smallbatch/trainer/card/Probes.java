package org.smallbatch.trainer.card;

import java.util.List;
import org.smallbatch.data.Task;
import org.smallbatch.model.Dropout;
import org.smallbatch.model.Network;
import org.smallbatch.model.Networks;
import org.smallbatch.model.Rule;
import org.smallbatch.model.Update;
import org.smallbatch.model.engine.Workload;

/**
 * What a card is tried on: each kind of layer, and each kind of update. Kernels have separate paths for batch size 1, for
 * sizes that are and are not multiples of 4, and for hidden sizes up to 100, up to 200 and above, so each network comes
 * in its default sizes and in odd ones.
 */
final class Probes {
    private static final double NO_CLIPPING = Double.POSITIVE_INFINITY;
    private static final Update CLIPPED = Update.sgd(0, 0, 0.1, false);
    private static final Update MOMENTUM = Update.sgd(0.9, 0.05, NO_CLIPPING, false);
    private static final Update FROZEN = Update.sgd(0, 0, NO_CLIPPING, true);
    private static final Update EVERYTHING = Update.sgd(0.9, 0.05, 0.1, true);
    /** A usual epsilon would turn the rounding of a gradient near zero into a whole step. */
    private static final Update ADAMW = new Update(new Rule.Adam(0.9, 0.99, 1e-2, true), 0.5, 1, false);

    private static final Update ADADELTA = new Update(new Rule.Adadelta(0.9, 1e-2), 0.05, NO_CLIPPING, false);
    private static final Update NESTEROV = new Update(new Rule.Sgd(0.9, true), 0, NO_CLIPPING, false);
    private static final Dropout DROPOUT = new Dropout(0.3, 7);

    private static final Shape CNN = new Shape("the default cnn", Networks.cnn(200, 300, List.of(3, 4, 5), 100, 2), 24);
    private static final Shape ODD_CNN = new Shape("a small cnn", Networks.cnn(41, 9, List.of(2, 7), 35, 3), 11);
    private static final Shape TAGGER = new Shape("the default bilstm", Networks.bilstmTagger(200, 100, 100, 9), 14);
    private static final Shape ODD_TAGGER = new Shape("a small bilstm", Networks.bilstmTagger(25, 6, 37, 5), 7);
    private static final Shape WIDE_TAGGER = new Shape("a wide bilstm", Networks.bilstmTagger(25, 13, 103, 4), 5);
    private static final Shape LSTM = new Shape("the default lstm", Networks.lstm(300, 200, 200, 2), 35);
    private static final Shape SHORT_LSTM = new Shape(LSTM.name(), LSTM.network(), 3);
    private static final Shape ODD_LSTM = new Shape("a small lstm", Networks.lstm(141, 7, 35, 2), 5);
    private static final Shape WIDE_LSTM = new Shape("a wide lstm", Networks.lstm(31, 10, 201, 1), 6);

    private static final Shape CLASSIFIER =
            new Shape("a bilstm classifier", Networks.bilstmClassifier(25, 6, 11, 3), 7);
    private static final Shape TRANSFORMER = new Shape(
            "a tied transformer",
            Networks.transformer(Task.LANGUAGE_MODELLING, 65, 64, 128, 2, 2, 65).tied(),
            20);
    private static final Shape ODD_TRANSFORMER =
            new Shape("a transformer classifier", Networks.transformer(Task.CLASSIFICATION, 25, 18, 21, 1, 3, 3), 9);

    static final List<Probe> ALL = List.of(
            CNN.probe(1, Update.PLAIN, 0.01, DROPOUT),
            CNN.probe(4, MOMENTUM, 0.01, Dropout.NONE),
            ODD_CNN.probe(1, Update.PLAIN, 0.3, Dropout.NONE),
            ODD_CNN.probe(1, CLIPPED, 1, DROPOUT),
            ODD_CNN.probe(35, FROZEN, 0.3, DROPOUT),
            TAGGER.probe(1, Update.PLAIN, 0.05, DROPOUT),
            TAGGER.probe(4, CLIPPED, 1, Dropout.NONE),
            ODD_TAGGER.probe(1, MOMENTUM, 0.1, Dropout.NONE),
            ODD_TAGGER.probe(35, Update.PLAIN, 0.3, DROPOUT),
            WIDE_TAGGER.probe(1, FROZEN, 0.1, DROPOUT),
            LSTM.probe(1, CLIPPED, 5, DROPOUT),
            SHORT_LSTM.probe(4, Update.PLAIN, 1, Dropout.NONE),
            ODD_LSTM.probe(1, Update.PLAIN, 1, Dropout.NONE),
            ODD_LSTM.probe(3, MOMENTUM, 1, DROPOUT),
            WIDE_LSTM.probe(1, EVERYTHING, 1, DROPOUT),
            CLASSIFIER.probe(4, ADADELTA, 1, DROPOUT),
            TRANSFORMER.probe(2, ADAMW, 0.05, DROPOUT),
            ODD_TRANSFORMER.probe(1, Update.PLAIN, 0.3, Dropout.NONE),
            ODD_TRANSFORMER.probe(5, NESTEROV, 0.3, DROPOUT));

    private record Shape(String name, Network network, int longestRow) {
        Probe probe(int batchSize, Update update, double learningRate, Dropout dropout) {
            return new Probe(name, new Workload(network, update, batchSize, longestRow), learningRate, dropout);
        }
    }

    private Probes() {}
}
