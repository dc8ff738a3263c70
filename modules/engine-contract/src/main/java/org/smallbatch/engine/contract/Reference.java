package org.smallbatch.engine.contract;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.smallbatch.data.Batch;
import org.smallbatch.data.Examples;
import org.smallbatch.data.Task;
import org.smallbatch.model.Dropout;
import org.smallbatch.model.Layer;
import org.smallbatch.model.Layout;
import org.smallbatch.model.Network;
import org.smallbatch.model.Parameters;
import org.smallbatch.model.Tensor;
import org.smallbatch.model.engine.State;

/** Each layer's forward pass as plain loops in double precision, one row at a time. */
final class Reference {
    private final Network network;
    private final Layout layout;
    private final double[] weights;
    private final Dropout dropout;
    private final long step;

    /**
     * What a batch gave.
     *
     * @param logProbabilities [labels][outputs], row after row
     * @param losses [labels]
     * @param carried as {@link State#carried()}
     */
    record Pass(double loss, List<double[]> logProbabilities, double[] losses, double[] carried) {}

    Reference(Network network, double[] weights, Dropout dropout, long step) {
        this.network = network;
        this.layout = network.layout();
        this.weights = weights;
        this.dropout = dropout;
        this.step = step;
    }

    static Pass of(State state, Batch batch, Dropout dropout, long step) {
        Parameters parameters = state.parameters();
        return new Reference(parameters.network(), Closeness.widened(parameters.values()), dropout, step)
                .run(batch, state.carried());
    }

    /** The answer to a query that starts from zeros. */
    static Pass of(Parameters parameters, Examples examples) {
        var batch = new Batch(examples, examples.sentences());
        if (parameters.network().carriesState()) {
            batch.addWindow(0, examples.tokens().length);
        } else {
            IntStream.range(0, examples.sentences()).forEach(batch::addSentence);
        }
        return of(State.atRest(parameters), batch, Dropout.NONE, 0);
    }

    Pass run(Batch batch, float[] carriedBefore) {
        double[] carried = new double[network.carriedLength(batch.size())];
        if (batch.continues() && carriedBefore.length > 0) {
            carried = Closeness.widened(carriedBefore);
        }
        List<double[]> logProbabilities = new ArrayList<>();
        List<Double> losses = new ArrayList<>();
        for (int row = 0; row < batch.size(); row++) {
            double[][] top = top(batch, row, carried);
            for (int i = 0; i < top.length; i++) {
                double[] outputs = logSoftmax(affine(network.outputWeight(), top[i], tensor(Network.OUTPUT_BIAS)));
                logProbabilities.add(outputs);
                losses.add(-outputs[batch.examples().labels()[batch.labelStart(row) + i]]);
            }
        }
        double[] each = losses.stream().mapToDouble(loss -> loss).toArray();
        int divisor = network.task() == Task.LANGUAGE_MODELLING ? each.length : batch.size();
        return new Pass(Arrays.stream(each).sum() / divisor, logProbabilities, each, carried);
    }

    /** What the output layer reads for each of a row's labels. */
    private double[][] top(Batch batch, int row, double[] carried) {
        double[][] x = new double[batch.length(row)][];
        Arrays.setAll(x, t -> embedding(batch.examples().tokens()[batch.tokenStart(row) + t]));
        for (Layer layer : network.layers()) {
            if (layer instanceof Layer.Dropout dropped) {
                x = dropped(x, dropped.site(), row);
            } else if (layer instanceof Layer.Convolutions convolutions) {
                x = new double[][] {pooled(convolutions, x)};
            } else if (layer instanceof Layer.Lstm lstm) {
                x = lstm.bothWays() ? bothWays(lstm, x) : carrying(lstm, x, row, batch.size(), carried);
            } else if (layer instanceof Layer.Pooling pooling) {
                x = new double[][] {pooled(pooling, x)};
            } else if (layer instanceof Layer.Norm) {
                x = each(x, vector -> normed(Layer.Norm.WEIGHT, vector));
            } else if (layer instanceof Layer.Block block) {
                x = block(block, x, row);
            }
        }
        return x;
    }

    private double[] embedding(int token) {
        int size = network.embeddingSize();
        boolean padding = token == 0 && network.task() != Task.LANGUAGE_MODELLING;
        return padding ? new double[size] : Arrays.copyOfRange(weights, token * size, (token + 1) * size);
    }

