package org.smallbatch.data;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Numbered sentences with their labels, in flat arrays that nobody writes to. For language modelling the sentences run
 * on as one stream, and a token's label is the token after it.
 *
 * @param tokens [tokens] ids in the vocabulary
 * @param offsets [sentences + 1] sentence i is tokens offsets[i] to offsets[i + 1]; it may be empty
 * @param labels [sentences] for classification, otherwise [tokens]
 */
public record Examples(Task task, int[] tokens, int[] offsets, int[] labels) {

    public Examples {
        int expected = task == Task.CLASSIFICATION ? offsets.length - 1 : tokens.length;
        if (offsets[offsets.length - 1] != tokens.length || labels.length != expected) {
            throw new IllegalArgumentException("tokens, offsets and labels do not match");
        }
    }

    /** From a row of tokens and a row of labels per sentence. */
    public static Examples of(Task task, int[][] tokens, int[][] labels) {
        int[] offsets = new int[tokens.length + 1];
        for (int i = 0; i < tokens.length; i++) {
            offsets[i + 1] = offsets[i] + tokens[i].length;
        }
        return new Examples(task, flat(tokens), offsets, flat(labels));
    }

    /** Running text, with each window of it for a sentence. The last may be short. */
    public static Examples windows(int[] tokens, int[] next, int window) {
        int[] offsets = IntStream.concat(
                        IntStream.iterate(0, start -> start < tokens.length, start -> start + window),
                        IntStream.of(tokens.length))
                .toArray();
        return new Examples(Task.LANGUAGE_MODELLING, tokens, offsets, next);
    }

    public int sentences() {
        return offsets.length - 1;
    }

    public int length(int sentence) {
        return offsets[sentence + 1] - offsets[sentence];
    }

    /** Where a sentence's labels start; one past the last sentence gives their end. */
    public int labelStart(int sentence) {
        return task == Task.CLASSIFICATION ? sentence : offsets[sentence];
    }

    public int longest() {
        return IntStream.range(0, sentences()).map(this::length).max().orElse(0);
    }

    /** A copy of sentences {@code from} (inclusive) to {@code to} (exclusive). */
    public Examples slice(int from, int to) {
        return new Examples(
                task,
                Arrays.copyOfRange(tokens, offsets[from], offsets[to]),
                IntStream.rangeClosed(from, to)
                        .map(i -> offsets[i] - offsets[from])
                        .toArray(),
                Arrays.copyOfRange(labels, labelStart(from), labelStart(to)));
    }

    private static int[] flat(int[][] rows) {
        return Arrays.stream(rows).flatMapToInt(Arrays::stream).toArray();
    }
}
