package org.smallbatch.engine.simd;

/** The state that forward passes start from and advance in place: parts [streams, units], one after another. */
final class Carried {
    private int units;
    private float[] values = {};

    /** Returns how many units come before these. */
    int reserve(int count) {
        units += count;
        return units - count;
    }

    void use(float[] values) {
        this.values = values;
    }

    void restore(int unitsBefore, Matrix state, Packing packing) {
        state.clearRows(packing.rows());
        for (int rank = 0; rank < packing.rows(); rank++) {
            System.arraycopy(values, at(unitsBefore, state, packing, rank), state.data, state.at(rank), state.columns);
        }
    }

    void keep(int unitsBefore, Matrix state, Packing packing) {
        for (int rank = 0; rank < packing.rows(); rank++) {
            System.arraycopy(state.data, state.at(rank), values, at(unitsBefore, state, packing, rank), state.columns);
        }
    }

    private int at(int unitsBefore, Matrix state, Packing packing, int rank) {
        return values.length / units * unitsBefore + packing.batchRow(rank) * state.columns;
    }
}
