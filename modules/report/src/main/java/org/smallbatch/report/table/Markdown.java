package org.smallbatch.report.table;

import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.smallbatch.figures.table.Entry;
import org.smallbatch.figures.table.TextTable;
import org.smallbatch.report.analysis.Analysis;
import org.smallbatch.report.analysis.Wording;

/** table.md, in GitHub's Markdown. */
public final class Markdown {
    /** An underscore inside a word, and a less-than sign before a space, mean nothing. */
    private static final Pattern MARKUP =
            Pattern.compile("[\\\\`*\\[\\]|>&~#$]|<(?! )|(?<!\\p{Alnum})_|_(?!\\p{Alnum})");

    private Markdown() {}

    public static String of(Analysis analysis) {
        var tables = new Tables(analysis, Tables.Room.SCREEN);
        var out = new StringBuilder("# " + escaped(analysis.plan().title()) + "\n\n");
        out.append(escaped(analysis.verdict())).append("\n\n");
        analysis.settlingCommand()
                .ifPresent(command ->
                        out.append("To settle it: ").append(escaped(command)).append("\n\n"));
        analysis.advice().forEach(advice -> out.append(escaped(advice)).append("\n\n"));
        out.append(analysis.progress()).append(".\n");
        tables.all().forEach(table -> add(table, out));
        Stream.concat(tables.omission().stream(), analysis.problems().stream())
                .forEach(note -> out.append('\n').append(escaped(note)).append('\n'));
        if (!analysis.fairness().isEmpty()) {
            out.append("\n## Is the comparison fair?\n\n");
            analysis.fairness()
                    .forEach(note -> out.append("- ").append(escaped(note)).append('\n'));
        }
        return out.toString();
    }

    private static void add(TextTable table, StringBuilder out) {
        out.append("\n## ").append(escaped(table.title())).append("\n\n");
        out.append(row(table.header().stream().map(Markdown::escaped)));
        out.append(row(table.header().stream().map(heading -> "---:")));
        table.rows().forEach(entries -> out.append(row(entries.stream().map(Markdown::entry))));
        out.append('\n').append(escaped(table.note())).append('\n');
    }

    private static String row(Stream<String> entries) {
        return entries.collect(Collectors.joining(" | ", "| ", " |\n"));
    }

    private static String entry(Entry entry) {
        String text = entry.bold() ? "**" + escaped(entry.text()) + "**" : escaped(entry.text());
        return entry.smallPrint().isEmpty() ? text : text + " <sub>" + escaped(entry.smallPrint()) + "</sub>";
    }

    private static String escaped(String text) {
        return MARKUP.matcher(Wording.oneLine(text)).replaceAll("\\\\$0");
    }
}
