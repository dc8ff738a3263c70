package org.smallbatch.model.engine;

import org.smallbatch.model.Network;
import org.smallbatch.model.Update;

/**
 * What a slot is sized for.
 *
 * @param batchSize the most rows in a batch, which may be all of train: engines work through it in bounded memory
 * @param longestRow the longest sentence in any batch or query or, for a language model, the longest training window
 */
public record Workload(Network network, Update update, int batchSize, int longestRow) {}
