package org.smallbatch.model;

import java.util.ArrayList;
import java.util.List;
import org.smallbatch.data.Task;
import org.smallbatch.model.Network.Embedding;
import org.smallbatch.model.Network.Softmax;

/** Each network, described once. */
public final class Networks {

    private Networks() {}

    /** Kim's sentence classifier. */
    public static Network cnn(int vocabulary, int size, List<Integer> widths, int filters, int classes) {
        var convolutions = new Layer.Convolutions(size, widths, filters);
        return new Network(
                Task.CLASSIFICATION,
                new Embedding(vocabulary, size, Initialisation.WORD_WITHOUT_VECTOR),
                List.of(convolutions, new Layer.Dropout(0, convolutions.width())),
                softmax(convolutions.width(), classes));
    }

    /** A stacked LSTM language model. */
    public static Network lstm(int vocabulary, int size, int hidden, int depth) {
        List<Layer> layers = new ArrayList<>(List.of(new Layer.Dropout(0, size)));
        for (int i = 0; i < depth; i++) {
            layers.add(new Layer.Lstm(i, i == 0 ? size : hidden, hidden, false));
            layers.add(new Layer.Dropout(i + 1, hidden));
        }
        var start = new Initialiser.Uniform(0.1);
        return new Network(
                Task.LANGUAGE_MODELLING,
                new Embedding(vocabulary, size, start),
                layers,
                new Softmax(vocabulary, start, Initialiser.ZERO, false));
    }

    /** A bidirectional LSTM with no CRF. */
    public static Network bilstmTagger(int vocabulary, int size, int hidden, int tags) {
        return new Network(
                Task.TAGGING,
                new Embedding(vocabulary, size, new Initialiser.Normal(1)),
                List.of(
                        new Layer.Dropout(0, size),
                        new Layer.Lstm(0, size, hidden, true),
                        new Layer.Dropout(1, 2 * hidden)),
                softmax(2 * hidden, tags));
    }

    /** The tagger's LSTM, and then the largest of each feature over time. */
    public static Network bilstmClassifier(int vocabulary, int size, int hidden, int classes) {
        Network tagger = bilstmTagger(vocabulary, size, hidden, classes);
        List<Layer> layers = new ArrayList<>(tagger.layers());
        layers.add(2, new Layer.Pooling(Layer.Pooling.Kind.MAX, 2 * hidden));
        return new Network(Task.CLASSIFICATION, tagger.embedding(), layers, tagger.softmax());
    }

    /** Causal as a language model, which carries no state. As a classifier it takes the mean over tokens. */
    public static Network transformer(
            Task task, int vocabulary, int size, int hidden, int depth, int heads, int outputs) {
        List<Layer> layers = new ArrayList<>(List.of(new Layer.Dropout(0, size)));
        for (int i = 0; i < depth; i++) {
            layers.add(new Layer.Block(i, depth, size, hidden, heads, task == Task.LANGUAGE_MODELLING));
        }
        layers.add(new Layer.Norm(size));
        if (task == Task.CLASSIFICATION) {
            layers.add(new Layer.Pooling(Layer.Pooling.Kind.MEAN, size));
        }
        return new Network(
                task,
                new Embedding(vocabulary, size, Initialiser.GPT),
                layers,
                new Softmax(outputs, Initialiser.GPT, Initialiser.ZERO, false));
    }

    /** A user's own layers, between our embedding and our softmax. */
    public static Network own(Task task, int vocabulary, int size, Layer.Foreign middle, int outputs) {
        return new Network(
                task,
                new Embedding(vocabulary, size, Initialisation.WORD_WITHOUT_VECTOR),
                List.of(middle, new Layer.Dropout(0, middle.width())),
                softmax(middle.width(), outputs));
    }

    private static Softmax softmax(int features, int outputs) {
        return new Softmax(outputs, Initialiser.fanIn(features), Initialiser.fanIn(features), false);
    }
}
