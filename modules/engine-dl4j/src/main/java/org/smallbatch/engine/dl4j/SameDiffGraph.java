package org.smallbatch.engine.dl4j;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.nd4j.autodiff.samediff.SDVariable;
import org.nd4j.autodiff.samediff.SameDiff;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.api.ops.impl.scatter.ScatterUpdate.UpdateOp;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.indexing.NDArrayIndex;
import org.smallbatch.model.Layer;
import org.smallbatch.model.Layout;
import org.smallbatch.model.Network;
import org.smallbatch.model.Tensor;

/**
 * A Transformer in SameDiff, since Deeplearning4j's layers have no rotary positions and no RMSNorm. Activations are
 * [places, width]. All that the graph reads is a placeholder, filled from the weights or from the {@link Pass}.
 */
final class SameDiffGraph implements Graph {
    private static final String VECTORS = "vectors";
    private static final String BY_LOGITS = "by-logits";

    private final Pass pass;
    private final SameDiff graph = SameDiff.create();
    private final Map<String, Supplier<INDArray>> inputs = new HashMap<>();

    /** By the name of each weight's placeholder. */
    private final Map<String, INDArray> gradients = new HashMap<>();

    private final WeightOrder order;
    private final Layout layout;
    private final INDArray words;
    private final INDArray wordsGradient;
    private final INDArray weights;
    private final INDArray gradient;
    private final SDVariable logits;

    SameDiffGraph(Network network, int rows, Pass pass) {
        this.pass = pass;
        layout = network.layout();
        int start = layout.tensor(Network.EMBEDDING).end();
        boolean tied = network.softmax().tied();
        order = WeightOrder.of(
                network,
                tensor -> tensor.offset() - start,
                (tied ? layout.length() : layout.tensor(Network.OUTPUT_WEIGHT).offset()) - start);
        weights = Nd4j.zeros(DataType.FLOAT, (long) layout.length() - (tied ? 0 : start));
        gradient = weights.dup();
        words = Nd4j.zeros(DataType.FLOAT, rows, network.embeddingSize());
        wordsGradient = words.dup();

        SDVariable x = graph.placeHolder(VECTORS, DataType.FLOAT, -1, network.embeddingSize());
        for (Layer layer : network.layers()) {
            if (layer instanceof Layer.Dropout dropout) {
                x = dropped(x, dropout.site(), layer.width());
            } else if (layer instanceof Layer.Block block) {
                x = x.add(dropped(attention(block, x), block.attentionSite(), layer.width()));
                x = x.add(dropped(mlp(block, x), block.mlpSite(), layer.width()));
            } else if (layer instanceof Layer.Norm) {
                x = normed(x, Layer.Norm.WEIGHT);
            } else {
                x = graph.mmul(input("mean", 2, () -> Placeholders.means(pass.chunk)), x);
            }
        }
        SDVariable output = weight(Network.OUTPUT_WEIGHT, vector -> order.output(vector, network));
        logits = graph.mmul(x, output, false, true, false).add(matrix(Network.OUTPUT_BIAS, 0, 1));
        // ExactLoss gives the derivatives by the logits, which makes this sum's gradient that of the loss.
        logits.mul(graph.placeHolder(BY_LOGITS, DataType.FLOAT, -1, network.outputs()))
                .sum()
                .mul(graph.var("one", Nd4j.scalar(1f)))
                .markAsLoss();
        // SameDiff wants one variable, and differentiates by a placeholder only when told to.
        Quietly.run(() -> graph.createGradFunction(differentiated()));
    }

    private String[] differentiated() {
        return Stream.concat(gradients.keySet().stream(), Stream.of(VECTORS)).toArray(String[]::new);
    }

    private SDVariable attention(Layer.Block block, SDVariable stream) {
        SDVariable x = normed(stream, block.tensor("attention_norm"));
        SDVariable queries = heads(block, rotated(block, linear(x, block.tensor("qkv"), 0, 3)));
        SDVariable keys = heads(block, rotated(block, linear(x, block.tensor("qkv"), 1, 3)));
        SDVariable values = heads(block, linear(x, block.tensor("qkv"), 2, 3));
        SDVariable scores = graph.mmul(queries, keys, false, true, false)
                .mul(1 / Math.sqrt(block.headSize()))
                .add(input("unseen", 3, () -> Placeholders.unseen(pass.chunk, block)));
        SDVariable attended = graph.mmul(graph.nn.softmax(scores, 2), values);
        return linear(graph.reshape(attended.permute(1, 0, 2), -1, block.width()), block.tensor("mix"), 0, 1);
    }

