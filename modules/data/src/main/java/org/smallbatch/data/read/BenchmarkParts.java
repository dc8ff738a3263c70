package org.smallbatch.data.read;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.smallbatch.base.Checksum;
import org.smallbatch.base.InputException;
import org.smallbatch.data.Benchmark;
import org.smallbatch.data.Task;
import org.smallbatch.data.catalogue.LocalCopies;
import org.smallbatch.data.text.TextLines;

/** How each benchmark's original files are read. */
public final class BenchmarkParts {
    private static final Charset WINDOWS_1252 = Charset.forName("windows-1252");

    private BenchmarkParts() {}

    public static Parts of(Benchmark benchmark, LocalCopies local, Consumer<String> notes) {
        if (benchmark == Benchmark.DEMO) {
            notes.accept("demo is generated text, not real reviews");
            return new Parts(benchmark.task(), Demo.parts());
        }
        List<Part> parts = new ArrayList<>();
        for (LocalCopies.Copy copy : local.obtain(benchmark.spelling(), notes)) {
            Checksum checksum = Checksum.of(copy.file().role(), copy.path());
            copy.warnUnlessSame(checksum, notes);
            parts.addAll(
                    switch (benchmark) {
                        case MR, SUBJ -> List.of(oneClass(copy, checksum));
                        case SST2, SST2_PHRASES, DEMO ->
                            List.of(split(copy, checksum, Task.CLASSIFICATION, BenchmarkParts::readSentiment));
                        case PTB -> List.of(split(copy, checksum, Task.LANGUAGE_MODELLING, LineReaders::runningText));
                        case SHAKESPEARE ->
                            List.of(
                                    lines("train", copy, checksum, 0, 36_000),
                                    lines("dev", copy, checksum, 36_000, 38_000),
                                    lines("test", copy, checksum, 38_000, 40_000));
                        case CONLL2003 ->
                            List.of(split(
                                    copy,
                                    checksum,
                                    Task.TAGGING,
                                    (lines, sink) -> new ConllReader(lines, ColumnSettings.NONE).read(sink)));
                    });
        }
        return new Parts(benchmark.task(), parts);
    }

    private static Part split(LocalCopies.Copy copy, Checksum checksum, Task task, BiConsumer<TextLines, Sink> reader) {
        return new Part(checksum.role(), checksum, contents(copy, StandardCharsets.UTF_8, task, reader));
    }

    private static Contents contents(
            LocalCopies.Copy copy, Charset encoding, Task task, BiConsumer<TextLines, Sink> reader) {
        return Contents.ofLines(
                copy.path().toString(), task, "as published", () -> TextLines.open(copy.path(), encoding), reader);
    }

    private static Part lines(String split, LocalCopies.Copy copy, Checksum checksum, int from, int to) {
        return new Part(
                split,
                checksum,
                contents(
                        copy,
                        StandardCharsets.UTF_8,
                        Task.LANGUAGE_MODELLING,
                        (lines, sink) -> LineReaders.runningText(lines, sink, from, to)));
    }

    /** The label is the file. The originals are windows-1252, but many copies in circulation were saved as UTF-8. */
    private static Part oneClass(LocalCopies.Copy copy, Checksum checksum) {
        boolean original = copy.isSame(checksum);
        Charset encoding = original || !isUtf8(copy) ? WINDOWS_1252 : StandardCharsets.UTF_8;
        return new Part(
                "train", checksum, contents(copy, encoding, Task.CLASSIFICATION, LineReaders.allOf(checksum.role())));
    }

    private static boolean isUtf8(LocalCopies.Copy copy) {
        try (TextLines lines = TextLines.open(copy.path(), StandardCharsets.UTF_8)) {
            LineReaders.eachLine(lines, line -> {});
            return true;
        } catch (InputException badBytes) {
            return false;
        }
    }

    private static void readSentiment(TextLines lines, Sink sink) {
        LineReaders.eachLine(lines, line -> {
            if (!line.startsWith("0 ") && !line.startsWith("1 ") && !line.equals("0") && !line.equals("1")) {
                throw lines.fault("expected 0 or 1, a space and the text");
            }
            sink.labelled(lines.number(), line.charAt(0) == '0' ? "negative" : "positive", line.substring(1));
        });
    }
}
