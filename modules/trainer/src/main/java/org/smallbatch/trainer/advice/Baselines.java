package org.smallbatch.trainer.advice;

import com.google.common.primitives.Ints;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.smallbatch.data.Examples;
import org.smallbatch.data.split.Dataset;
import org.smallbatch.trainer.result.Baseline;
import org.smallbatch.trainer.settings.Metric;

/** Simple models to set beside a sweep's cells. They learn from train as the trials see it, and choose nothing on test. */
public record Baselines(Dataset data, Metric metric) {
    /** The weakest first. */
    public static List<Baseline> of(Dataset data, Metric metric) {
        var all = new Baselines(data, metric);
        return switch (data.train().task()) {
            case CLASSIFICATION -> List.of(all.majority(), all.bagOfWords());
            case TAGGING ->
                metric == Metric.F1 ? List.of(all.commonestTags()) : List.of(all.majority(), all.commonestTags());
            case LANGUAGE_MODELLING -> List.of(all.unigram());
        };
    }

    private Baseline majority() {
        int commonest = commonest(Arrays.stream(data.train().labels()));
        return scored(
                "majority class",
                split -> IntStream.generate(() -> commonest)
                        .limit(split.labels().length)
                        .toArray());
    }

    /** Of its epochs, the best on dev. */
    private Baseline bagOfWords() {
        var model = new BagOfWords(data.train(), data.vocabulary().size(), data.outputs());
        Optional<Baseline> best = Optional.empty();
        for (int epoch = 0; epoch < model.epochs(); epoch++) {
            model.train(epoch);
            double dev = score(data.dev(), model::predict);
            if (best.isEmpty() || dev > best.get().dev()) {
                best = Optional.of(scored("linear bag of words", model::predict));
            }
        }
        return best.orElseThrow();
    }

    /** A word that train lacks gets the commonest tag of all. */
    private Baseline commonestTags() {
        Examples train = data.train();
        int[] tags = new int[data.vocabulary().size()];
        Arrays.fill(tags, commonest(Arrays.stream(train.labels())));
        long[] pairs = IntStream.range(0, train.tokens().length)
                .mapToLong(at -> (long) train.tokens()[at] << Integer.SIZE | train.labels()[at])
                .sorted()
                .toArray();
        int[] most = new int[tags.length];
        int run = 0;
        for (int at = 0; at < pairs.length; at++) {
            run = at > 0 && pairs[at] == pairs[at - 1] ? run + 1 : 1;
            int word = (int) (pairs[at] >> Integer.SIZE);
            if (run > most[word]) {
                most[word] = run;
                tags[word] = (int) pairs[at];
            }
        }
        return scored(
                "commonest tag",
                split -> Arrays.stream(split.tokens()).map(word -> tags[word]).toArray());
    }

    /** Each word is counted once more than it occurs. */
    private Baseline unigram() {
        int[] counts = new int[data.vocabulary().size()];
        Arrays.stream(data.train().labels()).forEach(word -> counts[word]++);
        double total = (double) data.train().labels().length + counts.length;
        ToDoubleFunction<Examples> perplexity = split -> StrictMath.exp(Arrays.stream(split.labels())
                .mapToDouble(word -> StrictMath.log(total / (counts[word] + 1)))
                .average()
                .orElseThrow());
        return new Baseline(
                "smoothed unigram", perplexity.applyAsDouble(data.dev()), perplexity.applyAsDouble(data.test()));
    }

    private int commonest(IntStream labels) {
        int[] counts = new int[data.labels().size()];
        labels.forEach(label -> counts[label]++);
        return Ints.indexOf(counts, Ints.max(counts));
    }

    private Baseline scored(String name, Function<Examples, int[]> predict) {
        return new Baseline(name, score(data.dev(), predict), score(data.test(), predict));
    }

    private double score(Examples split, Function<Examples, int[]> predict) {
        return metric.score(data.labels(), split, predict.apply(split), Double.NaN);
    }
}
