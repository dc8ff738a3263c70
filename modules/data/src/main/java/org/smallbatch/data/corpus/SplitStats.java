package org.smallbatch.data.corpus;

import java.util.OptionalLong;

/**
 * The counts of a split as read, before folds.
 *
 * @param tokens after cleaning and cutting; for a language model, with each line's {@code <eos>}
 * @param labels distinct classes, tags or, for a language model, tokens
 * @param spans present for tagged data
 */
public record SplitStats(String split, long examples, long tokens, int labels, OptionalLong spans) {}
