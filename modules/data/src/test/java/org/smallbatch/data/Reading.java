package org.smallbatch.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.smallbatch.base.InputException;
import org.smallbatch.data.corpus.Corpus;
import org.smallbatch.data.corpus.Split;
import org.smallbatch.data.score.Metrics;
import org.smallbatch.data.text.Tokenizer;

/** Writes a user's files and reads them with the settings that a test names. */
public final class Reading {
    final List<String> notes = new ArrayList<>();

    private final Path train;
    private Optional<Path> dev = Optional.empty();
    private Optional<Path> test = Optional.empty();
    private Optional<Task> task = Optional.empty();
    private Optional<Format> format = Optional.empty();
    private Charset encoding = UTF_8;
    private Optional<String> textColumn = Optional.empty();
    private Optional<String> labelColumn = Optional.empty();
    private Optional<String> groupColumn = Optional.empty();
    private Optional<Tokenizer> tokenizer = Optional.empty();
    private OptionalInt maxLength = OptionalInt.empty();

    Reading(Path train) {
        this.train = train;
    }

    public static Reading of(Path file, String text) {
        return of(file, text.getBytes(UTF_8));
    }

    public static Reading of(Path file, byte[] bytes) {
        return new Reading(write(file, bytes));
    }

    public static Path write(Path file, byte[] bytes) {
        try {
            return Files.write(file, bytes);
        } catch (IOException fault) {
            throw new UncheckedIOException(fault);
        }
    }

    static byte[] gzip(byte[] bytes) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(bytes);
        } catch (IOException fault) {
            throw new UncheckedIOException(fault);
        }
        return packed.toByteArray();
    }

    /** An archive of names and contents in turn. */
    static byte[] zip(String... namesAndTexts) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(packed)) {
            for (int i = 0; i < namesAndTexts.length; i += 2) {
                zip.putNextEntry(new ZipEntry(namesAndTexts[i]));
                zip.write(namesAndTexts[i + 1].getBytes(UTF_8));
            }
        }
        return packed.toByteArray();
    }

    public static String lines(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n", "", "\n"));
    }

    public Reading dev(String name, String text) {
        dev = Optional.of(write(train.resolveSibling(name), text.getBytes(UTF_8)));
        return this;
    }

    public Reading test(String name, String text) {
        return test(write(train.resolveSibling(name), text.getBytes(UTF_8)));
    }

    public Reading test(Path file) {
        test = Optional.of(file);
        return this;
    }

    public Reading task(Task value) {
        task = Optional.of(value);
        return this;
    }

    public Reading format(Format value) {
        format = Optional.of(value);
        return this;
    }

    public Reading encoding(Charset value) {
        encoding = value;
        return this;
    }

    public Reading textColumn(String value) {
        textColumn = Optional.of(value);
        return this;
    }

    public Reading labelColumn(String value) {
        labelColumn = Optional.of(value);
        return this;
    }

    public Reading groupColumn(String value) {
        groupColumn = Optional.of(value);
        return this;
    }

    public Reading tokenizer(Tokenizer value) {
        tokenizer = Optional.of(value);
        return this;
    }

    public Reading maxLength(int value) {
        maxLength = OptionalInt.of(value);
        return this;
    }

    public Corpus corpus() {
        Source source =
                new Source.OwnFiles(train, dev, test, task, format, encoding, textColumn, labelColumn, groupColumn);
        return Corpus.read(source, tokenizer, maxLength, new DataFolder(train.resolveSibling("unused")), notes::add);
    }

    /** Each training example as "labels|tokens". */
    public List<String> examples() {
        return examples(corpus());
    }

    public static List<String> examples(Corpus corpus) {
        Split split = corpus.train();
        List<String> examples = new ArrayList<>();
        for (int i = 0; i < split.sentences(); i++) {
            int from = split.offsets()[i];
            int to = split.offsets()[i + 1];
            List<String> labels = switch (corpus.task()) {
                case CLASSIFICATION -> Metrics.named(split.labels(), i, i + 1, corpus.labels());
                case TAGGING -> Metrics.named(split.labels(), from, to, corpus.labels());
                case LANGUAGE_MODELLING -> List.of();
            };
            examples.add(String.join(" ", labels) + "|"
                    + String.join(" ", Metrics.named(split.tokens(), from, to, corpus.words())));
        }
        return examples;
    }

    /** What reading reports, as one text. */
    public String report() {
        corpus();
        return String.join("\n", notes);
    }

    public void assertRefused(String... causes) {
        assertThatThrownBy(this::corpus).isInstanceOf(InputException.class).hasMessageContainingAll(causes);
    }
}
