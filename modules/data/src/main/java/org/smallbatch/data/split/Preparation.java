package org.smallbatch.data.split;

import org.smallbatch.base.Randomness;

/**
 * What turns a corpus into one repeat's data.
 *
 * @param folds used only for a corpus with no test split
 * @param trainFraction the share of the training sentences to keep
 * @param labelCorruption the probability that a training label becomes another
 */
public record Preparation(
        Randomness randomness, int folds, double trainFraction, double labelCorruption, UnknownWords unknownWords) {}
