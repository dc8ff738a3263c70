package org.smallbatch.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.smallbatch.base.InputException;
import org.smallbatch.data.corpus.Corpus;
import org.smallbatch.data.read.Predictions;
import org.smallbatch.data.text.Spaces;
import org.smallbatch.data.text.TextLines;
import org.smallbatch.data.text.Tokenizer;
import org.smallbatch.data.vectors.WordVectors;

/** Whatever the bytes, a reader gives an answer or a refusal that names the file. */
class MangledInputTest {
    private static final List<String> CORPORA = List.of(
            "id,text,label\n1,\"a, \"\"b\"\"\nc\",pos\n2,café,neg\n3,d e,pos\n",
            "a b\t1\n\"c\nd\"\t0\n\"e f\t1\n",
            "{\"text\": \"a\\u00e9\", \"label\": 1}\n{\"text\": \"b\", \"label\": 0, \"x\": [1]}\n",
            "1 a b\n0 c\n1 d\n",
            "__label__x a b\nc __label__y\n",
            "(3 (2 It) (4 works))\n(1 (1 So) (0 dull))\n",
            "word gold tag\n-DOCSTART- O O\n\n# O O\nAda B-PER S-PER\n\nb\tO\tI-X\n",
            "some running text\nand more of it\n");
    private static final List<String> SPLINTERS = List.of(
            "\"",
            "\t",
            ",",
            ";",
            "\n",
            "\r",
            "\n\n",
            " ",
            "(",
            ")",
            "{",
            "}",
            "[",
            "]",
            "\\",
            "#",
            "-",
            ".",
            "\0",
            "\u2028",
            "\uFEFF",
            "\uFFFE",
            "\uFFFF",
            "sep=;\n",
            "99999999999",
            "__label__",
            "text",
            "label");

    private Path file = Path.of("");

    @BeforeProperty
    void createFile() throws IOException {
        file = Files.createTempFile("mangled", ".txt");
    }

    @AfterProperty
    void deleteFile() throws IOException {
        Files.delete(file);
    }

    @Property(seed = "1", tries = 1500)
    void corpora(@ForAll long seed) {
        Random random = new Random(seed);
        Reading reading = Reading.of(file, mangle(any(CORPORA, random).getBytes(UTF_8), random));
        if (random.nextBoolean()) {
            reading.format(any(List.of(Format.values()), random));
        }
        answersOrRefuses(() -> assertThat(reading.examples()).isNotEmpty());
        answersOrRefuses(() -> {
            try (TextLines lines = TextLines.open(file, UTF_8)) {
                assertThat(Predictions.score(lines).total().f1()).isBetween(0.0, 100.0);
            }
        });
    }

    @Property(seed = "2", tries = 500)
    void vectors(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        Corpus corpus = Reading.of(file, "1 film\n0 café\n").corpus();
        Reading.write(file, mangle(any(WordVectorsTest.layouts().toList(), random), random));

        answersOrRefuses(() -> {
            WordVectors vectors = WordVectors.read(file, corpus, note -> {});
            float[] vector = new float[vectors.size()];
            vectors.copy("film", vector, 0);
            assertThat(IntStream.range(0, vector.length)).allMatch(i -> Float.isFinite(vector[i]));
        });
    }

    @Property(seed = "3", tries = 500)
    void whatACsvWriterWritesIsReadBack(@ForAll("texts") List<String> texts, @ForAll("separators") char separator)
            throws IOException {
        StringBuilder written = new StringBuilder();
        List<String> expected = new ArrayList<>();
        try (CSVPrinter printer =
                CSVFormat.RFC4180.builder().setDelimiter(separator).get().print(written)) {
            printer.printRecord("text", "label");
            for (String text : texts) {
                // Between tabs, a cell with both a tab and a line break can look like two whole rows.
                boolean ambiguous = separator == '\t' && text.contains("\n");
                printer.printRecord(ambiguous ? text.replace('\t', ' ') : text, expected.size() % 2);
                expected.add(expected.size() % 2 + "|" + String.join(" ", Spaces.split(text)));
            }
        }

        assertThat(Reading.of(file, written.toString())
                        .format(separator == '\t' ? Format.TSV : Format.CSV)
                        .tokenizer(Tokenizer.WHITESPACE)
                        .examples())
                .isEqualTo(expected);
    }

    @Property(seed = "4", tries = 500)
    void aTsvWithoutQuotingKeepsEveryRow(@ForAll("texts") List<String> texts, @ForAll boolean labelFirst) {
        String rows = Reading.lines(texts.size(), i -> {
            String text = texts.get(i).replaceAll("[\t\n]", " ");
            return labelFirst ? i % 2 + "\t" + text : text + "\t" + i % 2;
        });
        String header = labelFirst ? "label\ttext\n" : "text\tlabel\n";

        assertThat(Reading.of(file, header + rows)
                        .format(Format.TSV)
                        .corpus()
                        .train()
                        .labels())
                .containsExactly(
                        IntStream.range(0, texts.size()).map(i -> i % 2).toArray());
    }

    @Provide
    Arbitrary<List<String>> texts() {
        return Arbitraries.strings()
                .withChars("abcd  \",;|\t\n\u2028é")
                .ofMaxLength(12)
                .list()
                .ofMinSize(2)
                .ofMaxSize(12);
    }

    @Provide
    Arbitrary<Character> separators() {
        return Arbitraries.of(',', ';', '\t');
    }

    private void answersOrRefuses(Runnable reading) {
        try {
            reading.run();
        } catch (InputException refusal) {
            assertThat(refusal).hasMessageContaining(file.toString()).hasMessageNotContaining("Exception");
        }
    }

    private static byte[] mangle(byte[] original, Random random) {
        byte[] bytes = original;
        for (int edits = 1 + random.nextInt(4); edits > 0; edits--) {
            int from = random.nextInt(bytes.length + 1);
            int to = Math.min(bytes.length, from + any(List.of(0, 0, 1, 1, 5, 1000), random));
            ByteArrayOutputStream edited = new ByteArrayOutputStream();
            edited.write(bytes, 0, from);
            switch (random.nextInt(6)) {
                case 0 -> edited.write(random.nextInt(256));
                case 1 -> edited.write(bytes, 0, from);
                case 2 -> {}
                default -> edited.writeBytes(any(SPLINTERS, random).getBytes(UTF_8));
            }
            edited.write(bytes, to, bytes.length - to);
            bytes = edited.toByteArray();
        }
        return bytes;
    }

    private static <T> T any(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
