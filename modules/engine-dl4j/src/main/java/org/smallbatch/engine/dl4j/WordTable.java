package org.smallbatch.engine.dl4j;

import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.api.ops.impl.scatter.ScatterUpdate.UpdateOp;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.indexing.NDArrayIndex;
import org.smallbatch.model.Network;
import org.smallbatch.model.Update;
import org.smallbatch.model.engine.State;
import org.smallbatch.model.engine.Workload;

/**
 * The whole embedding. DL4J's layer has a dense gradient, so that each step would pay for every word. The graph's table
 * is therefore small, and is lent the words of one chunk at a time.
 */
final class WordTable implements AutoCloseable {
    // [vocabulary, size]
    final INDArray weights;
    private final INDArray gradient;

    private final boolean pads;
    private final boolean frozen;
    private final double decoupledDecay;

    /** Null if a step moves only the rows that it used. */
    private final @Nullable Descent descent;

    private final BitSet used = new BitSet();

    /** The row of the small table that each word is lent to, in their order. */
    private final Map<Integer, Integer> lent = new LinkedHashMap<>();

    WordTable(Workload workload, State state) {
        Network network = workload.network();
        Update update = workload.update();
        pads = network.pads();
        frozen = update.freezeEmbeddings();
        decoupledDecay = update.decoupledDecay(network.layout().tensor(Network.EMBEDDING));
        weights = Nd4j.create(
                state.parameters().tensor(Network.EMBEDDING),
                new long[] {network.vocabulary(), network.embeddingSize()},
                'c');
        gradient = Nd4j.zeros(DataType.FLOAT, weights.shape());
        Descent dense =
                !frozen && (update.movesEveryWeight() || network.softmax().tied())
                        ? new Descent(update, flat(weights))
                        : null;
        if (dense != null) {
            state.moments()
                    .forEach((name, values) ->
                            dense.moment(name).assign(Nd4j.create(Arrays.copyOf(values, (int) weights.length()))));
        }
        descent = dense;
    }

    /** The rows that the small table needs. */
    static int lentRows(Workload workload) {
        return 1 + Math.min(workload.network().vocabulary(), Chunk.mostPlaces(workload));
    }

    /** Copies a chunk's words into the small table, and returns its tokens [rows, positions] as rows of that. */
    INDArray lend(Chunk chunk, INDArray small) {
        lent.clear();
        float[] tokens = new float[chunk.size() * chunk.positions()];
        for (int row = 0; row < chunk.size(); row++) {
            for (int position = 0; position < chunk.length(row); position++) {
                int word = chunk.token(row, position);
                tokens[row * chunk.positions() + position] =
                        pads && word == 0 ? 0 : lent.computeIfAbsent(word, first -> lent.size() + 1);
            }
        }
        if (!lent.isEmpty()) {
            try (INDArray vectors = Nd4j.pullRows(weights, 1, lentWords(), 'c')) {
                lentPart(small).assign(vectors);
            }
        }
        return Nd4j.create(tokens).reshape('c', chunk.size(), chunk.positions());
    }

    /** Adds the gradient of the words that were last lent. */
    void collect(INDArray smallGradient) {
        if (!frozen && !lent.isEmpty()) {
            lent.keySet().forEach(used::set);
            try (INDArray rows = lentPart(smallGradient).dup('c')) {
                scatter(UpdateOp.ADD, gradient, lentWords(), rows);
            }
        }
    }

    /** Takes over the gradient of a tied output layer. */
    void takeGradient(INDArray outputGradient) {
        if (!frozen) {
            gradient.addi(outputGradient);
        }
        outputGradient.assign(0);
    }

    void clearGradient() {
        if (descent != null) {
            gradient.assign(0);
        } else {
            withUsedRows(
                    rows -> scatter(UpdateOp.ASSIGN, gradient, used.stream().toArray(), rows.assign(0)));
        }
        used.clear();
    }

    double squaredGradientNorm() {
        double[] sum = {0};
        if (descent != null) {
            sum[0] = Descent.squaredNorm(flat(gradient));
        } else {
            withUsedRows(rows -> sum[0] = Descent.squaredNorm(flat(rows)));
        }
        return sum[0];
    }

    void descend(double clipFactor, double rate, long step) {
        if (descent == null) {
            withUsedRows(
                    rows -> scatter(UpdateOp.ADD, weights, used.stream().toArray(), rows.muli(-rate * clipFactor)));
            return;
        }
        if (decoupledDecay != 0) {
            weights.muli(1 - rate * decoupledDecay);
        }
        descent.step(flat(gradient), clipFactor, rate, step);
    }

    void save(State state) {
        read(weights, state.parameters().values());
        Descent dense = descent;
        if (dense != null) {
            state.moments().forEach((name, values) -> read(dense.moment(name), values));
        }
    }

    void saveGradient(float[] parameters) {
        read(gradient, parameters);
    }

    @Override
    public void close() {
        gradient.close();
        weights.close();
        if (descent != null) {
            descent.close();
        }
    }

    static void scatter(UpdateOp how, INDArray target, int[] targetRows, INDArray rows) {
        Nd4j.scatterUpdate(how, target, Nd4j.createFromArray(targetRows), rows, 1);
    }

    private void withUsedRows(Consumer<INDArray> action) {
        if (!used.isEmpty()) {
            try (INDArray rows = Nd4j.pullRows(gradient, 1, used.stream().toArray(), 'c')) {
                action.accept(rows);
            }
        }
    }

    private int[] lentWords() {
        return lent.keySet().stream().mapToInt(word -> word).toArray();
    }

    private INDArray lentPart(INDArray small) {
        return small.get(NDArrayIndex.interval(1, 1 + lent.size()), NDArrayIndex.all());
    }

    private static INDArray flat(INDArray matrix) {
        return matrix.reshape(matrix.length());
    }

    /** The embedding comes first among the parameters. */
    private static void read(INDArray values, float[] parameters) {
        System.arraycopy(values.data().asFloat(), 0, parameters, 0, (int) values.length());
    }
}
