package org.smallbatch.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.smallbatch.base.Randomness;
import org.smallbatch.data.corpus.Corpus;
import org.smallbatch.data.corpus.SplitStats;
import org.smallbatch.data.split.Dataset;
import org.smallbatch.data.split.Preparation;
import org.smallbatch.data.split.UnknownWords;
import org.smallbatch.data.vectors.WordVectors;

/** The counts here were taken from the published files by other tools. */
@EnabledIfEnvironmentVariable(named = "SMALLBATCH_DATA", matches = ".+")
class PublishedDataTest {
    private final Path root = Path.of(System.getenv("SMALLBATCH_DATA"));
    private final List<String> notes = new ArrayList<>();

    @ParameterizedTest
    @CsvSource({
        "MR, 10662, 5331",
        "SUBJ, 10000, 5000",
        "SST2, 6920 872 1821, 3610",
        "SST2_PHRASES, 76961 872 1821, 42259"
    })
    void sentimentBenchmarksHaveTheirCounts(Benchmark benchmark, String examples, int secondClass) {
        Corpus corpus = read(benchmark);

        assertThat(corpus.stats()).map(stats -> Long.toString(stats.examples())).containsExactly(examples.split(" "));
        assertThat(corpus.labels().get(1)).isIn("positive", "subjective");
        assertThat(corpus.train().labelCounts(2)[1]).isEqualTo(secondClass);
        assertThat(notes).noneMatch(note -> note.contains("checksum"));
    }

    @Test
    void mrSavedAsUtf8ReadsTheSameWithAWarning(@TempDir Path copy) throws IOException {
        Files.createDirectory(copy.resolve("mr"));
        for (String name : List.of("mr/rt-polarity.neg", "mr/rt-polarity.pos")) {
            Files.writeString(
                    copy.resolve(name), Files.readString(root.resolve(name), Charset.forName("windows-1252")));
        }

        assertThat(read(Benchmark.MR, copy).words())
                .contains("clichés")
                .isEqualTo(read(Benchmark.MR).words());
        assertThat(notes).anyMatch(note -> note.contains("another checksum"));
    }

    @Test
    void ptbHasItsTokensAndTenThousandWords() {
        Corpus corpus = read(Benchmark.PTB);
        Dataset dataset = Dataset.prepare(
                corpus, Optional.empty(), new Preparation(new Randomness(1, 0), 10, 1, 0, UnknownWords.UNTRAINED));

        assertThat(corpus.stats()).extracting(SplitStats::examples).containsExactly(42068L, 3370L, 3761L);
        assertThat(corpus.stats()).extracting(SplitStats::tokens).containsExactly(929589L, 73760L, 82430L);
        assertThat(dataset.vocabulary().words()).hasSize(10_000).contains("N");
        assertThat(dataset.test().labels()).hasSize(82429);
    }

    @Test
    void shakespeareHasItsCharacters() {
        Corpus corpus = read(Benchmark.SHAKESPEARE);
        assertThat(corpus.stats()).extracting(SplitStats::examples).containsExactly(36_000L, 2_000L, 2_000L);
        assertThat(corpus.stats()).extracting(SplitStats::tokens).containsExactly(1_016_242L, 51_726L, 47_426L);
        assertThat(corpus.words()).hasSize(65);
        assertThat(notes).noneMatch(note -> note.contains("checksum"));
    }

    @Test
    void conllHasItsSentencesAndSpans() {
        List<SplitStats> stats = read(Benchmark.CONLL2003).stats();

        assertThat(stats).extracting(SplitStats::examples).containsExactly(14041L, 3250L, 3453L);
        assertThat(stats).extracting(SplitStats::tokens).containsExactly(203621L, 51362L, 46435L);
        assertThat(stats).map(split -> split.spans().orElseThrow()).containsExactly(23499L, 5942L, 5648L);
        assertThat(stats.get(0).labels()).isEqualTo(8);
    }

    @Test
    void gloveStartsWithThe() {
        WordVectors vectors = WordVectors.glove100d(new DataFolder(root), read(Benchmark.SUBJ), notes::add);
        float[] the = new float[100];

        assertThat(vectors.copy("The", the, 0)).isTrue();
        assertThat(the).startsWith(-0.038194f, -0.24487f, 0.72812f);
    }

    @ParameterizedTest
    @CsvSource({
        "conll2003-bio/train.txt, 3577, 458",
        "conll2003-bio/valid.txt, 2591, 393",
        "conll2003-bio/test.txt, 2575, 407",
        "conll2003-bioes/eng.train.bioes, 3577, 458",
        "conll2003-bioes/eng.dev.bioes, 2591, 393",
        "conll2003-bioes/eng.test.bioes, 2575, 407"
    })
    void taggedSamplesNeedNoSettings(String file, long tokens, long spans) {
        SplitStats stats = sample(file).corpus().stats().get(0);

        assertThat(List.of(stats.examples(), stats.tokens(), stats.spans().orElseThrow()))
                .containsExactly(200L, tokens, spans);
    }

    @ParameterizedTest
    @CsvSource({
        "glue-sst2/train.tsv, 0 1",
        "glue-sst2/dev.tsv, 0 1",
        "sst-trees/train.txt, 0 1 2 3 4",
        "sst-trees/dev.txt, 0 1 2 3 4",
        "sst-trees/test.txt, 0 1 2 3 4",
        "uci-sentiment/imdb_labelled.txt, 0 1",
        "uci-sentiment/amazon_cells_labelled.txt, 0 1"
    })
    void labelledSamplesNeedNoSettings(String file, String labels) {
        Corpus corpus = sample(file).corpus();

        assertThat(corpus.train().sentences()).isEqualTo(200);
        assertThat(corpus.labels()).isSubsetOf(labels.split(" ")).hasSizeGreaterThan(1);
    }

    @Test
    void wikiTextIsRunningText() {
        Corpus corpus = sample("wikitext-2/wiki.valid.tokens").corpus();

        assertThat(corpus.task()).isEqualTo(Task.LANGUAGE_MODELLING);
        assertThat(corpus.train().sentences()).isEqualTo(300 - 94);
    }

    @Test
    void gluesTestFileIsRefused() {
        sample("glue-sst2/train.tsv")
                .test(root.resolve("formats/glue-sst2/test.tsv"))
                .assertRefused("test.tsv", "'index', 'sentence'", "dev file");
    }

    private Reading sample(String file) {
        return new Reading(root.resolve("formats").resolve(file));
    }

    private Corpus read(Benchmark benchmark) {
        return read(benchmark, root);
    }

    private Corpus read(Benchmark benchmark, Path folder) {
        return Corpus.read(
                new Source.Named(benchmark), Optional.empty(), OptionalInt.empty(), new DataFolder(folder), notes::add);
    }
}
