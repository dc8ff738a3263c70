package org.smallbatch.studies;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.smallbatch.figures.Csv;
import org.smallbatch.figures.chart.Chart;

/**
 * What a {@link Study} found.
 *
 * @param name the command that makes it, and the start of its files' names
 * @param setting what was computed, with which values
 * @param finding the result, put into words from the numbers computed
 */
public record Section(
        String name,
        String title,
        String setting,
        String finding,
        List<RoundedTable> summaries,
        List<Figure> figures,
        List<DataFile> files) {

    /** A chart, and the name of its file without the extension. */
    public record Figure(String name, Chart chart, String caption) {}

    public record DataFile(String name, Csv csv) {}

    /** A table of rounded values for reading. Its first {@code textColumns} are aligned left. */
    public record RoundedTable(String caption, int textColumns, List<String> header, List<List<String>> rows) {
        String text() {
            List<List<String>> lines =
                    Stream.concat(Stream.of(header), rows.stream()).toList();
            int[] widths = new int[header.size()];
            lines.forEach(line ->
                    Arrays.setAll(widths, i -> Math.max(widths[i], line.get(i).length())));
            var text = new StringBuilder(caption).append('\n');
            for (List<String> line : lines) {
                var cells = new StringBuilder();
                for (int i = 0; i < widths.length; i++) {
                    String padding = " ".repeat(widths[i] - line.get(i).length());
                    cells.append("  ").append(i < textColumns ? line.get(i) + padding : padding + line.get(i));
                }
                text.append(cells.toString().stripTrailing()).append('\n');
            }
            return text.toString();
        }
    }

    /** The finding and the tables, for a terminal. */
    public String text() {
        return "== " + title + "\n\n" + finding + "\n\n"
                + summaries.stream().map(summary -> summary.text() + "\n").collect(Collectors.joining());
    }
}
