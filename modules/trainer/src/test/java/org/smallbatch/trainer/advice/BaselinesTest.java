package org.smallbatch.trainer.advice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.smallbatch.data.Examples;
import org.smallbatch.data.Task;
import org.smallbatch.data.Vocabulary;
import org.smallbatch.data.split.Dataset;
import org.smallbatch.trainer.result.Baseline;
import org.smallbatch.trainer.settings.Metric;

class BaselinesTest {
    private static Dataset data(Examples train, Examples heldOut, List<String> labels) {
        return new Dataset(
                Vocabulary.of(train.task(), List.of("<pad>", Vocabulary.UNKNOWN, "a", "b")),
                labels,
                labels.size(),
                train,
                Optional.empty(),
                heldOut,
                heldOut,
                new BitSet(),
                0);
    }

    @Test
    void aBagOfWordsLearnsWhatTheMajorityCannot() {
        Examples texts = Examples.of(
                Task.CLASSIFICATION, new int[][] {{2}, {2, 1}, {2, 2}, {3}}, new int[][] {{1}, {1}, {1}, {0}});

        assertThat(Baselines.of(data(texts, texts, List.of("no", "yes")), Metric.ACCURACY))
                .containsExactly(new Baseline("majority class", 75, 75), new Baseline("linear bag of words", 100, 100));
    }

    /** It finds one of two spans, and nothing else. */
    @Test
    void eachWordGetsItsCommonestTag() {
        Examples train = Examples.of(Task.TAGGING, new int[][] {{2, 3, 2, 3, 2, 3}}, new int[][] {{1, 0, 0, 0, 1, 0}});
        Examples test = Examples.of(Task.TAGGING, new int[][] {{2, 3, 1}}, new int[][] {{1, 0, 1}});

        assertThat(Baselines.of(data(train, test, List.of("O", "B-X")), Metric.F1)
                        .get(0)
                        .test())
                .isCloseTo(200 / 3.0, within(1e-9));
    }

    /** The counts become 4 and 1 of 8. */
    @Test
    void aUnigramCountsEachWordOnceMore() {
        Examples train = Examples.windows(new int[4], new int[] {2, 2, 2, 3}, 4);

        assertThat(Baselines.of(
                                data(train, Examples.windows(new int[2], new int[] {2, 1}, 2), List.of()),
                                Metric.PERPLEXITY)
                        .get(0)
                        .dev())
                .isCloseTo(4, within(1e-9));
    }
}
