package org.smallbatch.studies;

import static org.smallbatch.base.Phrases.quote;
import static org.smallbatch.studies.Notation.format;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.smallbatch.base.InputException;
import org.smallbatch.base.Phrases;
import org.smallbatch.data.table.Row;
import org.smallbatch.data.table.Table;
import org.smallbatch.theory.RegressionData;

/**
 * A user's table of numbers: one column is the target, and the rest are features.
 *
 * @param ignored columns that are neither
 * @param decimalMark empty to tell it from the numbers
 */
public record RegressionFile(
        Path file, Charset encoding, String target, List<String> ignored, Optional<DecimalMark> decimalMark) {
    private static final long MOST_CELLS = 50_000_000;

    /** The decomposition's time grows with the cube of the shorter side. */
    private static final int MOST_ON_SHORTER_SIDE = 5000;

    private static final int CELLS_TO_TELL_THE_MARK = 100_000;
    private static final String IGNORE_HINT = " (--ignore leaves out a feature)";

    /** The names of the features, in the order of the data's columns. */
    public record Contents(List<String> features, RegressionData data) {}

    public Contents read(Consumer<String> notes) {
        try (Table table = Table.open(file, encoding)) {
            RegressionHeader columns = RegressionHeader.of(file, table.header());
            List<String> header = columns.names();
            int targetColumn = columns.find(target, "--target");
            int[] featureColumns = columns.features(targetColumn, ignored, notes);
            int[] used = IntStream.concat(Arrays.stream(featureColumns), IntStream.of(targetColumn))
                    .toArray();
            List<Row> first = firstRows(table, header.size());
            Optional<DecimalMark> mark = decimalMark.or(() -> DecimalMark.shownBy(
                    first.stream().flatMap(row -> Arrays.stream(used).mapToObj(row.cells()::get))));
            List<double[]> features = new ArrayList<>();
            DoubleStream.Builder targets = DoubleStream.builder();
            int[] unnamed = columns.unnamed();
            Stream.concat(first.stream(), Stream.generate(table::next).takeWhile(Objects::nonNull))
                    .forEachOrdered(row -> {
                        var cells = new Cells(header, row, features.size() + 1, mark);
                        requireEmpty(row, unnamed);
                        features.add(Arrays.stream(featureColumns)
                                .mapToDouble(column -> number(cells, column, IGNORE_HINT))
                                .toArray());
                        targets.add(number(cells, targetColumn, ""));
                        requireWithinLimits(features.size(), featureColumns.length);
                    });
            return new Contents(
                    Arrays.stream(featureColumns).mapToObj(header::get).toList(),
                    RegressionData.of(
                            features.toArray(double[][]::new), targets.build().toArray()));
        }
    }

    /** A row of data, with what a message about one of its cells needs. */
    private record Cells(List<String> header, Row row, int ordinal, Optional<DecimalMark> mark) {}

    private List<Row> firstRows(Table table, int columns) {
        List<Row> rows = Stream.generate(table::next)
                .takeWhile(Objects::nonNull)
                .limit(1 + CELLS_TO_TELL_THE_MARK / columns)
                .toList();
        if (rows.isEmpty()) {
            throw new InputException(file + " has a header but no rows");
        }
        return rows;
    }

    private double number(Cells cells, int column, String hint) {
        String cell = cells.row().cells().get(column);
        double value = cells.mark().orElse(DecimalMark.POINT).parse(cell);
        boolean ambiguous = cells.mark().isEmpty() && cell.indexOf(',') >= 0;
        if (Double.isFinite(value) && !ambiguous) {
            return value;
        }
        throw InputException.at(
                file,
                cells.row().line(),
                "row " + cells.ordinal() + ", column " + quote(cells.header().get(column)) + " "
                        + fault(cell, value, cells.mark(), hint));
    }

    private static String fault(String cell, double value, Optional<DecimalMark> mark, String hint) {
        if (cell.isEmpty()) {
            return "is empty; fill it in or drop the row" + hint;
        }
        String holds = "holds " + quote(cell);
        if (Double.isInfinite(value) || cell.matches("(?i)[+-]?(inf|infinity|∞)")) {
            return holds + ", which is infinite";
        }
        if (!DecimalMark.isNumber(cell)) {
            return holds + ", which is not a number" + hint;
        }
        return holds
                + mark.map(known -> ", but the file is read with a decimal " + Phrases.name(known)
                                + "; correct it, or set --decimal")
                        .orElse(
                                ", where the comma may mark decimals or thousands; set --decimal comma or --decimal point");
    }

    private void requireEmpty(Row row, int[] unnamedColumns) {
        for (int column : unnamedColumns) {
            if (!row.cells().get(column).isEmpty()) {
                throw InputException.at(
                        file, row.line(), "column " + (column + 1) + " holds a value but has no name in the header");
            }
        }
    }

    private void requireWithinLimits(int rows, int columns) {
        if ((long) rows * columns > MOST_CELLS) {
            throw new InputException(format("%s has more than the limit of %,d cells", file, MOST_CELLS));
        }
        if (Math.min(rows, columns) > MOST_ON_SHORTER_SIDE) {
            throw new InputException(
                    format("%s has both more rows and more columns than the limit of %,d", file, MOST_ON_SHORTER_SIDE));
        }
    }
}
