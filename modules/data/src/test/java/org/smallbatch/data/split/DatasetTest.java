package org.smallbatch.data.split;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.smallbatch.base.InputException;
import org.smallbatch.base.Randomness;
import org.smallbatch.data.Examples;
import org.smallbatch.data.Reading;
import org.smallbatch.data.Task;
import org.smallbatch.data.corpus.Corpus;
import org.smallbatch.data.score.Metrics;
import org.smallbatch.data.text.Tokenizer;

class DatasetTest {
    @TempDir
    Path folder;

    @Test
    void foldsAreStratifiedAndTestEachSentenceOnce() {
        Corpus corpus = classes(200).corpus();
        List<Integer> tested = new ArrayList<>();
        for (int repeat = 0; repeat < 5; repeat++) {
            Partition partition = Partition.of(corpus, preparation(repeat, 1, 0));
            Dataset dataset = prepare(corpus, repeat, 1, 0);

            assertThat(Stream.of(partition.train(), partition.dev(), partition.test())
                            .flatMap(selection ->
                                    Arrays.stream(selection.sentences()).boxed()))
                    .hasSize(200)
                    .doesNotHaveDuplicates();
            assertThat(classCounts(dataset.test())).containsExactly(10L, 10L, 20L);
            assertThat(classCounts(dataset.dev())).containsExactly(4L, 4L, 8L);
            Arrays.stream(partition.test().sentences()).forEach(tested::add);
        }
        assertThat(tested).hasSize(200).doesNotHaveDuplicates();
    }

    @Test
    void foldsDependOnTheSeedAndNotOnSubsetsOrNoise() {
        Corpus corpus = classes(200).corpus();
        int[] first = Partition.of(corpus, preparation(0, 1, 0)).test().sentences();

        assertThat(Partition.of(corpus, preparation(0, 0.5, 0.3)).test().sentences())
                .isEqualTo(first);
        assertThat(Partition.of(corpus, new Preparation(new Randomness(2, 0), 5, 1, 0, UnknownWords.UNTRAINED))
                        .test()
                        .sentences())
                .isNotEqualTo(first);
    }

    @Test
    void aSmallerShareIsPartOfALargerWithTheSameNoisyLabels() {
        Corpus corpus = classes(200).corpus();
        List<String> quarter = spelt(prepare(corpus, 0, 0.25, 0.4));

        assertThat(quarter).hasSize(36);
        assertThat(spelt(prepare(corpus, 0, 0.5, 0.4))).hasSize(72).containsAll(quarter);
    }

    @Test
    void testSentencesOfTheTrainFileAreMarkedWhateverIsKeptOrCut() {
        Corpus corpus = classes(200)
                .test("test.txt", "0 the w999\n1 The W1!\n2 the\n2 the w199\n")
                .maxLength(1)
                .corpus();

        assertThat(prepare(corpus, 0, 0.1, 0).testSeenInTrain().stream()).containsExactly(1, 3);
        assertThat(prepare(classes(200).corpus(), 0, 1, 0).testSeenInTrain().stream())
                .isEmpty();
    }

    @Test
    void wordsOutsideTrainAreUnknown() {
        Dataset dataset = prepare(classes(200).corpus(), 0, 1, 0);

        assertThat(dataset.vocabulary().words())
                .startsWith("<pad>", "<unk>", "the")
                .hasSize(3 + 144);
        assertThat(dataset.test().tokens()).containsOnly(1, 2);
        assertThat(dataset.vocabulary().id("<pad>")).isEqualTo(1);
    }

