package org.smallbatch.engine.simd;

import org.jspecify.annotations.Nullable;

/**
 * One LSTM layer in one direction.
 *
 * <pre>
 * i, f, g, o = sigmoid, sigmoid, tanh, sigmoid of (x W + h U + b)
 * c = f c + i g
 * h = o tanh(c)
 * </pre>
 *
 * Only the products with U run once for each time. The others are each one product over all tokens of the chunk.
 */
final class Lstm {

    /** From so many tokens in times with several rows, it pays to transpose U once for the backward pass. */
    private static final int TRANSPOSING_TOKENS = 48;

    /** The caller may set its h and c before a forward pass, and read them after. */
    final Cells cells;

    private final Products products;

    private final boolean reversed;

    private final Weights inputWeights; // W [inputs, 4 * hidden]
    private final Weights hiddenWeights; // U [hidden, 4 * hidden]
    private final Weights bias; // b [1, 4 * hidden]
    private final Inputs previousH;
    private final Matrix hiddenTransposed; // scratch for U'
    private boolean beganFromRest;

    /** @param name as in PyTorch, such as l0 or l0_reverse */
    Lstm(Workspace workspace, String name, boolean reversed, ChunkSize size) {
        this.products = workspace.products;

        this.reversed = reversed;
        this.inputWeights = workspace.linear("lstm.weight_ih_" + name);
        this.hiddenWeights = workspace.linear("lstm.weight_hh_" + name);
        this.bias = workspace.bias("lstm.bias_ih_" + name);
        int hidden = hiddenWeights.value.rows;
        this.hiddenTransposed = workspace.bandedScratch(4 * hidden, hidden);
        this.cells = new Cells(workspace.arena, hidden, size);
        this.previousH = new Inputs(workspace, cells.previousH);
    }

    /**
     * From x [tokens, inputs], overwrites {@code hidden} columns of y from {@code yColumn} on.
     *
     * @param fromRest start from zeros rather than from the h and c of {@link #cells}
     */
    void forward(Packing packing, Inputs x, Matrix y, int yColumn, boolean fromRest) {
        beganFromRest = fromRest;
        if (fromRest) {
            cells.h.clearRows(packing.rows());
            cells.c.clearRows(packing.rows());
        }
        inputWeights.forward(x, bias, cells.gates);
        for (int turn = 0; turn < packing.times(); turn++) {
            int time = time(packing, turn);
            int start = packing.start(time);
            if (turn > 0 || !fromRest) {
                addRecurrence(start, goingOn(packing, turn), turn);
            }
            for (int rank = 0; rank < packing.running(time); rank++) {
                cells.advance(rank, start + rank);
                System.arraycopy(cells.h.data, cells.h.at(rank), y.data, y.at(start + rank, yColumn), cells.hidden);
            }
        }
    }

    private int time(Packing packing, int turn) {
        return reversed ? packing.times() - 1 - turn : turn;
    }

    /** The rows that bring a state to a turn. From the right, the others only begin there. */
    private int goingOn(Packing packing, int turn) {
        return packing.running(time(packing, reversed && turn > 0 ? turn - 1 : turn));
    }

    /** gates += h U. */
    private void addRecurrence(int start, int rows, int turn) {
        Matrix gates = cells.gates;
        if (rows == 1) {
            products.addRowTimes(gates, start, cells.h, 0, hiddenWeights.value, turn % 2 == 1);
        } else {
            products.addTimes(gates, start, cells.h, 0, hiddenWeights.value, rows);
        }
    }

    /** From the same columns of dy, adds to the gradients and, unless it is null, overwrites dx [tokens, inputs]. */
    void backward(Packing packing, Inputs x, Matrix dy, int yColumn, @Nullable Matrix dx) {
        cells.dh.clearRows(packing.rows());
        cells.dc.clearRows(packing.rows());
        boolean transposed = packing.tokens() - packing.times() >= TRANSPOSING_TOKENS;
        if (transposed) {
            hiddenTransposed.copyTransposed(hiddenWeights.value);
        }
        for (int turn = packing.times() - 1; turn >= 0; turn--) {
            int time = time(packing, turn);
            int start = packing.start(time);
            for (int rank = 0; rank < packing.running(time); rank++) {
                CellKernels.backward(cells, rank, start + rank, dy.data, dy.at(start + rank, yColumn));
            }
            if (turn > 0) {
                recurrenceBackward(start, goingOn(packing, turn), turn, transposed);
            }
        }
        takePreviousH(packing);
        hiddenWeights.addGradient(previousH, cells.gates);
        if (dx == null) {
            inputWeights.addGradient(x, cells.gates);
        } else {
            inputWeights.backward(x, cells.gates, dx, 0);
        }
        bias.addGradientRows(cells.gates, 0, packing.tokens());
    }

    /** Leaves out the time that the forward pass began with, if that was from zeros. */
    private void takePreviousH(Packing packing) {
        int zeros = beganFromRest && packing.times() > 0 ? packing.running(time(packing, 0)) : 0;
        previousH.take(0, packing.tokens() - (reversed ? zeros : 0));
        previousH.startWithZeros(reversed ? 0 : zeros);
    }

    /** dh = the gates' derivatives times U'. */
    private void recurrenceBackward(int start, int rows, int turn, boolean transposed) {
        Matrix dh = cells.dh;
        Matrix dGates = cells.gates;
        if (rows == 1) {
            products.rowTimesTransposed(dh, 0, dGates, start, hiddenWeights.value, turn % 2 == 1);
        } else if (transposed) {
            dh.clearRows(rows);
            products.addTimes(dh, 0, dGates, start, hiddenTransposed, rows);
        } else {
            products.timesTransposed(dh, 0, dGates, start, hiddenWeights.value, rows);
        }
    }
}
