package org.smallbatch.data.corpus;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.smallbatch.data.Task;
import org.smallbatch.data.score.Metrics;
import org.smallbatch.data.score.Span;

/**
 * A split as read, numbered by the corpus's own lists of words and labels.
 *
 * @param offsets [sentences + 1] into tokens
 * @param labels [sentences] for classification, [tokens] for tagging, and empty for language modelling
 * @param texts [sentences] the fingerprint of each text as written, before any tokenizer or cut
 */
public record Split(String name, int[] tokens, int[] offsets, int[] labels, long[] texts) implements Serializable {
    public static final String TRAIN = "train";
    public static final String DEV = "dev";
    public static final String TEST = "test";

    private static final int FEW_LINES = 10;
    private static final int HUGE_LINE = 500_000;
    private static final int PIECES = 1000;
    private static final int SHORTEST_PIECE = 20;

    public int sentences() {
        return offsets.length - 1;
    }

    Split relabelled(int[] newIds) {
        return new Split(
                name,
                tokens,
                offsets,
                Arrays.stream(labels).map(id -> newIds[id]).toArray(),
                texts);
    }

    /** How often each label occurs. */
    public int[] labelCounts(int labelCount) {
        return counts(labels, labelCount);
    }

    SplitStats stats(Task task, boolean hasSpans, int wordCount, List<String> labelNames) {
        int[] counts = task == Task.LANGUAGE_MODELLING ? counts(tokens, wordCount) : labelCounts(labelNames.size());
        int distinct = (int) Arrays.stream(counts).filter(count -> count > 0).count();
        OptionalLong spans = hasSpans ? OptionalLong.of(spans(labelNames)) : OptionalLong.empty();
        return new SplitStats(name, sentences(), tokens.length, distinct, spans);
    }

    public boolean hasSpan(int sentence, List<String> tags) {
        return Arrays.stream(labels, offsets[sentence], offsets[sentence + 1])
                .anyMatch(tag -> !tags.get(tag).equals("O"));
    }

    /** The fingerprints of the texts that are not blank, sorted. */
    long[] sortedTexts() {
        return Arrays.stream(texts)
                .filter(text -> text != Fingerprints.NONE)
                .sorted()
                .toArray();
    }

    private long spans(List<String> tags) {
        long spans = 0;
        for (int sentence = 0; sentence < sentences(); sentence++) {
            spans += Span.of(Metrics.named(labels, offsets[sentence], offsets[sentence + 1], tags))
                    .size();
        }
        return spans;
    }

    public static int[] counts(int[] ids, int bound) {
        int[] counts = new int[bound];
        for (int id : ids) {
            counts[id]++;
        }
        return counts;
    }

    /** Running text on a few lines, or on huge ones, cut into many: folds and subsets are made of whole lines. */
    Split inPieces() {
        int longest = IntStream.range(0, sentences())
                .map(line -> offsets[line + 1] - offsets[line])
                .max()
                .orElse(0);
        int length = Math.max(SHORTEST_PIECE, tokens.length / PIECES);
        if ((sentences() >= FEW_LINES && longest < HUGE_LINE) || longest <= 2 * length) {
            return this;
        }
        IntStream.Builder starts = IntStream.builder();
        LongStream.Builder lines = LongStream.builder();
        for (int line = 0; line < sentences(); line++) {
            for (int start = offsets[line]; start < offsets[line + 1]; start += length) {
                starts.add(start);
                lines.add(texts[line]);
            }
        }
        return new Split(
                name,
                tokens,
                starts.add(tokens.length).build().toArray(),
                labels,
                lines.build().toArray());
    }
}