    private double[] pooled(Layer.Convolutions cnn, double[][] x) {
        double[] features = new double[cnn.width()];
        for (int conv = 0; conv < cnn.widths().size(); conv++) {
            int width = cnn.widths().get(conv);
            double[] bias = tensor("convs." + conv + ".bias");
            // The first window holds only padding, and so gives the bias.
            for (int start = -width; start < x.length; start++) {
                double[] window = new double[cnn.inputs() * width];
                for (int t = Math.max(0, start); t < Math.min(x.length, start + width); t++) {
                    for (int unit = 0; unit < cnn.inputs(); unit++) {
                        window[unit * width + t - start] = x[t][unit];
                    }
                }
                double[] responses = affine("convs." + conv + ".weight", window, bias);
                for (int filter = 0; filter < cnn.filters(); filter++) {
                    int feature = conv * cnn.filters() + filter;
                    features[feature] = Math.max(features[feature], responses[filter]);
                }
            }
        }
        return features;
    }

    private double[][] bothWays(Layer.Lstm layer, double[][] x) {
        int hidden = layer.hidden();
        double[][] forward = lstm(layer.directions().get(0), x, new double[hidden], new double[hidden]);
        double[][] backward =
                reversed(lstm(layer.directions().get(1), reversed(x), new double[hidden], new double[hidden]));
        double[][] both = new double[x.length][];
        for (int t = 0; t < x.length; t++) {
            both[t] = Arrays.copyOf(forward[t], 2 * hidden);
            System.arraycopy(backward[t], 0, both[t], hidden, hidden);
        }
        return both;
    }

    private double[][] carrying(Layer.Lstm layer, double[][] x, int row, int rows, double[] carried) {
        int hidden = layer.hidden();
        int hAt = (2 * layer.index() * rows + row) * hidden;
        int cAt = hAt + rows * hidden;
        double[] h = Arrays.copyOfRange(carried, hAt, hAt + hidden);
        double[] c = Arrays.copyOfRange(carried, cAt, cAt + hidden);
        double[][] y = lstm(layer.directions().get(0), x, h, c);
        System.arraycopy(h, 0, carried, hAt, hidden);
        System.arraycopy(c, 0, carried, cAt, hidden);
        return y;
    }

    /** Advances h and c in place, and returns h at each position. */
    private double[][] lstm(String suffix, double[][] x, double[] h, double[] c) {
        int hidden = h.length;
        double[] bias = tensor("lstm.bias_ih_" + suffix);
        double[][] y = new double[x.length][];
        for (int t = 0; t < x.length; t++) {
            double[] gates = affine("lstm.weight_hh_" + suffix, h, affine("lstm.weight_ih_" + suffix, x[t], bias));
            for (int unit = 0; unit < hidden; unit++) {
                c[unit] = sigmoid(gates[hidden + unit]) * c[unit]
                        + sigmoid(gates[unit]) * Math.tanh(gates[2 * hidden + unit]);
                h[unit] = sigmoid(gates[3 * hidden + unit]) * Math.tanh(c[unit]);
            }
            y[t] = h.clone();
        }
        return y;
    }

    private static double[] pooled(Layer.Pooling pooling, double[][] x) {
        return IntStream.range(0, pooling.width())
                .mapToObj(unit -> Arrays.stream(x).mapToDouble(vector -> vector[unit]))
                .map(values -> pooling.kind() == Layer.Pooling.Kind.MAX ? values.max() : values.average())
                .mapToDouble(pooled -> pooled.orElse(0))
                .toArray();
    }

    private double[][] block(Layer.Block block, double[][] x, int row) {
        double[][] qkv = each(x, vector -> linear(block.tensor("qkv"), normed(block.tensor("attention_norm"), vector)));
        double[][] mixed = each(attended(block, qkv), vector -> linear(block.tensor("mix"), vector));
        double[][] stream = sum(x, dropped(mixed, block.attentionSite(), row));
        double[][] up = each(stream, vector -> linear(block.tensor("up"), normed(block.tensor("mlp_norm"), vector)));
        double[][] down = each(
                up,
                vector -> linear(
                        block.tensor("down"),
                        Arrays.stream(vector).map(Reference::gelu).toArray()));
        return sum(stream, dropped(down, block.mlpSite(), row));
    }

