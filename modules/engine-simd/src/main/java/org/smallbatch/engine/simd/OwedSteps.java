package org.smallbatch.engine.simd;

import java.util.Arrays;
import org.smallbatch.model.Rule;
import org.smallbatch.model.Update;

/**
 * The steps that rows of the embedding take without a gradient. A row takes them late and together, mostly in
 * registers, and always before it is read. It is the arithmetic of one step after another, so when it does so changes no
 * bit. A closed form would be quicker, but its rounding would depend on when the weights were saved.
 */
final class OwedSteps {
    /** No row owes more. A power of two. */
    private static final int MOST = 512;

    /** A coasting row's tiny values become zero once in so many steps, and after any step that shrinks it by this share. */
    private static final int LAP = 64;

    private static final double STEEP = 0.1;

    private static final int FADE_WINDOW = 2 * RowKernels.WINDOW;

    private final Trainable table;
    private final Rule rule;
    private final float decay;

    // The latest steps, by their count modulo MOST.
    private final Descent[] descents = new Descent[MOST];
    private final float[] rates = new float[MOST];
    private final boolean[] endsLap = new boolean[MOST];
    private final float[] ones = new float[MOST];

    /** The value of {@link #count} that each row stands at. Both may wrap round. */
    private final int[] taken;

    private int count;

    private final Matrix noGradient;

    /** A row and its velocity, with room for the kernels to run on to a whole window. */
    private final Matrix scratch;

    OwedSteps(Arena arena, Update update, Trainable table) {
        this.table = table;
        this.rule = update.rule();
        this.decay = (float) update.coupledDecay();
        this.taken = arena.ints(table.value.rows);
        this.noGradient = Matrix.of(arena, 1, table.value.columns);
        this.scratch = Matrix.of(arena, 2, table.value.width + FADE_WINDOW);
        Arrays.setAll(descents, any -> new Descent(update));
        Arrays.fill(ones, 1);
    }

    /** The used rows, which have been read and so owe nothing, are about to take this step. The rest will owe it. */
    void add(long step, double rate, TokenSet used) {
        int place = count & (MOST - 1);
        for (int row = place; row < taken.length; row += MOST) {
            settle(row);
        }
        descents[place].use(step, rate, 1);
        rates[place] = (float) rate;
        endsLap[place] = step % LAP == 0 || rate * decay > STEEP;
        count++;
        for (int index = 0; index < used.size(); index++) {
            taken[used.token(index)] = count;
        }
    }

    void settleAll() {
        for (int row = 0; row < taken.length; row++) {
            settle(row);
        }
    }

    void settle(int row) {
        while (taken[row] != count) {
            int first = taken[row] & (MOST - 1);
            int end = Math.min(MOST, first + (count - taken[row]));
            if (onlyFades(row)) {
                fade(row, first, end);
            } else {
                end = lapEnd(first, end);
                move(row, first, end);
            }
            taken[row] += end - first;
        }
    }

    private int lapEnd(int first, int end) {
        int last = first;
        while (last + 1 < end && !endsLap[last]) {
            last++;
        }
        return last + 1;
    }

    /** Whether nothing pushes it any more. */
    private boolean onlyFades(int row) {
        return decay == 0
                && (rule instanceof Rule.Adadelta || table.moments.length == 0 || table.moments[0].isZero(row));
    }

    private void fade(int row, int first, int end) {
        if (rule instanceof Rule.Adam adam) {
            fade(table.value, row, table.decoupledDecay, rates, first, end, Lanes.TINY);
            fade(table.moments[1], row, (float) (1 - adam.beta2()), ones, first, end, UpdateKernels.TINY_SQUARE);
        } else if (rule instanceof Rule.Adadelta adadelta) {
            for (Matrix moment : table.moments) {
                fade(moment, row, (float) (1 - adadelta.rho()), ones, first, end, UpdateKernels.TINY_SQUARE);
            }
        }
    }

    private void fade(Matrix values, int row, float share, float[] factors, int first, int end, float floor) {
        if (share == 0 || values.isZero(row)) {
            return;
        }
        scratch.copyRow(0, values, row);
        for (int column = 0; column < values.width; column += FADE_WINDOW) {
            UpdateKernels.fade(scratch.data, scratch.at(0, column), share, factors, first, end);
        }
        UpdateKernels.copyAbove(floor, scratch.data, scratch.at(0), values.data, values.at(row), values.width);
    }

    private void move(int row, int first, int end) {
        if (!(rule instanceof Rule.Sgd sgd) || sgd.nesterov()) {
            for (int i = first; i < end; i++) {
                descents[i].apply(table, row, noGradient, 0);
            }
            return;
        }
        Matrix value = table.value;
        scratch.copyRow(0, value, row);
        for (Matrix velocity : table.moments) {
            scratch.copyRow(1, velocity, row);
        }
        for (int column = 0; column < value.width; column += RowKernels.WINDOW) {
            UpdateKernels.coast(
                    scratch.data,
                    scratch.at(0, column),
                    scratch.at(1, column),
                    (float) sgd.momentum(),
                    decay,
                    rates,
                    first,
                    end);
        }
        // Without decay a velocity only shrinks, so it makes no difference when it is found to be tiny.
        float floor = endsLap[end - 1] || decay == 0 ? Lanes.TINY : 0;
        UpdateKernels.copyAbove(floor, scratch.data, scratch.at(0), value.data, value.at(row), value.width);
        for (Matrix velocity : table.moments) {
            UpdateKernels.copyAbove(floor, scratch.data, scratch.at(1), velocity.data, velocity.at(row), value.width);
        }
    }
}
