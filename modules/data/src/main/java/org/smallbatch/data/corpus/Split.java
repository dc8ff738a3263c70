package org.smallbatch.data.corpus;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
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

    SplitStats stats(Task task, int wordCount, List<String> labelNames) {
        int[] counts = task == Task.LANGUAGE_MODELLING ? counts(tokens, wordCount) : labelCounts(labelNames.size());
        int distinct = (int) Arrays.stream(counts).filter(count -> count > 0).count();
        OptionalLong spans = task == Task.TAGGING ? OptionalLong.of(spans(labelNames)) : OptionalLong.empty();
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
}
