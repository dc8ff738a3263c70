package org.smallbatch.data.table;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.smallbatch.data.text.Origin;
import org.smallbatch.data.text.Spaces;

/**
 * One row of any table. A cell that is a list or an object holds its JSON.
 *
 * @param line where the row starts, as its file's {@link Origin} counts
 * @param written how many cells were written, with the empty ones at the end that {@code cells} leaves out
 * @param absent the columns whose key this JSON object lacks
 */
public record Row(long line, List<String> cells, int written, Set<Integer> absent) {
    public Row(long line, List<String> cells) {
        this(line, cells, cells.size(), Set.of());
    }

    /** Empty past the end. */
    public String cell(int column) {
        return column < cells.size() ? cells.get(column) : "";
    }

    Row with(List<String> otherCells) {
        return new Row(line, otherCells, written, absent);
    }

    /** With stripped cells, and no empty ones at the end. */
    Row tidied() {
        List<String> tidy = new ArrayList<>(cells);
        tidy.replaceAll(Spaces::strip);
        while (!tidy.isEmpty() && tidy.get(tidy.size() - 1).isEmpty()) {
            tidy.remove(tidy.size() - 1);
        }
        return with(tidy);
    }
}
