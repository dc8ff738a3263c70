package org.smallbatch.engine.simd;

import java.util.OptionalInt;

/**
 * What passes between two stages: a row of values for each place, and the loss's derivatives by them.
 *
 * @param trains whether any weight before it needs those derivatives
 * @param dropoutSite of the dropout that the values come straight from. It takes no derivative by a unit that it dropped.
 */
record Activations(Matrix values, Matrix derivatives, Places places, boolean trains, OptionalInt dropoutSite) {
    Activations(Matrix values, Matrix derivatives, Places places, boolean trains) {
        this(values, derivatives, places, trains, OptionalInt.empty());
    }

    Activations droppedAt(int site) {
        return new Activations(values, derivatives, places, trains, OptionalInt.of(site));
    }
}
