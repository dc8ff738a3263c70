package org.smallbatch.data.split;

/**
 * How training teaches a network about words that it does not know.
 *
 * @param minCount a training word seen fewer times is unknown
 * @param rate the probability that the rare words of a drawn sentence are read as unknown
 */
public record UnknownWords(int minCount, double rate) {
    /** As in the literature of the benchmarks. */
    public static final UnknownWords UNTRAINED = new UnknownWords(1, 0);
}
