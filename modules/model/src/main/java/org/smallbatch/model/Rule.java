package org.smallbatch.model;

import java.util.List;

/** What an optimizer makes of a weight w and its gradient g. */
public sealed interface Rule {

    /** What it remembers for each weight. All start at zero. */
    List<Moment> moments();

    /** Checkpoints store each under its name in lower case. */
    enum Moment {
        VELOCITY
    }

    /** {@code velocity = momentum * velocity + g; w -= rate * velocity}. */
    record Sgd(double momentum) implements Rule {
        private static final List<Moment> VELOCITY = List.of(Moment.VELOCITY);

        @Override
        public List<Moment> moments() {
            return momentum == 0 ? List.of() : VELOCITY;
        }
    }
}
