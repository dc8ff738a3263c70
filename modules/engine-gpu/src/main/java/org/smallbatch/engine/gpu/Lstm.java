package org.smallbatch.engine.gpu;

import java.util.List;

/** Records one direction of one LSTM layer. Only the recurrent products go step by step; the rest span the chunk. */
final class Lstm {
    // As in lstm-row.cl.
    private static final int STEPS_PER_ROUND = 64;
    private static final int ROW_SHARE = 5;

    private final Matrix inputWeights;
    private final Matrix recurrentWeights;
    private final Matrix bias;
    private final boolean reversed;
    private final int hidden;
    private final Matrix gates;
    private final Matrix hBefore;
    private final Matrix cBefore;
    private final Matrix h;
    private final Matrix c;

    Lstm(Workspace workspace, String direction, boolean reversed, UnitRows inputs, int units) {
        this.reversed = reversed;
        var gateUnits = new UnitRows(4, units);
        inputWeights = workspace.layout().matrix("lstm.weight_ih_" + direction, gateUnits, inputs);
        recurrentWeights = workspace.layout().matrix("lstm.weight_hh_" + direction, gateUnits, UnitRows.of(units));
        bias = workspace.layout().vector("lstm.bias_ih_" + direction, gateUnits);
        hidden = recurrentWeights.columns();
        gates = workspace.matrix(4 * hidden);
        hBefore = workspace.matrix(hidden);
        cBefore = workspace.matrix(hidden);
        h = workspace.matrix(hidden);
        c = workspace.matrix(hidden);
    }

    /** Takes the running state [rows, hidden] from these addresses; {@link Tape#NONE} gives zeros. */
    void startFrom(Tape tape, int rows, int hAt, int cAt) {
        tape.copy(h.at(), hAt, rows * hidden);
        tape.copy(c.at(), cAt, rows * hidden);
    }

    /** Must come before {@link #backward}, which uses the running state for its gradient. */
    void keepState(Tape tape, int rows, int hAt, int cAt) {
        tape.copy(hAt, h.at(), rows * hidden);
        tape.copy(cAt, c.at(), rows * hidden);
    }

    void forward(Tape tape, Packing packing, Matrix input, Matrix output) {
        Product.set(gates.top(packing.positions()), input, inputWeights.transposed(), bias)
                .record(tape);
        walk(tape, true, packing, output);
    }

    /** The reversed direction comes second, so it adds to the input's gradient. */
    void backward(Tape tape, Packing packing, Activation input, Matrix dOutput, GradientSink sink) {
        startFrom(tape, packing.rows(), Tape.NONE, Tape.NONE);
        walk(tape, false, packing, dOutput);
        Matrix dGates = gates.top(packing.positions());
        sink.addLinear(tape, recurrentWeights, Matrix.ABSENT, dGates, hBefore.top(packing.positions()));
        if (input.trains()) {
            new Product(input.gradient(), dGates, inputWeights, Matrix.ABSENT, reversed, Scale.ONE, Matrix.ABSENT)
                    .record(tape);
        }
        sink.addLinear(tape, inputWeights, bias, dGates, input.values());
    }

    /** A row that joins late finds its state still zero, since no earlier step has touched it. */
    private void walk(Tape tape, boolean forward, Packing packing, Matrix output) {
        boolean againstTime = forward == reversed;
        List<Packing.Run> runs = packing.runs();
        for (int i = 0; i < runs.size(); i++) {
            Packing.Run run = runs.get(againstTime ? runs.size() - 1 - i : i);
            if (run.rows() == 1 && rowFitsLocalMemory()) {
                int rounds = Tiling.divideUp(run.steps(), STEPS_PER_ROUND);
                long cost = (Tape.WORD_COST + 8L * run.steps() / rounds) * recurrentWeights.size();
                tape.add(forward ? Op.LSTM_ROW_FORWARD : Op.LSTM_ROW_BACKWARD, rounds, cost);
                addRecurrence(tape, run, againstTime, output);
            } else {
                Product product = forward
                        ? Product.add(gates.top(run.rows()), h.top(run.rows()), recurrentWeights.transposed())
                        : Product.set(h.top(run.rows()), gates.top(run.rows()), recurrentWeights, Matrix.ABSENT);
                Tiling tiling = product.tiling();
                int rounds = run.steps() * (tiling.tiles() + 1);
                tape.add(
                        forward ? Op.LSTM_FORWARD : Op.LSTM_BACKWARD,
                        rounds,
                        tiling.tileCost(product.a().columns()));
                addRecurrence(tape, run, againstTime, output);
                product.addFields(tape.fields(tiling.tiles()), tiling);
            }
        }
    }

    /** Whether lstm-row.cl has room for a partial sum of each gate from each slice of h. It has up to 200 units. */
    private boolean rowFitsLocalMemory() {
        return (long) hidden * Tiling.divideUp(hidden / 4, ROW_SHARE) <= Tiling.SCRATCH_QUADS;
    }

    /** The fields of struct Recurrence. */
    private void addRecurrence(Tape tape, Packing.Run run, boolean againstTime, Matrix output) {
        tape.fields(run.rows(), hidden, run.steps())
                .fields(againstTime ? run.lastPosition() : run.firstPosition(), againstTime ? -run.rows() : run.rows())
                .fields(recurrentWeights.at(), gates.at(), hBefore.at(), cBefore.at(), h.at(), c.at())
                .fields(output.at(), output.stride());
    }
}