    /** [rows * heads, positions, head size]. */
    private SDVariable heads(Layer.Block block, SDVariable x) {
        if (!graph.hasVariable("head-shape")) {
            graph.placeHolder("head-shape", DataType.INT64, 3);
            inputs.put(
                    "head-shape",
                    () -> Nd4j.createFromArray(
                            (long) pass.chunk.positions(), (long) pass.chunk.size() * block.heads(), block.headSize()));
        }
        return graph.reshape(x, graph.getVariable("head-shape")).permute(1, 0, 2);
    }

    private SDVariable rotated(Layer.Block block, SDVariable x) {
        SDVariable turned = graph.mmul(x, input("quarter-turn", 2, () -> Placeholders.quarterTurn(block)));
        return x.mul(input("cos", 2, () -> Placeholders.angles(pass.chunk, block, StrictMath::cos)))
                .add(turned.mul(input("sin", 2, () -> Placeholders.angles(pass.chunk, block, StrictMath::sin))));
    }

    private SDVariable mlp(Layer.Block block, SDVariable stream) {
        SDVariable z = linear(normed(stream, block.tensor("mlp_norm")), block.tensor("up"), 0, 1);
        SDVariable gate = graph.nn.sigmoid(z.mul(z).mul(0.044715).add(1).mul(z).mul(2 * Math.sqrt(2 / Math.PI)));
        return linear(z.mul(gate), block.tensor("down"), 0, 1);
    }

    private SDVariable normed(SDVariable x, String gain) {
        return x.div(graph.math.sqrt(x.mul(x).mean(true, 1).add(Layer.Norm.EPSILON)))
                .mul(matrix(gain, 0, 1));
    }

    private SDVariable dropped(SDVariable x, int site, int width) {
        return x.mul(input("dropout-" + site, 2, () -> Placeholders.dropout(pass, site, width)));
    }

    private SDVariable linear(SDVariable x, String tensor, int part, int parts) {
        return graph.mmul(x, matrix(tensor, part, parts), false, true, false);
    }

    /** One of so many equal parts of a tensor's rows. A vector is one row. */
    private SDVariable matrix(String name, int part, int parts) {
        Tensor tensor = layout.tensor(name);
        long length = tensor.length() / parts;
        long columns = tensor.shape().get(tensor.shape().size() - 1);
        return weight(
                name + "-" + part,
                vector -> order.part(vector, tensor)
                        .get(NDArrayIndex.interval(part * length, (part + 1) * length))
                        .reshape('c', length / columns, columns));
    }

    private SDVariable weight(String name, UnaryOperator<INDArray> view) {
        INDArray values = view.apply(weights);
        gradients.put(name, view.apply(gradient));
        return input(name, 2, values::dup);
    }

    private SDVariable input(String name, int rank, Supplier<INDArray> values) {
        return inputs.putIfAbsent(name, values) == null
                ? graph.placeHolder(
                        name,
                        DataType.FLOAT,
                        LongStream.range(0, rank).map(any -> -1).toArray())
                : graph.getVariable(name);
    }

    @Override
    public void forwardAndBackward(INDArray tokens, float[] noState) {
        Map<String, INDArray> given = given(tokens);
        given.put(BY_LOGITS, ExactLoss.byLogits(graph.outputSingle(given, logits.name()), pass));

        Map<String, INDArray> found = graph.calculateGradients(given, differentiated());
        gradients.forEach((name, view) -> view.assign(found.get(name)));
        WordTable.scatter(
                UpdateOp.ADD,
                wordsGradient.assign(0),
                byPlace(tokens),
                Objects.requireNonNull(found.get(VECTORS)).dup('c'));
    }

    @Override
    public void infer(INDArray tokens, float[] noState, Consumer<INDArray> reader) {
        reader.accept(graph.outputSingle(given(tokens), logits.name()));
    }

    private Map<String, INDArray> given(INDArray tokens) {
        Map<String, INDArray> given = new HashMap<>();
        inputs.forEach((name, values) -> given.put(name, values.get()));
        given.put(VECTORS, Nd4j.pullRows(words, 1, byPlace(tokens), 'c'));
        return given;
    }

    private static int[] byPlace(INDArray tokens) {
        return tokens.dup('f').data().asInt();
    }

    @Override
    public INDArray words() {
        return words;
    }

    @Override
    public INDArray wordsGradient() {
        return wordsGradient;
    }

    @Override
    public INDArray weights() {
        return weights;
    }

    @Override
    public INDArray weightsGradient() {
        return gradient;
    }

    @Override
    public WeightOrder order() {
        return order;
    }

    @Override
    public void close() {
        List.of(words, wordsGradient, weights, gradient).forEach(INDArray::close);
    }
}
