package org.smallbatch.engine.simd;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static org.smallbatch.engine.simd.Lanes.EXACT;
import static org.smallbatch.engine.simd.Lanes.FLOATS;
import static org.smallbatch.engine.simd.Lanes.LANES;
import static org.smallbatch.engine.simd.Lanes.TINY;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;

/** The element-wise arithmetic of an {@link Lstm} for one token, whose state is in the row of its rank. */
final class CellKernels {
    private CellKernels() {}

    /** c = f c + i g, with a copy in tanhC for squashing. */
    static void updateCell(Cells cells, int rank, int token) {
        int hidden = cells.hidden;
        float[] gates = cells.gates.data;
        float[] c = cells.c.data;
        int gate = cells.gates.at(token);
        int cAt = cells.c.at(rank);
        int previousAt = cells.previousC.at(token);
        int tanhAt = cells.tanhC.at(token);
        for (int unit = 0; unit < hidden; unit += LANES) {
            FloatVector i = fromArray(FLOATS, gates, gate + unit);
            FloatVector f = fromArray(FLOATS, gates, gate + hidden + unit);
            FloatVector g = fromArray(FLOATS, gates, gate + 2 * hidden + unit);
            FloatVector before = fromArray(FLOATS, c, cAt + unit);
            FloatVector after = f.fma(before, i.mul(g)).mul(fromArray(FLOATS, cells.units, unit));
            after = after.blend(0, after.abs().lt(TINY));
            before.intoArray(cells.previousC.data, previousAt + unit);
            after.intoArray(c, cAt + unit);
            after.intoArray(cells.tanhC.data, tanhAt + unit);
        }
    }

    /** h = o tanh(c). */
    static void updateHidden(Cells cells, int rank, int token) {
        float[] h = cells.h.data;
        int outputGate = cells.gates.at(token) + 3 * cells.hidden;
        int hAt = cells.h.at(rank);
        int previousAt = cells.previousH.at(token);
        int tanhAt = cells.tanhC.at(token);
        for (int unit = 0; unit < cells.hidden; unit += LANES) {
            fromArray(FLOATS, h, hAt + unit).intoArray(cells.previousH.data, previousAt + unit);
            fromArray(FLOATS, cells.gates.data, outputGate + unit)
                    .mul(fromArray(FLOATS, cells.tanhC.data, tanhAt + unit))
                    .mul(fromArray(FLOATS, cells.units, unit))
                    .intoArray(h, hAt + unit);
        }
    }

    /** From dy and dh, replaces a token's gates by their derivatives and takes dc back one time. */
    static void backward(Cells cells, int rank, int token, float[] dy, int dyAt) {
        int hidden = cells.hidden;
        float[] gates = cells.gates.data;
        int gate = cells.gates.at(token);
        int dhAt = cells.dh.at(rank);
        int dcAt = cells.dc.at(rank);
        int previousAt = cells.previousC.at(token);
        int tanhAt = cells.tanhC.at(token);
        FloatVector one = broadcast(FLOATS, 1f);
        for (int unit = 0; unit < hidden; unit += LANES) {
            FloatVector units = fromArray(FLOATS, cells.units, unit);
            FloatVector i = fromArray(FLOATS, gates, gate + unit);
            FloatVector f = fromArray(FLOATS, gates, gate + hidden + unit);
            FloatVector g = fromArray(FLOATS, gates, gate + 2 * hidden + unit);
            FloatVector o = fromArray(FLOATS, gates, gate + 3 * hidden + unit);
            FloatVector tanh = fromArray(FLOATS, cells.tanhC.data, tanhAt + unit);
            FloatVector before = fromArray(FLOATS, cells.previousC.data, previousAt + unit);

            FloatVector dHidden =
                    fromArray(FLOATS, dy, dyAt + unit).fma(units, fromArray(FLOATS, cells.dh.data, dhAt + unit));
            dHidden = dHidden.blend(0, dHidden.abs().lt(TINY));
            FloatVector dCell =
                    dHidden.mul(o).fma(one.sub(tanh.mul(tanh)), fromArray(FLOATS, cells.dc.data, dcAt + unit));
            dCell = dCell.blend(0, dCell.abs().lt(TINY));

            // A gate's last vector runs into the next gate, and puts back what it found there.
            VectorMask<Float> past = units.lt(1);
            EXACT.cast(dCell.mul(g).mul(i).mul(one.sub(i)).blend(i, past)).intoArray(gates, gate + unit);
            EXACT.cast(dCell.mul(before).mul(f).mul(one.sub(f)).blend(f, past)).intoArray(gates, gate + hidden + unit);
            EXACT.cast(dCell.mul(i).mul(one.sub(g.mul(g))).blend(g, past)).intoArray(gates, gate + 2 * hidden + unit);
            EXACT.cast(dHidden.mul(tanh).mul(o).mul(one.sub(o))).intoArray(gates, gate + 3 * hidden + unit);
            EXACT.cast(dCell.mul(f)).intoArray(cells.dc.data, dcAt + unit);
        }
    }
}
