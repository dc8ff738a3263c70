package org.smallbatch.engine.simd;

import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import org.smallbatch.model.Rule;
import org.smallbatch.model.engine.Lag;
import org.smallbatch.model.engine.State;

/**
 * With no gradient, a step of SGD is linear in a weight and its velocity. So a row takes all the steps that it owes as
 * one jump, by the product of their matrices. It lands only for a gradient or at the end of a lap: reading or saving it
 * leaves it where it was.
 */
final class Coasting implements IdleRows {
    /** A step costs a product for each step of its lap, and a lap costs a pass over the table. */
    private static final int LAP = 1024;

    private final Trainable table;
    /** Without momentum, one row of zeros. */
    private final Matrix velocities;

    private final Rule.Sgd rule;
    private final double decay;

    /** Of the steps of this lap. */
    private final float[] rates = new float[LAP];
    /** How many of them each row has taken. */
    private final int[] taken;
    /** For each such number, the way from there to now. */
    private final Jump[] jumps = new Jump[LAP + 1];

    private int steps;

    /** A row's weights and velocities, on their way elsewhere or not wanted. */
    private final Matrix scratch;

    /** What becomes of a weight w and a velocity v: wv is the share of v that w gains. */
    static final class Jump {
        double ww;
        double wv;
        double vw;
        double vv;
    }

    Coasting(Arena arena, Rule.Sgd rule, double decay, Trainable table) {
        this.table = table;
        this.rule = rule;
        this.decay = (float) decay;
        this.taken = arena.ints(table.value.rows);
        this.scratch = Matrix.of(arena, 2, table.value.columns);
        this.velocities = table.moments.length == 0 ? Matrix.of(arena, 1, table.value.columns) : table.moments[0];
        Arrays.setAll(jumps, any -> new Jump());
        standStill();
    }

    @Override
    public void read(int token, Matrix x, int row) {
        jump(token, x, row, scratch, 1);
    }

    @Override
    public void add(Descent descent, TokenSet used) {
        if (steps == LAP) {
            for (int row = 0; row < taken.length; row++) {
                land(row);
            }
            Arrays.fill(taken, 0);
            steps = 0;
            standStill();
        }
        for (int index = 0; index < used.size(); index++) {
            land(used.token(index));
            taken[used.token(index)] = steps + 1;
        }
        extend(descent.rate);
    }

    private void land(int row) {
        if (rule.momentum() == 0) {
            jump(row, table.value, row, scratch, 1);
        } else {
            jump(row, table.value, row, velocities, row);
        }
    }

    private void jump(int row, Matrix w, int wRow, Matrix v, int vRow) {
        int velocityAt = velocities.at(rule.momentum() == 0 ? 0 : row);
        UpdateKernels.jump(
                jumps[taken[row]],
                table.value.data,
                table.value.at(row),
                velocities.data,
                velocityAt,
                w.data,
                w.at(wRow),
                v.data,
                v.at(vRow),
                table.value.width);
    }

    private void extend(float rate) {
        double momentum = (float) rule.momentum();
        // The weight falls by the rate times these shares of the new velocity and of itself.
        double ofVelocity = rate * (rule.nesterov() ? momentum : 1);
        double ofWeight = rule.nesterov() ? rate * decay : 0;
        for (int from = 0; from <= steps; from++) {
            Jump jump = jumps[from];
            jump.vw = flushed(momentum * jump.vw + decay * jump.ww);
            jump.vv = flushed(momentum * jump.vv + decay * jump.wv);
            jump.ww = flushed(jump.ww - ofVelocity * jump.vw - ofWeight * jump.ww);
            jump.wv = flushed(jump.wv - ofVelocity * jump.vv - ofWeight * jump.wv);
        }
        rates[steps++] = rate;
        standStill();
    }

    private static double flushed(double share) {
        return Math.abs(share) < Lanes.TINY ? 0 : share;
    }

    private void standStill() {
        Jump none = jumps[steps];
        none.ww = 1;
        none.wv = 0;
        none.vw = 0;
        none.vv = 1;
    }

    @Override
    public void load(Optional<Lag> stored) {
        stored.ifPresent(lag -> {
            for (float rate : lag.rates()) {
                extend(rate);
            }
            Arrays.setAll(taken, row -> (int) lag.taken()[row]);
            table.mapping.read(lag.weights(), table.value);
            for (Matrix velocity : table.moments) {
                table.mapping.read(lag.velocities(), velocity);
            }
        });
    }

    @Override
    public Optional<Lag> save(State state) {
        int length = table.value.rows * table.value.columns;
        var lag = new Lag(
                Arrays.copyOf(rates, steps),
                new float[taken.length],
                new float[length],
                new float[table.moments.length * length]);
        table.mapping.write(table.value, lag.weights());
        for (int row = 0; row < taken.length; row++) {
            lag.taken()[row] = taken[row];
            jump(row, scratch, 0, scratch, 1);
            table.mapping.writeRow(scratch, 0, row, state.parameters().values());
            for (Matrix velocity : table.moments) {
                table.mapping.writeRow(velocity, row, row, lag.velocities());
                table.mapping.writeRow(
                        scratch, 1, row, Objects.requireNonNull(state.moments().get(Rule.Moment.VELOCITY)));
            }
        }
        return Optional.of(lag);
    }
}
