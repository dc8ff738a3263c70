package org.smallbatch.engine.gpu;

import java.util.stream.IntStream;

/**
 * One axis of a layer: blocks of units side by side, such as an LSTM's four gates. On the card each block is padded to
 * whole quads. A padding unit has zero weights in and out, so its value and its gradients are zero, and it stays so.
 */
record UnitRows(int blocks, int size) {

    static UnitRows of(int size) {
        return new UnitRows(1, size);
    }

    int paddedSize() {
        return 4 * Tiling.divideUp(size, 4);
    }

    int padded() {
        return blocks * paddedSize();
    }

    /** Where a unit stands among the padded ones. */
    int placeOf(int unit) {
        return unit / size * paddedSize() + unit % size;
    }

    float[] pad(float[] values) {
        float[] padded = new float[padded()];
        IntStream.range(0, blocks)
                .forEach(block -> System.arraycopy(values, block * size, padded, block * paddedSize(), size));
        return padded;
    }

    float[] unpad(float[] padded) {
        float[] values = new float[blocks * size];
        IntStream.range(0, blocks)
                .forEach(block -> System.arraycopy(padded, block * paddedSize(), values, block * size, size));
        return values;
    }
}
