package org.smallbatch.report.table;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.WordUtils;
import org.smallbatch.figures.table.Entry;
import org.smallbatch.figures.table.TextTable;
import org.smallbatch.report.analysis.Analysis;
import org.smallbatch.report.analysis.Wording;

/** table.tex, which needs no package but booktabs. */
public final class Latex {
    /** LaTeX sets {@code \@nodocument} to {@code \relax} once a document has begun. */
    private static final String OPENING = """
            % Compile this file by itself, or \\input it in a document that uses booktabs.
            \\expandafter\\ifx\\csname @nodocument\\endcsname\\relax
              \\def\\smallbatchend{}
            \\else
              \\documentclass{article}
              \\usepackage{booktabs}
              \\addtolength{\\textwidth}{5cm}\\addtolength{\\oddsidemargin}{-2.5cm}
              \\def\\smallbatchend{\\end{document}}
              \\begin{document}
            \\fi
            """;

    /** LaTeX fails when too many floats are waiting for a page. */
    private static final int MOST_WAITING_FLOATS = 16;

    /** A longer heading is broken into lines, so that the table fits the page. */
    private static final int HEADING_WIDTH = 16;

    /** The page's width in characters of a table, and what the space round a column takes of it. */
    private static final int PAGE_WIDTH = 115;

    private static final int COLUMN_SPACE = 3;

    /** A float cannot run on to the next page, and a row may have three lines. */
    private static final int MOST_ROWS = 14;

    private Latex() {}

    public static String of(Analysis analysis) {
        var tables = new Tables(analysis, Tables.Room.PAPER);
        var out = new StringBuilder(OPENING);
        List<TextTable> all = tables.all().stream()
                .flatMap(table -> table.splitAcross(index -> width(table, index), PAGE_WIDTH).stream())
                .flatMap(table -> table.splitDown(MOST_ROWS).stream())
                .toList();
        String omission = tables.omission().map(note -> " " + note).orElse("");
        for (int i = 0; i < all.size(); i++) {
            TextTable table = all.get(i);
            String title = i == 0 ? analysis.plan().title() + ". " + table.title() : table.title();
            add(table, title + ". " + table.note() + omission, out);
            if ((i + 1) % MOST_WAITING_FLOATS == 0) {
                out.append("\\clearpage\n");
            }
        }
        return out.append("\n\\smallbatchend\n").toString();
    }

    private static void add(TextTable table, String caption, StringBuilder out) {
        out.append("\n\\begin{table}[htbp]\n\\centering\\small\n");
        out.append("\\caption{").append(escaped(caption)).append("}\n\\smallskip\n");
        out.append("\\begin{tabular}{")
                .append("r".repeat(table.header().size()))
                .append("}\n\\toprule\n");
        out.append(row(table.header().stream().map(Latex::heading))).append("\\midrule\n");
        for (List<Entry> entries : table.rows()) {
            out.append(row(entries.stream()
                    .map(entry -> entry.bold() ? "\\textbf{" + escaped(entry.text()) + "}" : escaped(entry.text()))));
            out.append(smallPrint(entries, Entry::detail)).append(smallPrint(entries, Entry::warning));
        }
        out.append("\\bottomrule\n\\end{tabular}\n\\end{table}\n");
    }

    private static int width(TextTable table, int index) {
        int heading = Math.min(HEADING_WIDTH, table.header().get(index).length());
        return COLUMN_SPACE
                + table.column(index)
                        .mapToInt(entry -> Math.max(
                                entry.text().length(),
                                Math.max(
                                        entry.detail().length(), entry.warning().length())))
                        .reduce(heading, Math::max);
    }

    private static String smallPrint(List<Entry> entries, Function<Entry, String> part) {
        List<String> texts = entries.stream().map(part).toList();
        return texts.stream().allMatch(String::isEmpty)
                ? ""
                : row(texts.stream().map(text -> text.isEmpty() ? "" : "{\\scriptsize " + escaped(text) + "}"));
    }

    private static String row(Stream<String> entries) {
        return entries.collect(Collectors.joining(" & ", "", " \\\\\n"));
    }

    private static String heading(String text) {
        List<String> lines = WordUtils.wrap(Wording.oneLine(text), HEADING_WIDTH, "\n", false)
                .lines()
                .map(Latex::escaped)
                .toList();
        return lines.size() < 2 ? escaped(text) : "\\shortstack[r]{" + String.join("\\\\", lines) + "}";
    }

    private static String escaped(String text) {
        String escaped =
                Wording.oneLine(text).codePoints().mapToObj(Latex::escaped).collect(Collectors.joining());
        return escaped.replaceAll("(?<![^ ])-(?=\\d)", "\\$-\\$");
    }

    private static String escaped(int character) {
        String itself = Character.toString(character);
        return switch (character) {
            case '&', '%', '$', '#', '_', '{', '}' -> "\\" + itself;
            // At the start of a row, the line break before would take these as its own.
            case '[', ']', '*' -> "{" + itself + "}";
            case '\\' -> "\\textbackslash{}";
            case '~' -> "\\textasciitilde{}";
            case '^' -> "\\textasciicircum{}";
            case '<', '>', '|' -> "$" + itself + "$";
            case '"', '”' -> "''";
            case '“' -> "``";
            case '’' -> "'";
            case '±' -> "$\\pm$";
            case '×' -> "$\\times$";
            case '–' -> "--";
            case '—' -> "---";
            default -> inEveryFont(character) ? itself : orItsCode(itself, character);
        };
    }

    private static boolean inEveryFont(int character) {
        return character < 0x7f || (character >= 'À' && character <= 'ÿ' && "ÐÞðþ÷".indexOf(character) < 0);
    }

    /** XeTeX and LuaTeX take any character, but pdfTeX stops at one that it does not know. */
    private static String orItsCode(String itself, int character) {
        return String.format(Locale.ROOT, "{\\ifdefined\\Umathcode %s\\else[U+%04X]\\fi}", itself, character);
    }
}
