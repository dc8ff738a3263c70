package org.smallbatch.data;

/**
 * The rows of one step, as places in {@link #examples()}. A row is a sentence or, for language modelling, the next
 * window of one stream; then all rows are equally long. It is refilled in place, so that a step allocates nothing.
 */
public final class Batch {
    private final Examples examples;
    private final int[] tokenStarts;
    private final int[] lengths;
    private final int[] labelStarts;
    private int size;
    private boolean continues;

    public Batch(Examples examples, int capacity) {
        this.examples = examples;
        this.tokenStarts = new int[capacity];
        this.lengths = new int[capacity];
        this.labelStarts = new int[capacity];
    }

    /** Empties the batch, and says whether its next rows go on from the previous step's. */
    public void clear(boolean continues) {
        this.size = 0;
        this.continues = continues;
    }

    public void addSentence(int sentence) {
        add(examples.offsets()[sentence], examples.length(sentence), examples.labelStart(sentence));
    }

    public void addWindow(int start, int length) {
        add(start, length, start);
    }

    public void add(int tokenStart, int length, int labelStart) {
        tokenStarts[size] = tokenStart;
        lengths[size] = length;
        labelStarts[size] = labelStart;
        size++;
    }

    public Examples examples() {
        return examples;
    }

    public int size() {
        return size;
    }

    /** Whether a language model starts from its carried state rather than from zero. */
    public boolean continues() {
        return continues;
    }

    public int tokenStart(int row) {
        return tokenStarts[row];
    }

    public int length(int row) {
        return lengths[row];
    }

    public int labelStart(int row) {
        return labelStarts[row];
    }
}