    private static double[][] attended(Layer.Block block, double[][] qkv) {
        int size = block.headSize();
        double[][] y = new double[qkv.length][block.width()];
        for (int head = 0; head < block.width(); head += size) {
            double[][] queries = rotated(block, qkv, head);
            double[][] keys = rotated(block, qkv, block.width() + head);
            for (int t = 0; t < qkv.length; t++) {
                double[] query = queries[t];
                double[] logShares = logSoftmax(Arrays.stream(keys, 0, block.causal() ? t + 1 : qkv.length)
                        .mapToDouble(key -> dot(query, key) / Math.sqrt(size))
                        .toArray());
                for (int seen = 0; seen < logShares.length; seen++) {
                    double share = Math.exp(logShares[seen]);
                    for (int unit = head; unit < head + size; unit++) {
                        y[t][unit] += share * qkv[seen][2 * block.width() + unit];
                    }
                }
            }
        }
        return y;
    }

    /** The head that starts at a column, at each position. */
    private static double[][] rotated(Layer.Block block, double[][] qkv, int column) {
        int half = block.headSize() / 2;
        double[][] turned = new double[qkv.length][2 * half];
        for (int t = 0; t < qkv.length; t++) {
            for (int i = 0; i < half; i++) {
                double angle = block.angle(t, i);
                double low = qkv[t][column + i];
                double high = qkv[t][column + half + i];
                turned[t][i] = low * Math.cos(angle) - high * Math.sin(angle);
                turned[t][half + i] = low * Math.sin(angle) + high * Math.cos(angle);
            }
        }
        return turned;
    }

    private double[] normed(String weight, double[] x) {
        double root = Math.sqrt(dot(x, x) / x.length + Layer.Norm.EPSILON);
        double[] y = tensor(weight);
        Arrays.setAll(y, unit -> y[unit] * x[unit] / root);
        return y;
    }

    /** Drops in place. */
    private double[][] dropped(double[][] x, int site, int row) {
        for (int position = 0; position < x.length; position++) {
            int key = dropout.vectorKey(step, site, row, position);
            for (int unit = 0; unit < x[position].length; unit++) {
                x[position][unit] *= dropout.factor(key, unit);
            }
        }
        return x;
    }

    private double[] linear(String matrix, double[] x) {
        return affine(matrix, x, new double[layout.tensor(matrix).shape().get(0)]);
    }

    private double[] affine(String matrix, double[] x, double[] bias) {
        int offset = layout.tensor(matrix).offset();
        double[] y = bias.clone();
        for (int out = 0; out < y.length; out++) {
            for (int in = 0; in < x.length; in++) {
                y[out] += weights[offset + out * x.length + in] * x[in];
            }
        }
        return y;
    }

    private double[] tensor(String name) {
        Tensor tensor = layout.tensor(name);
        return Arrays.copyOfRange(weights, tensor.offset(), tensor.end());
    }

    private static double[] logSoftmax(double[] logits) {
        double largest = Arrays.stream(logits).max().orElseThrow();
        double logSum =
                Math.log(Arrays.stream(logits).map(z -> Math.exp(z - largest)).sum());
        return Arrays.stream(logits).map(z -> z - largest - logSum).toArray();
    }

    private static double[][] reversed(double[][] x) {
        return IntStream.range(0, x.length).mapToObj(t -> x[x.length - 1 - t]).toArray(double[][]::new);
    }

    private static double[][] each(double[][] x, UnaryOperator<double[]> map) {
        return Arrays.stream(x).map(map).toArray(double[][]::new);
    }

    private static double[][] sum(double[][] x, double[][] y) {
        return IntStream.range(0, x.length)
                .mapToObj(t -> IntStream.range(0, x[t].length)
                        .mapToDouble(unit -> x[t][unit] + y[t][unit])
                        .toArray())
                .toArray(double[][]::new);
    }

    private static double dot(double[] x, double[] y) {
        double sum = 0;
        for (int i = 0; i < x.length; i++) {
            sum += x[i] * y[i];
        }
        return sum;
    }

    private static double gelu(double z) {
        return z / 2 * (1 + Math.tanh(Math.sqrt(2 / Math.PI) * (z + 0.044715 * z * z * z)));
    }

    private static double sigmoid(double z) {
        return 1 / (1 + Math.exp(-z));
    }
}
