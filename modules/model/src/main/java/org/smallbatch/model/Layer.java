package org.smallbatch.model;

import java.util.List;

/**
 * What stands between a network's embedding and its softmax. A layer reads a vector for each token or, once one has
 * pooled them, for each sentence. Tensors have PyTorch's names and shapes.
 */
public sealed interface Layer {

    /** The size of the vectors that it gives. */
    int width();

    /** Whether it leaves one vector for each sentence. */
    default boolean pools() {
        return false;
    }

    default void declare(Layout.Builder layout) {}

    /** The operations of a forward pass over these sentences and their vectors, a multiply-add counting as two. */
    default double forwardFlops(double sentences, double vectors) {
        return 0;
    }

    /** Each product is done again for the weights, and again for the input. */
    default double backwardFlops(double sentences, double vectors) {
        return 2 * forwardFlops(sentences, vectors);
    }

    /** @param site keys its masks. A pooled vector is at position 0 */
    record Dropout(int site, int width) implements Layer {}

    /**
     * Kim's filters, which read the embedding. A feature is the largest of 0, the filter's bias, and every window that
     * overlaps the sentence.
     *
     * @param filters of each width
     */
    record Convolutions(int inputs, List<Integer> widths, int filters) implements Layer {

        public Convolutions {
            widths = List.copyOf(widths);
        }

        @Override
        public int width() {
            return filters * widths.size();
        }

        @Override
        public boolean pools() {
            return true;
        }

        @Override
        public void declare(Layout.Builder layout) {
            for (int i = 0; i < widths.size(); i++) {
                Initialiser start = Initialiser.fanIn(inputs * widths.get(i));
                layout.add("convs." + i + ".weight", start, filters, inputs, widths.get(i));
                layout.add("convs." + i + ".bias", start, filters);
            }
        }

        @Override
        public double forwardFlops(double sentences, double vectors) {
            return 2
                    * vectors
                    * filters
                    * inputs
                    * widths.stream().mapToInt(taps -> taps).sum();
        }

        /** Through one window for each filter. */
        @Override
        public double backwardFlops(double sentences, double vectors) {
            return 2 * forwardFlops(sentences, sentences);
        }
    }

    /**
     * Gates are stacked i, f, g, o, with one bias (PyTorch's second is zero). In a language model its state is carried.
     *
     * @param index among the network's LSTMs
     * @param bothWays a second LSTM reads from the right, and its units come second
     */
    record Lstm(int index, int inputs, int hidden, boolean bothWays) implements Layer {

        /** What ends the names of each direction's tensors. */
        public List<String> directions() {
            return bothWays ? List.of("l" + index, "l" + index + "_reverse") : List.of("l" + index);
        }

        @Override
        public int width() {
            return hidden * directions().size();
        }

        @Override
        public void declare(Layout.Builder layout) {
            var start = new Initialiser.Uniform(1 / Math.sqrt(hidden));
            for (String direction : directions()) {
                layout.add("lstm.weight_ih_" + direction, start, 4 * hidden, inputs);
                layout.add("lstm.weight_hh_" + direction, start, 4 * hidden, hidden);
                layout.add("lstm.bias_ih_" + direction, start, 4 * hidden);
            }
        }

        @Override
        public double forwardFlops(double sentences, double vectors) {
            return 8 * vectors * width() * (inputs + hidden);
        }
    }
}
