package org.smallbatch.model;

import java.util.List;
import org.smallbatch.base.InputException;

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

    /** Its site keys its masks. A pooled vector is at position 0. */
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

    /** Each feature's largest value, or its mean, over a sentence's tokens. An empty sentence gives zeros. */
    record Pooling(Kind kind, int width) implements Layer {
        public enum Kind {
            MAX,
            MEAN
        }

        @Override
        public boolean pools() {
            return true;
        }
    }

    /** RMSNorm: {@code weight * x / sqrt(mean(x * x) + EPSILON)}. */
    record Norm(int width) implements Layer {
        public static final String WEIGHT = "norm.weight";
        public static final double EPSILON = 1e-5;

        @Override
        public void declare(Layout.Builder layout) {
            layout.add(WEIGHT, Initialiser.ONE, width);
        }
    }

    /**
     * One block of a Transformer, with no biases. Each norm is as {@link Norm}, and GELU is by tanh.
     *
     * <pre>
     * q, k, v = qkv(attention_norm(x)), each cut into heads
     * x += dropout(mix(softmax(rotated(q) rotated(k)' / sqrt(headSize)) v))
     * x += dropout(down(gelu(up(mlp_norm(x)))))
     * </pre>
     *
     * @param index among the network's {@code depth} blocks
     * @param causal a token attends to none after it
     */
    record Block(int index, int depth, int width, int hidden, int heads, boolean causal) implements Layer {
        /** The most tokens in a text or window. Attention takes time by their square. */
        public static final int LONGEST_ROW = 4096;

        public Block {
            if (width % (2L * heads) != 0) {
                throw new InputException("heads is " + heads + ", which does not divide embedding_size " + width
                        + " into parts of an even size; change either");
            }
        }

        /** The name of the tensor of a part, such as qkv. */
        public String tensor(String part) {
            return "blocks." + index + "." + part + ".weight";
        }

        public int headSize() {
            return width / heads;
        }

        /** The angle by which a position turns the pair of a head's units {@code i} and {@code i + headSize / 2}. */
        public double angle(int position, int i) {
            return position * StrictMath.pow(10_000, -2.0 * i / headSize());
        }

        /** As {@link Dropout#site}, for what attention adds. */
        public int attentionSite() {
            return 2 * index + 1;
        }

        public int mlpSite() {
            return 2 * index + 2;
        }

        @Override
        public void declare(Layout.Builder layout) {
            var joiningTheStream = new Initialiser.Normal(Initialiser.GPT.deviation() / Math.sqrt(2.0 * depth));
            layout.add(tensor("attention_norm"), Initialiser.ONE, width);
            layout.add(tensor("mlp_norm"), Initialiser.ONE, width);
            layout.add(tensor("qkv"), Initialiser.GPT, 3 * width, width);
            layout.add(tensor("mix"), joiningTheStream, width, width);
            layout.add(tensor("up"), Initialiser.GPT, hidden, width);
            layout.add(tensor("down"), joiningTheStream, width, hidden);
        }

        /** Takes the sentences to be equally long. */
        @Override
        public double forwardFlops(double sentences, double vectors) {
            double length = vectors / Math.max(1, sentences);
            double attended = causal ? (length + 1) / 2 : length;
            return 2 * vectors * width * (4.0 * width + 2.0 * hidden + 2 * attended);
        }
    }

    /**
     * The middle of a user's own network, which only the engine that read it can run.
     *
     * @param configuration in that engine's format
     * @param tensors whose names start with {@link #PREFIX}
     */
    record Foreign(String configuration, int width, boolean pools, List<Tensor> tensors) implements Layer {
        public static final String PREFIX = "graph.";

        @Override
        public void declare(Layout.Builder layout) {
            tensors.forEach(tensor ->
                    layout.add(tensor.name(), tensor.start(), tensor.shape().toArray(Integer[]::new)));
        }

        /** As if each weight met each vector once. */
        @Override
        public double forwardFlops(double sentences, double vectors) {
            return 2 * vectors * tensors.stream().mapToDouble(Tensor::length).sum();
        }
    }
}
