package org.smallbatch.trainer.storage;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.CSVRecord;
import org.smallbatch.base.AtomicFile;
import org.smallbatch.trainer.result.Evaluation;

/** A trial's curve.csv. */
final class CurveFile {
    private static final CSVFormat FORMAT = CSVFormat.DEFAULT
            .builder()
            .setRecordSeparator('\n')
            .setHeader(Evaluation.COLUMNS.toArray(String[]::new))
            .get();

    private CurveFile() {}

    static void write(Path file, List<Evaluation> curve) {
        AtomicFile.writeReserved(file, out -> print(FORMAT, curve, out));
    }

    /** Adds the points from {@code first} on. From 0 it starts the file afresh. */
    static void extend(Path file, List<Evaluation> curve, int first) throws IOException {
        var rows = new ByteArrayOutputStream();
        print(FORMAT.builder().setSkipHeaderRecord(first > 0).get(), curve.subList(first, curve.size()), rows);
        Files.write(
                file,
                rows.toByteArray(),
                StandardOpenOption.CREATE,
                first > 0 ? StandardOpenOption.APPEND : StandardOpenOption.TRUNCATE_EXISTING);
    }

    private static void print(CSVFormat format, List<Evaluation> curve, OutputStream out) throws IOException {
        CSVPrinter csv = format.print(new OutputStreamWriter(out, StandardCharsets.UTF_8));
        for (Evaluation at : curve) {
            csv.printRecord(
                    at.step(),
                    at.examples(),
                    at.epoch(),
                    at.seconds(),
                    at.learningRate(),
                    at.trainLoss(),
                    at.dev(),
                    at.devLoss(),
                    at.weightNorm(),
                    at.distance());
        }
        csv.flush();
    }

    static List<Evaluation> read(Path file) throws IOException {
        try (Reader in = Files.newBufferedReader(file)) {
            return FORMAT.parse(in).stream().skip(1).map(CurveFile::evaluation).toList();
        }
    }

    private static Evaluation evaluation(CSVRecord row) {
        return Evaluation.of(Evaluation.COLUMNS.stream()
                .map(row::get)
                .mapToDouble(Double::parseDouble)
                .toArray());
    }
}
