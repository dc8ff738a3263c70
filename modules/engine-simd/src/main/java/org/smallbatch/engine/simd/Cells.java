package org.smallbatch.engine.simd;

import java.util.Arrays;

/** The state of an {@link Lstm}, what its forward pass keeps for the backward pass, and their derivatives. */
final class Cells {
    final int hidden;

    // [rows by rank, hidden]
    final Matrix h;
    final Matrix c;
    final Matrix dh;
    final Matrix dc;

    /** [tokens, 4 * hidden]. The backward pass replaces them by the derivatives by their values before squashing. */
    final Matrix gates;

    // [tokens, hidden]
    final Matrix previousH;
    final Matrix previousC;
    final Matrix tanhC;

    /** 1 for each unit and 0 for the padding, where a gate's last vector overlaps the next gate. */
    final float[] units;

    private final float[] gateSlopes;

    Cells(Arena arena, int hidden, ChunkSize size) {
        this.hidden = hidden;
        this.h = Matrix.of(arena, size.rows(), hidden);
        this.c = h.twin(arena);
        this.dh = h.twin(arena);
        this.dc = h.twin(arena);
        this.gates = Matrix.ofPanels(arena, size.tokens(), 3 * hidden + h.width);
        this.previousH = Matrix.of(arena, size.tokens(), hidden);
        this.previousC = previousH.twin(arena);
        this.tanhC = previousH.twin(arena);
        this.units = arena.floats(h.width);
        Arrays.fill(units, 0, Math.min(hidden, units.length), 1);
        this.gateSlopes = arena.floats(Lanes.roundUp(4 * hidden));
        for (int i = 0; i < gateSlopes.length; i++) {
            // The padding takes tanh too, which leaves it zero.
            gateSlopes[i] = i / hidden == 2 || i >= 4 * hidden ? 1 : 0.5f;
        }
    }

    /** Squashes a token's gates in place, and advances the state of its rank. */
    void advance(int rank, int token) {
        ExponentialKernels.squash(gates.data, gates.at(token), gateSlopes.length, gateSlopes);
        CellKernels.updateCell(this, rank, token);
        ExponentialKernels.squash(tanhC.data, tanhC.at(token), tanhC.width, units);
        CellKernels.updateHidden(this, rank, token);
    }
}
