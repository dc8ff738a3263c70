package org.smallbatch.data;

/** What the readers refuse to go past. Each is far above real use, so passing one means a misread or damaged file. */
public final class Limits {
    /** Characters in a line, or in a row that quotes carry over several lines. */
    public static final int LINE = 10_000_000;

    /** Tokens in a sentence to classify or tag, after {@code max_length}. */
    public static final int SENTENCE = 50_000;

    /** Distinct words in a corpus. */
    public static final int VOCABULARY = 5_000_000;

    /** What the words may take of a model file, whose format allows its header 100 MB. Folds differ a little. */
    public static final int MODEL_WORD_BYTES = 90_000_000;

    /** In a trial. Its curve is held in memory, and written whole into each checkpoint. */
    public static final int EVALUATIONS = 1_000_000;

    /** Distinct classes or tags. */
    public static final int CLASSES = 10_000;

    /** Tokens in a split, which must fit one array. */
    public static final int TOKENS = 1_000_000_000;

    /** Numbers in a word vector. */
    public static final int DIMENSIONS = 10_000;

    private Limits() {}
}
