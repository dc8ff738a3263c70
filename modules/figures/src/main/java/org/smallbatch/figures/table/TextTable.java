package org.smallbatch.figures.table;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/**
 * A table in no particular markup. Its first column names the rows.
 *
 * @param note how to read it, in whole sentences
 */
public record TextTable(String title, List<String> header, List<List<Entry>> rows, String note) {

    public Stream<Entry> column(int index) {
        return rows.stream().map(row -> row.get(index));
    }

    /** In pieces that each repeat the first column, and are no wider than the room unless one column alone is. */
    public List<TextTable> splitAcross(IntUnaryOperator widthOfColumn, int room) {
        List<TextTable> pieces = new ArrayList<>();
        int from = 1;
        while (from < header.size()) {
            int to = from + 1;
            int width = widthOfColumn.applyAsInt(0) + widthOfColumn.applyAsInt(from);
            while (to < header.size() && width + widthOfColumn.applyAsInt(to) <= room) {
                width += widthOfColumn.applyAsInt(to);
                to++;
            }
            pieces.add(columns(from, to));
            from = to;
        }
        return pieces;
    }

    public TextTable withRow(List<Entry> last) {
        return new TextTable(
                title, header, Stream.concat(rows.stream(), Stream.of(last)).toList(), note);
    }

    public List<TextTable> splitDown(int mostRows) {
        return Lists.partition(rows, mostRows).stream()
                .map(some -> new TextTable(title, header, some, note))
                .toList();
    }

    private TextTable columns(int from, int to) {
        return new TextTable(
                title,
                firstAnd(header, from, to),
                rows.stream().map(row -> firstAnd(row, from, to)).toList(),
                note);
    }

    private static <T> List<T> firstAnd(List<T> row, int from, int to) {
        return Stream.concat(Stream.of(row.get(0)), row.subList(from, to).stream())
                .toList();
    }
}
