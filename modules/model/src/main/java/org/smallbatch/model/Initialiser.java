package org.smallbatch.model;

import java.util.Arrays;
import org.smallbatch.base.Draws;

/** How a tensor's values start. */
public interface Initialiser {

    Initialiser ZERO = new Constant(0);
    Initialiser ONE = new Constant(1);

    /** GPT-2's, for a Transformer's matrices. */
    Normal GPT = new Normal(0.02);

    /** PyTorch's default for a linear map and its bias. */
    static Initialiser fanIn(int inputs) {
        return new Uniform(Math.sqrt(1.0 / inputs));
    }

    void fill(float[] values, int from, int to, Draws draws);

    record Constant(float value) implements Initialiser {
        @Override
        public void fill(float[] values, int from, int to, Draws draws) {
            Arrays.fill(values, from, to, value);
        }
    }

    record Uniform(double bound) implements Initialiser {
        @Override
        public void fill(float[] values, int from, int to, Draws draws) {
            for (int at = from; at < to; at++) {
                values[at] = (float) (bound * (2 * draws.uniform(at - from) - 1));
            }
        }
    }

    /** By Marsaglia's polar method. StrictMath gives the same bits on every machine. */
    record Normal(double deviation) implements Initialiser {
        @Override
        public void fill(float[] values, int from, int to, Draws draws) {
            long drawn = 0;
            int at = from;
            while (at < to) {
                double x = 2 * draws.uniform(drawn++) - 1;
                double y = 2 * draws.uniform(drawn++) - 1;
                double square = x * x + y * y;
                if (square > 0 && square < 1) {
                    double scale = deviation * Math.sqrt(-2 * StrictMath.log(square) / square);
                    values[at++] = (float) (x * scale);
                    if (at < to) {
                        values[at++] = (float) (y * scale);
                    }
                }
            }
        }
    }
}
