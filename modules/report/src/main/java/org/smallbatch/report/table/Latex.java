package org.smallbatch.report.table;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.text.WordUtils;
import org.smallbatch.figures.table.Entry;
import org.smallbatch.figures.table.TextTable;
import org.smallbatch.report.analysis.Analysis;
import org.smallbatch.report.analysis.Wording;

/** The tables in LaTeX, which need no package but booktabs. */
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

    /** In characters of a table: ACL's 455 pt page and its 219 pt column, and the space round one of the table's columns. */
    private static final int PAGE_WIDTH = 88;

    private static final int COLUMN_WIDTH = 42;

    private static final int COLUMN_SPACE = 2;

    private static final Pattern FILES = Pattern.compile(
            "table\\.tex|tables/(scores|details|baselines|without-overlap|tuned|rates|target|gaps|splits)(-\\d+)?\\.tex");

    /** A float cannot run on to the next page, and a row may have three lines. */
    private static final int MOST_ROWS = 14;

    private Latex() {}

    /** table.tex, and then each table alone, by file name. */
    public static Map<String, String> files(Analysis analysis) {
        var tables = new Tables(analysis, Tables.Room.PAPER);
        String omission = tables.omission().map(note -> " " + note).orElse("");
        Map<String, String> alone = new LinkedHashMap<>();
        tables.named().forEach((kind, whole) -> {
            List<TextTable> pieces = whole.stream()
                    .flatMap(table -> table.splitAcross(index -> width(table, index), PAGE_WIDTH).stream())
                    .flatMap(table -> table.splitDown(MOST_ROWS).stream())
                    .toList();
            for (int i = 0; i < pieces.size(); i++) {
                TextTable table = pieces.get(i);
                String name = kind + (i == 0 ? "" : "-" + (i + 1));
                String caption = table.title() + ". " + table.note() + omission;
                alone.put(
                        "tables/" + name + ".tex",
                        alone.isEmpty()
                                ? command(analysis)
                                        + table(
                                                table,
                                                name,
                                                analysis.plan().title() + ". " + caption + " " + analysis.verdict())
                                : table(table, name, caption));
            }
        });
        String all = Lists.partition(List.copyOf(alone.values()), MOST_WAITING_FLOATS).stream()
                .map(some -> String.join("\n", some))
                .collect(Collectors.joining("\\clearpage\n", OPENING + "\n", "\n\\smallbatchend\n"));
        return ImmutableMap.<String, String>builder()
                .put("table.tex", all)
                .putAll(alone)
                .buildOrThrow();
    }

    public static boolean writes(String name) {
        return FILES.matcher(name).matches();
    }

    /** In a comment, since a long path would overrun a caption. */
    private static String command(Analysis analysis) {
        return analysis.settlingCommand()
                .map(command -> "% To settle it: " + Wording.oneLine(command).replace("^^", "^ ^") + "\n")
                .orElse("");
    }

    private static String table(TextTable table, String name, String caption) {
        boolean spans = IntStream.range(0, table.header().size())
                        .map(index -> width(table, index))
                        .sum()
                > COLUMN_WIDTH;
        String kind = spans ? "{table*}" : "{table}";
        var out = new StringBuilder(
                "\\begin" + kind + (spans ? "[tp]" : "[htbp]") + "\n\\centering\\small\\setlength{\\tabcolsep}{4pt}\n");
        out.append("\\caption{")
                .append(escaped(caption))
                .append("}\n\\label{tab:")
                .append(name)
                .append("}\n\\smallskip\n");
        out.append("\\begin{tabular}{")
                .append("r".repeat(table.header().size()))
                .append("}\n\\toprule\n");
        out.append(row(table.header().stream().map(Latex::heading))).append("\\midrule\n");
        for (List<Entry> entries : table.rows()) {
            out.append(row(entries.stream()
                    .map(entry -> entry.bold() ? "\\textbf{" + escaped(entry.text()) + "}" : escaped(entry.text()))));
            out.append(smallPrint(entries, Entry::detail)).append(smallPrint(entries, Entry::warning));
        }
        return out.append("\\bottomrule\n\\end{tabular}\n\\end")
                .append(kind)
                .append('\n')
                .toString();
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
