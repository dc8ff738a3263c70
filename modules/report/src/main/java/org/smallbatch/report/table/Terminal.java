package org.smallbatch.report.table;

import com.google.common.base.Strings;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.text.WordUtils;
import org.smallbatch.figures.table.Entry;
import org.smallbatch.figures.table.TextTable;
import org.smallbatch.report.analysis.Analysis;
import org.smallbatch.report.analysis.Wording;

/** The report as plain text. The verdict and the recommendation come last, where a terminal leaves them in view. */
public final class Terminal {
    private static final int PROSE_WIDTH = 100;
    private static final int TABLE_WIDTH = 120;
    private static final String GUTTER = "  ";

    private Terminal() {}

    public static String of(Analysis analysis, List<String> problems) {
        var tables = new Tables(analysis, Tables.Room.TERMINAL);
        var out = new StringBuilder(Wording.oneLine(analysis.plan().title()) + "\n" + analysis.progress() + "\n");
        List<TextTable> all = tables.all();
        for (int i = 0; i < all.size(); i++) {
            TextTable table = all.get(i);
            out.append('\n').append(Wording.oneLine(table.title())).append('\n');
            out.append(
                    table
                            .splitAcross(index -> column(table, index).get(0).length() + GUTTER.length(), TABLE_WIDTH)
                            .stream()
                            .map(Terminal::aligned)
                            .collect(Collectors.joining("\n")));
            if (i + 1 == all.size() || !all.get(i + 1).note().equals(table.note())) {
                out.append(wrapped(table.note(), ""));
            }
        }
        tables.omission().ifPresent(omission -> out.append('\n').append(wrapped(omission, "")));
        if (!analysis.fairness().isEmpty()) {
            out.append("\nIs the comparison fair?\n");
            analysis.fairness().forEach(note -> out.append(wrapped("- " + note, "  ")));
        }

        problems.forEach(problem -> out.append('\n').append(wrapped(problem, "")));
        out.append('\n').append(wrapped(analysis.verdict(), ""));
        analysis.settlingCommand()
                .ifPresent(command -> out.append("To settle it: ")
                        .append(Wording.oneLine(command))
                        .append('\n'));
        analysis.advice().forEach(advice -> out.append('\n').append(wrapped(advice, "")));
        return out.toString();
    }

    /** Figures are set flush right, and their small print after them, so that it does not push them out of line. */
    private static String aligned(TextTable table) {
        List<List<String>> columns = IntStream.range(0, table.header().size())
                .mapToObj(i -> column(table, i))
                .toList();
        var out = new StringBuilder();
        for (int line = 0; line < table.rows().size() + 2; line++) {
            List<String> parts = new ArrayList<>();
            for (List<String> column : columns) {
                parts.add(column.get(line));
            }
            out.append(String.join(GUTTER, parts).stripTrailing()).append('\n');
        }
        return out.toString();
    }

    /** The heading, a rule and the entries, all of one width. */
    private static List<String> column(TextTable table, int index) {
        String heading = Wording.oneLine(table.header().get(index));
        List<Entry> entries = table.column(index).toList();
        int afterWidth =
                entries.stream().mapToInt(entry -> after(entry).length()).max().orElse(0);
        int textWidth =
                entries.stream().mapToInt(entry -> entry.text().length()).max().orElse(0);
        int width = Math.max(heading.length(), textWidth + afterWidth);
        List<String> lines = new ArrayList<>();
        lines.add(Strings.padEnd(Strings.padStart(heading, width - afterWidth, ' '), width, ' '));
        lines.add("-".repeat(width));
        for (Entry entry : entries) {
            lines.add(Strings.padStart(Wording.oneLine(entry.text()), width - afterWidth, ' ')
                    + Strings.padEnd(after(entry), afterWidth, ' '));
        }
        return lines;
    }

    private static String after(Entry entry) {
        return entry.smallPrint().isEmpty() ? "" : " (" + entry.smallPrint() + ")";
    }

    private static String wrapped(String prose, String indent) {
        return WordUtils.wrap(Wording.oneLine(prose), PROSE_WIDTH, "\n" + indent, false) + "\n";
    }
}
