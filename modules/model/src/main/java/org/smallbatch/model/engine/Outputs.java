package org.smallbatch.model.engine;

/**
 * The answer to a {@link Query}, with one entry for each of its labels.
 *
 * @param predicted [labels] the most probable output, the first among equals; in range even if weights are not finite
 * @param losses [labels] the negative log probability of the label
 * @param probabilities [labels, outputs], or empty unless asked for
 * @param carried one stream's state after the last token; empty if the network carries none
 */
public record Outputs(int[] predicted, float[] losses, float[] probabilities, float[] carried) {}
