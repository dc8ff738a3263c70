package org.smallbatch.engine.simd;

import java.util.Arrays;
import java.util.Optional;
import org.smallbatch.model.Rule;
import org.smallbatch.model.Update;
import org.smallbatch.model.engine.Lag;
import org.smallbatch.model.engine.State;

/**
 * For Adam and Adadelta. A row takes the steps that it owes together, and always before it is read. It is the arithmetic
 * of one step after another, so when it does so changes no bit. Once nothing pushes it, it only fades, in registers.
 */
final class OwedSteps implements IdleRows {
    /** No row owes more. A power of two. */
    private static final int MOST = 512;

    /** A moving row is checked once in so many steps for having stopped. */
    private static final int LAP = 32;

    private static final int FADE_WINDOW = 2 * RowKernels.WINDOW;

    private final Trainable table;
    private final Rule rule;
    private final float decay;

    // The latest steps, by their count modulo MOST.
    private final Descent[] descents = new Descent[MOST];
    private final float[] rates = new float[MOST];
    private final float[] ones = new float[MOST];

    /** The value of {@link #count} that each row stands at. Both may wrap round. */
    private final int[] taken;

    private int count;

    private final Matrix noGradient;

    /** A row, with room for the kernel to run on to a whole window. */
    private final Matrix scratch;

    OwedSteps(Arena arena, Update update, Trainable table) {
        this.table = table;
        this.rule = update.rule();
        this.decay = (float) update.coupledDecay();
        this.taken = arena.ints(table.value.rows);
        this.noGradient = Matrix.of(arena, 1, table.value.columns);
        this.scratch = Matrix.of(arena, 1, table.value.width + FADE_WINDOW);
        Arrays.setAll(descents, any -> new Descent(update));
        Arrays.fill(ones, 1);
    }

    @Override
    public void read(int token, Matrix x, int row) {
        settle(token);
        x.copyRow(row, table.value, token);
    }

    /** The used rows have been read, and so owe nothing. */
    @Override
    public void add(Descent descent, TokenSet used) {
        int place = count & (MOST - 1);
        for (int row = place; row < taken.length; row += MOST) {
            settle(row);
        }
        descents[place].use(descent.step, descent.exactRate, 1);
        rates[place] = descent.rate;
        count++;
        for (int index = 0; index < used.size(); index++) {
            taken[used.token(index)] = count;
        }
    }

    @Override
    public void load(Optional<Lag> lag) {}

    @Override
    public Optional<Lag> save(State state) {
        for (int row = 0; row < taken.length; row++) {
            settle(row);
        }
        table.write(state);
        return Optional.empty();
    }

    private void settle(int row) {
        while (taken[row] != count) {
            int first = taken[row] & (MOST - 1);
            int end = Math.min(MOST, first + (count - taken[row]));
            if (onlyFades(row)) {
                fade(row, first, end);
            } else {
                end = Math.min(end, first + LAP);
                move(row, first, end);
            }
            taken[row] += end - first;
        }
    }

    private void move(int row, int first, int end) {
        if (decay == 0 && rule instanceof Rule.Adam adam) {
            UpdateKernels.adamIdle(adam, descents, first, end, table, row);
            return;
        }
        for (int i = first; i < end; i++) {
            descents[i].apply(table, row, noGradient, 0);
        }
    }

    /** Whether nothing pushes it any more. */
    private boolean onlyFades(int row) {
        return decay == 0 && (rule instanceof Rule.Adadelta || isZero(table.moments[0], row));
    }

    private boolean isZero(Matrix values, int row) {
        int at = values.at(row);
        int zeros = noGradient.at(0);
        return Arrays.equals(values.data, at, at + values.width, noGradient.data, zeros, zeros + values.width);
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
        if (share == 0 || isZero(values, row)) {
            return;
        }
        scratch.copyRow(0, values, row);
        for (int column = 0; column < values.width; column += FADE_WINDOW) {
            UpdateKernels.fade(scratch.data, scratch.at(0, column), share, factors, first, end);
        }
        UpdateKernels.copyAbove(floor, scratch.data, scratch.at(0), values.data, values.at(row), values.width);
    }
}
