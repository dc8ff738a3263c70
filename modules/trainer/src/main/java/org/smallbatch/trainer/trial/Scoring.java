package org.smallbatch.trainer.trial;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.smallbatch.data.Examples;
import org.smallbatch.data.Task;
import org.smallbatch.model.engine.Outputs;
import org.smallbatch.model.engine.Query;
import org.smallbatch.model.engine.Slot;
import org.smallbatch.model.engine.Workload;
import org.smallbatch.trainer.plan.Cost;
import org.smallbatch.trainer.settings.Metric;

/** One pass over a split, in pieces that are short enough for a stop or a checkpoint to come between them. */
public final class Scoring {

    private static final int PIECE_TOKENS = 8192;
    private static final int STREAM_PIECE_TOKENS = 2048;

    private final Examples examples;
    private final Workload workload;
    private final int[] predicted;
    private final float[] losses;
    private float[] carried = new float[0];
    private double lossSum;
    private int labelsScored;

    Scoring(Examples examples, Workload workload) {
        this.workload = workload;
        this.examples = examples;
        this.predicted = new int[examples.labels().length];
        this.losses = new float[predicted.length];
    }

    /** The part of train that is scored. */
    static Examples sampleOf(Examples train) {
        return train.slice(0, Math.min(train.sentences(), Cost.SCORED_TRAIN_SENTENCES));
    }

    Query nextPiece(Slot slot) {
        int outputs = workload.network().outputs();
        Examples piece = examples.task() == Task.LANGUAGE_MODELLING ? nextTokens() : nextSentences();
        // A label with no output is never predicted, so it is scored as wrong. The engine needs one only for the loss.
        int[] labels = piece.labels();
        Arrays.setAll(labels, at -> labels[at] < outputs ? labels[at] : 0);
        return new Query(slot, piece, carried, false);
    }

    /** Cut between tokens, since running text may be a single line. With no state to carry, it is cut into windows. */
    private Examples nextTokens() {
        int window = workload.network().carriesState() ? STREAM_PIECE_TOKENS : workload.longestRow();
        int end = Math.min(predicted.length, labelsScored + Math.max(1, STREAM_PIECE_TOKENS / window) * window);
        return Examples.windows(
                Arrays.copyOfRange(examples.tokens(), labelsScored, end),
                Arrays.copyOfRange(examples.labels(), labelsScored, end),
                window);
    }

    private Examples nextSentences() {
        int[] offsets = examples.offsets();
        int from = examples.task() == Task.CLASSIFICATION ? labelsScored : Arrays.binarySearch(offsets, labelsScored);
        int to = from + 1;
        while (to < examples.sentences() && offsets[to] - offsets[from] < PIECE_TOKENS) {
            to++;
        }
        return examples.slice(from, to);
    }

    void add(Outputs outputs) {
        System.arraycopy(outputs.predicted(), 0, predicted, labelsScored, outputs.predicted().length);
        System.arraycopy(outputs.losses(), 0, losses, labelsScored, outputs.losses().length);
        labelsScored += outputs.predicted().length;
        for (float loss : outputs.losses()) {
            lossSum += loss;
        }
        carried = outputs.carried();
    }

    boolean isComplete() {
        return labelsScored == predicted.length;
    }

    double meanLoss() {
        return lossSum / predicted.length;
    }

    double score(Metric metric, List<String> labels) {
        return metric.score(labels, examples, predicted, meanLoss());
    }

    /** Empty if that leaves out nothing, or leaves nothing. A language model has still read the sentences left out. */
    Optional<Double> scoreWithout(BitSet sentences, Metric metric, List<String> labels) {
        if (sentences.isEmpty()) {
            return Optional.empty();
        }
        int[] kept = IntStream.range(0, examples.sentences())
                .filter(sentence -> !sentences.get(sentence))
                .toArray();
        int[] places = Arrays.stream(kept).flatMap(this::labelsOf).toArray();
        if (places.length == 0) {
            return Optional.empty();
        }
        return Optional.of(metric.score(
                labels,
                only(kept),
                Arrays.stream(places).map(at -> predicted[at]).toArray(),
                Arrays.stream(places).mapToDouble(at -> losses[at]).average().orElseThrow()));
    }

    /** In running text a sentence's first token is the label of the token before, and the very last token is only a label. */
    private IntStream labelsOf(int sentence) {
        int from = examples.labelStart(sentence);
        int to = examples.labelStart(sentence + 1);
        if (examples.task() != Task.LANGUAGE_MODELLING) {
            return IntStream.range(from, to);
        }
        return IntStream.range(Math.max(0, from - 1), sentence + 1 == examples.sentences() ? to : to - 1);
    }

    private Examples only(int[] sentences) {
        List<Examples> each = Arrays.stream(sentences)
                .mapToObj(sentence -> examples.slice(sentence, sentence + 1))
                .toList();
        return Examples.of(
                examples.task(),
                each.stream().map(Examples::tokens).toArray(int[][]::new),
                each.stream().map(Examples::labels).toArray(int[][]::new));
    }
}
