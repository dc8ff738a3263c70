package org.smallbatch.model;

import java.util.List;

/** What an optimizer makes of a weight's gradient g. The engines do the same in bulk. */
public sealed interface Rule {
    /** What it remembers for each weight. All start at zero. */
    List<Moment> moments();

    /** Advances one weight's moments by a step, counted from 0, and returns how far it falls at a rate of 1. */
    double move(double[] moments, double g, long step);

    /** Checkpoints store each under its name in lower case. */
    enum Moment {
        VELOCITY,
        MEAN_GRADIENT,
        MEAN_SQUARE,
        MEAN_SQUARE_MOVE
    }

    record Sgd(double momentum, boolean nesterov) implements Rule {
        private static final List<Moment> MOMENTS = List.of(Moment.VELOCITY);

        @Override
        public List<Moment> moments() {
            return momentum == 0 ? List.of() : MOMENTS;
        }

        @Override
        public double move(double[] velocity, double g, long step) {
            velocity[0] = momentum * velocity[0] + g;
            return nesterov ? g + momentum * velocity[0] : velocity[0];
        }
    }

    /** Decoupled, it is AdamW: weight decay stays out of g, and shrinks the matrices first. */
    record Adam(double beta1, double beta2, double epsilon, boolean decoupled) implements Rule {
        private static final List<Moment> MOMENTS = List.of(Moment.MEAN_GRADIENT, Moment.MEAN_SQUARE);

        @Override
        public List<Moment> moments() {
            return MOMENTS;
        }

        @Override
        public double move(double[] means, double g, long step) {
            means[0] = beta1 * means[0] + (1 - beta1) * g;
            means[1] = beta2 * means[1] + (1 - beta2) * g * g;
            return means[0] / gradientBias(step) / (Math.sqrt(means[1] / squareBias(step)) + epsilon);
        }

        /** The share of its mean that has been gathered once this step is taken. */
        public double gradientBias(long step) {
            return 1 - power(beta1, step + 1);
        }

        public double squareBias(long step) {
            return 1 - power(beta2, step + 1);
        }

        /** By squaring: Math.pow differs between machines, and StrictMath.pow allocates. */
        private static double power(double base, long exponent) {
            double product = 1;
            double square = base;
            for (long bits = exponent; bits > 0; bits >>= 1) {
                product *= (bits & 1) == 1 ? square : 1;
                square *= square;
            }
            return product;
        }
    }

    record Adadelta(double rho, double epsilon) implements Rule {
        private static final List<Moment> MOMENTS = List.of(Moment.MEAN_SQUARE, Moment.MEAN_SQUARE_MOVE);

        @Override
        public List<Moment> moments() {
            return MOMENTS;
        }

        @Override
        public double move(double[] squares, double g, long step) {
            squares[0] = rho * squares[0] + (1 - rho) * g * g;
            double move = g * Math.sqrt((squares[1] + epsilon) / (squares[0] + epsilon));
            squares[1] = rho * squares[1] + (1 - rho) * move * move;
            return move;
        }
    }
}
