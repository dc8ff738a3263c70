package org.smallbatch.engine.dl4j;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.smallbatch.model.Layer;

/** What a {@link SameDiffGraph} must be told of a chunk, besides its words. */
final class Placeholders {
    private static final float UNSEEN = -1e30f;

    private Placeholders() {}

    /** [places, width]. */
    static INDArray dropout(Pass pass, int site, int width) {
        Chunk chunk = pass.chunk;
        int[] keys = new int[chunk.size() * chunk.positions()];
        Arrays.setAll(
                keys,
                place -> pass.dropout.vectorKey(
                        pass.step, site, chunk.rows()[place % chunk.size()], place / chunk.size()));
        return matrix(keys.length, width, (place, unit) -> pass.dropout.factor(keys[place], unit));
    }

    /** [rows, places]: the share of each place in each row's mean. */
    static INDArray means(Chunk chunk) {
        return matrix(
                chunk.size(),
                chunk.size() * chunk.positions(),
                (row, place) -> place % chunk.size() == row && place / chunk.size() < chunk.length(row)
                        ? 1.0 / chunk.length(row)
                        : 0);
    }

    /** [rows * heads, queries, keys]: what is added to the scores to hide padding and, if causal, what comes later. */
    static INDArray unseen(Chunk chunk, Layer.Block block) {
        int positions = chunk.positions();
        return matrix(
                        chunk.size() * block.heads() * positions,
                        positions,
                        (query, key) -> key >= chunk.length(query / positions / block.heads())
                                        || (block.causal() && key > query % positions)
                                ? UNSEEN
                                : 0)
                .reshape('c', -1, positions, positions);
    }

    /** [places, width]: a function of the angle by which each unit turns. */
    static INDArray angles(Chunk chunk, Layer.Block block, DoubleUnaryOperator function) {
        int half = block.headSize() / 2;
        double[] values = new double[chunk.positions() * half];
        Arrays.setAll(values, at -> function.applyAsDouble(block.angle(at / half, at % half)));
        return matrix(
                chunk.size() * chunk.positions(),
                block.width(),
                (place, unit) -> values[place / chunk.size() * half + unit % half]);
    }

    /** [width, width]: takes each pair (low, high) of a head's units to (-high, low). */
    static INDArray quarterTurn(Layer.Block block) {
        int half = block.headSize() / 2;
        return matrix(
                block.width(),
                block.width(),
                (from, to) ->
                        from % block.headSize() < half ? (to == from + half ? 1 : 0) : (to == from - half ? -1 : 0));
    }

    @FunctionalInterface
    private interface Element {
        double at(int row, int column);
    }

    private static INDArray matrix(int rows, int columns, Element element) {
        float[] values = new float[Math.multiplyExact(rows, columns)];
        for (int at = 0; at < values.length; at++) {
            values[at] = (float) element.at(at / columns, at % columns);
        }
        return Nd4j.create(values).reshape('c', rows, columns);
    }
}
