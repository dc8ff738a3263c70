package org.smallbatch.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.smallbatch.base.InputException;
import org.smallbatch.base.Randomness;
import org.smallbatch.data.corpus.Corpus;
import org.smallbatch.data.split.Dataset;
import org.smallbatch.data.split.Preparation;
import org.smallbatch.data.split.UnknownWords;
import org.smallbatch.data.text.Tokenizer;
import org.smallbatch.data.vectors.WordVectors;

class WordVectorsTest {
    private static final String GLOVE = "film 0.5 -1.25\nnew york 3 4\n. . . 5 6\ncafé 2e-3 +7\nrare 8 9\nfilm 0 0\n";

    @TempDir
    Path folder;

    private final List<String> notes = new ArrayList<>();

    static Stream<byte[]> layouts() throws IOException {
        return Stream.of(
                GLOVE.getBytes(UTF_8),
                ("6 2\n" + GLOVE).getBytes(UTF_8),
                ("\uFEFF6 2\n" + GLOVE).replace("\n", " \r\n").getBytes(UTF_8),
                GLOVE.replace(' ', '\t').replace("\n", "\n\n").strip().getBytes(UTF_8),
                Reading.gzip(GLOVE.getBytes(UTF_8)),
                Reading.zip("README.txt", "About", "wiki/vectors.vec", GLOVE),
                binary(""),
                binary("\n"),
                Reading.gzip(binary("\n")));
    }

    @ParameterizedTest
    @MethodSource("layouts")
    void everyLayoutGivesTheSameVectors(byte[] bytes) {
        WordVectors vectors = read(bytes);

        assertThat(vectors.size()).isEqualTo(2);
        assertThat(vectorOf("Film", vectors)).containsExactly(0.5f, -1.25f);
        assertThat(vectorOf("café", vectors)).containsExactly(0.002f, 7);
        assertThat(vectors.has("new")).isFalse();
        assertThat(vectors.has("rare")).as("not in the corpus, so not kept").isFalse();
        assertThat(notes).singleElement().asString().contains("2 of 4 words (50.0%)", "60.0% of the training tokens");
    }

    @Test
    void aWordAsWrittenComesBeforeItsLowerCase() {
        assertThat(vectorOf("Film", read("film 1 1\nFilm 2 2\n"))).containsExactly(2, 2);
    }

    @Test
    void anyCapitalsComeLast() {
        WordVectors vectors = read("FILM 1 1\nfilm 2 2\nDULL 3 3\nDull 4 4\n");

        assertThat(vectorOf("Film", vectors)).containsExactly(2, 2);
        assertThat(vectorOf("dull", vectors)).containsExactly(3, 3);
    }

    @Test
    void pastTheWordsThatAModelKeepsOnlyTrainingWordsHaveVectors() {
        Corpus corpus = Reading.of(folder.resolve("r.txt"), "1 good\n0 bad\n")
                .dev("dev.txt", "1 last\n")
                .test("test.txt", "1 late\n")
                .corpus();
        String lines = "w 0 0\n".repeat(WordVectors.KEPT - 1) + "last 1 1\nlate 2 2\ngood 3 3\n";
        WordVectors vectors =
                WordVectors.read(Reading.write(folder.resolve("v"), lines.getBytes(UTF_8)), corpus, notes::add);

        assertThat(Dataset.prepare(
                                corpus,
                                Optional.of(vectors),
                                new Preparation(new Randomness(1, 0), 10, 1, 0, UnknownWords.UNTRAINED))
                        .vocabulary()
                        .words())
                .containsExactly("<pad>", "<unk>", "good", "bad", "last");
        assertThat(vectorOf("good", vectors)).containsExactly(3, 3);
        assertThat(vectors.rules()).contains("new words among the first 500000 vectors");
    }

    @Test
    void numbersAreThoseThatJavaParsesAcrossBufferEnds() {
        Random random = new Random(1);
        List<String> numbers = IntStream.range(0, 3000)
                .mapToObj(i -> String.format(Locale.ROOT, "%." + i % 19 + "f", random.nextGaussian()))
                .toList();
        String row = " " + String.join(" ", numbers);

        float[] vector = vectorOf("Film", read(Reading.lines(20, i -> (i == 19 ? "film" : "w" + i) + row)));

        assertThat(IntStream.range(0, vector.length).mapToObj(i -> vector[i]))
                .containsExactlyElementsOf(numbers.stream()
                        .map(text -> (float) Double.parseDouble(text))
                        .toList());
    }

