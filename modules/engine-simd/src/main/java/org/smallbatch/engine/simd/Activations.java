package org.smallbatch.engine.simd;

/**
 * What passes between two stages: a row of values for each place, and the loss's derivatives by them.
 *
 * @param trains whether any weight before it needs those derivatives
 */
record Activations(Matrix values, Matrix derivatives, Places places, boolean trains) {}