    @ParameterizedTest
    @EnumSource(Task.class)
    void corruptionChangesItsShareOfTrainingLabelsAndNothingElse(Task task) {
        Corpus corpus = switch (task) {
            case CLASSIFICATION -> classes(6000).corpus();
            case TAGGING ->
                read("n.conll", Reading.lines(2000, i -> "a B-X\nb I-X\nc O\n")).corpus();
            case LANGUAGE_MODELLING -> text(2000).corpus();
        };
        Dataset clean = prepare(corpus, 0, 1, 0);
        Dataset noisy = prepare(corpus, 0, 1, 0.3);
        int labelCount = task == Task.LANGUAGE_MODELLING ? clean.vocabulary().size() : 3;

        // Over 4,000 labels, so the standard error is 0.7 points.
        assertThat(Metrics.accuracy(clean.train().labels(), noisy.train().labels()))
                .isCloseTo(70, within(2.5));
        assertThat(Metrics.accuracy(
                        clean.train().labels(), prepare(corpus, 0, 1, 1).train().labels()))
                .isZero();
        assertThat(Arrays.stream(noisy.train().labels())).allMatch(label -> label >= 0 && label < labelCount);
        assertThat(noisy.train().tokens()).isEqualTo(clean.train().tokens());
        assertThat(noisy.dev().labels()).isEqualTo(clean.dev().labels());
        assertThat(noisy.test().labels()).isEqualTo(clean.test().labels());
        assertThat(prepare(corpus, 0, 1, 0.3).train().labels())
                .isEqualTo(noisy.train().labels());
    }

    @Test
    void aLanguageModelPredictsEveryTokenButTheFirstInTextOrder() {
        Corpus corpus = read("t.txt", "x y\ny z\n")
                .dev("d.txt", "x\n")
                .test("e.txt", "z new\nx\n")
                .corpus();
        Dataset dataset = prepare(corpus, 0, 1, 0);
        List<String> words = dataset.vocabulary().words();

        assertThat(Metrics.named(dataset.train().tokens(), 0, 5, words)).containsExactly("x", "y", "<eos>", "y", "z");
        assertThat(Arrays.stream(dataset.test().labels()).mapToObj(words::get))
                .containsExactly("<unk>", "<eos>", "x", "<eos>");
    }

    @Test
    void trainFractionLeavesALanguageModelsVocabulary() {
        Corpus corpus = text(100).corpus();

        assertThat(prepare(corpus, 0, 0.1, 0).vocabulary().words())
                .isEqualTo(prepare(corpus, 0, 1, 0).vocabulary().words());
    }

    @Test
    void unusableDataIsRefusedByName() {
        assertRefused(read("r.txt", Reading.lines(20, i -> "pos w" + i)), 1, "single class, 'pos'");
        assertRefused(read("r.txt", Reading.lines(20, i -> (i < 3 ? "neg w" : "pos w") + i)), 1, "folds=5: 'neg'");
        assertRefused(classes(200), 0.001, "train_fraction");
        assertRefused(text(3), 1, "folds=5");
        assertRefused(classes(200).tokenizer(Tokenizer.KIM).dev("dev.txt", "0 ...\n1 ...\n"), 1, "dev split is empty");
    }

    private static void assertRefused(Reading reading, double fraction, String cause) {
        Corpus corpus = reading.corpus();
        assertThatThrownBy(() -> prepare(corpus, 0, fraction, 0))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause);
    }

    /** Classes in the ratio 1:1:2, and a word of its own in each sentence. */
    private Reading classes(int sentences) {
        return read("r.txt", Reading.lines(sentences, i -> Math.min(i % 4, 2) + " the w" + i));
    }

    private Reading text(int lines) {
        return read("t.txt", Reading.lines(lines, i -> "w" + i + " and so"));
    }

    private Reading read(String name, String text) {
        return Reading.of(folder.resolve(name), text);
    }

    private static Preparation preparation(int repeat, double fraction, double corruption) {
        return new Preparation(new Randomness(1, repeat), 5, fraction, corruption, UnknownWords.UNTRAINED);
    }

    private static Dataset prepare(Corpus corpus, int repeat, double fraction, double corruption) {
        return Dataset.prepare(corpus, Optional.empty(), preparation(repeat, fraction, corruption));
    }

    private static Stream<Long> classCounts(Examples examples) {
        return Stream.of(0, 1, 2)
                .map(label ->
                        Arrays.stream(examples.labels()).filter(label::equals).count());
    }

    private static List<String> spelt(Dataset dataset) {
        Examples train = dataset.train();
        return IntStream.range(0, train.sentences())
                .mapToObj(i ->
                        train.labels()[i] + " " + dataset.vocabulary().words().get(train.tokens()[2 * i + 1]))
                .toList();
    }
}