    @Test
    void anArchiveOfSeveralNeedsOneNamed() throws IOException {
        byte[] archive = Reading.zip("a.50d.txt", "film 1 2\n", "a.100d.txt", "film 1 2 3\n");

        assertRefused(archive, "'a.50d.txt', 'a.100d.txt'", "name one");
        assertThat(WordVectors.read(folder.resolve("vectors/a.100d.txt"), corpus(), notes::add)
                        .size())
                .isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "0 300\n", "just some prose\nand more\n", "fine film\t1\ndull\t0\n", "<html>\n404\n"})
    void aFileOfSomethingElseIsNamedAsSuch(String text) {
        assertRefused(text.getBytes(UTF_8), "holds no word vectors");
    }

    @Test
    void damageIsNamed() {
        assertRefused((GLOVE + "short 1\n").getBytes(UTF_8), "line 7", "2 numbers");
        assertRefused((GLOVE + "long 0.1 0.2 0.3\n").getBytes(UTF_8), "line 7", "found 3");
        assertRefused((GLOVE + "dull 1 NaN\n").getBytes(UTF_8), "line 7", "'NaN'");
        assertRefused(GLOVE.replace('\n', '\r').getBytes(UTF_8), "CR alone");
        assertRefused(Arrays.copyOf(binary(""), 25), "vector 2 of 3", "cut short");
        assertRefused("5 20000\nw 1\n".getBytes(UTF_8), "limit of 10,000");
    }

    @Test
    void aShortFileOrNoCoverageIsAWarning() {
        read("9 2\nrare 1 2\n");

        assertThat(notes).hasSize(2).allMatch(note -> note.startsWith("warning"));
    }

    @Test
    void devAndTestWordsJoinTheVocabularyOnlyWithAVector() {
        Corpus corpus = Reading.of(folder.resolve("r.txt"), "1 good\n0 bad\n")
                .dev("dev.txt", "1 rare\n")
                .test("test.txt", "1 film unheard\n")
                .corpus();
        WordVectors vectors =
                WordVectors.read(Reading.write(folder.resolve("v"), GLOVE.getBytes(UTF_8)), corpus, notes::add);

        assertThat(Dataset.prepare(
                                corpus,
                                Optional.of(vectors),
                                new Preparation(new Randomness(1, 0), 10, 1, 0, UnknownWords.UNTRAINED))
                        .vocabulary()
                        .words())
                .containsExactly("<pad>", "<unk>", "good", "bad", "rare", "film");
    }

    static byte[] binary(String afterRecord) {
        ByteBuffer bytes = ByteBuffer.allocate(100).order(ByteOrder.LITTLE_ENDIAN);
        byte[] end = afterRecord.getBytes(UTF_8);
        bytes.put("3 2\nfilm ".getBytes(UTF_8)).putFloat(0.5f).putFloat(-1.25f).put(end);
        // A float's bytes may be spaces and line feeds.
        bytes.put("rare ".getBytes(UTF_8)).putInt(0x200A200A).putInt(0x0A200A20).put(end);
        bytes.put("café ".getBytes(UTF_8)).putFloat(0.002f).putFloat(7).put(end);
        return Arrays.copyOf(bytes.array(), bytes.position());
    }

    private Corpus corpus() {
        return Reading.of(folder.resolve("r.txt"), "1 Film café new\n0 dull Film\n")
                .tokenizer(Tokenizer.WHITESPACE)
                .corpus();
    }

    private WordVectors read(String text) {
        return read(text.getBytes(UTF_8));
    }

    private WordVectors read(byte[] bytes) {
        return WordVectors.read(Reading.write(folder.resolve("vectors"), bytes), corpus(), notes::add);
    }

    private void assertRefused(byte[] bytes, String... causes) {
        assertThatThrownBy(() -> read(bytes)).isInstanceOf(InputException.class).hasMessageContainingAll(causes);
    }

    private static float[] vectorOf(String word, WordVectors vectors) {
        float[] vector = new float[vectors.size()];
        assertThat(vectors.copy(word, vector, 0)).as(word).isTrue();
        return vector;
    }
}
