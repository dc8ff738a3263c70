package org.smallbatch.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.smallbatch.base.OutputFolder;
import org.smallbatch.figures.chart.Chart;

/** A title and names that every format would take for its own markup. */
class UsersTextTest {
    @TempDir
    static Path folder;

    @BeforeAll
    static void write() throws IOException {
        Sweep.ofYaml(folder, """
                title: 'R&D <b>50%</b> of $x_1^2$ #3 {a} ~ \\relax | Müller 模型'
                settings: {dataset: demo}
                sweep: {batch_size: [1, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28], dropout: [0, 0.2]}
                repeats: 2
                variants:
                  '=1+1': {}
                  '[a] </svg> & *b* | c': {settings: {momentum: 0.5}}
                  'a rate that is tuned for each batch size on its own': {tune: {learning_rate: [0.01, 0.1]}}
                """)
                .report(trial -> Sweep.done(90 + trial.repeat() * 0.1 * Sweep.batch(trial)))
                .write(new OutputFolder(folder, note -> {}));
    }

    @Test
    void inHtml() {
        assertThat(folder.resolve("report.html"))
                .content()
                .contains("<h1>R&amp;D &lt;b&gt;50%&lt;/b&gt;")
                .doesNotContain("[a] </svg>", "<b>50%");
    }

    @Test
    void inSvg() throws Exception {
        assumeTrue(Chart.whyUnavailable().isEmpty(), "no fonts");
        var svg = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(folder.resolve("plots/test.svg").toFile());

        assertThat(svg.getDocumentElement().getTextContent()).contains("[a] </svg> & *b* | c");
    }

    @Test
    void inSpreadsheets() throws IOException {
        for (String name : List.of("results.csv", "summary.csv", "comparisons.csv")) {
            assertThat(Sweep.rows(Files.readString(folder.resolve(name))))
                    .extracting(row -> row.get("variant"))
                    .contains("'=1+1")
                    .doesNotContain("=1+1");
        }
    }

    @Test
    void inMarkdown() {
        assertThat(folder.resolve("table.md")).content().contains("\\[a\\] \\</svg\\> \\& \\*b\\* \\| c");
    }

    @Test
    void inLatexWhichCompilesAloneAndInAPaper() throws Exception {
        assumeTrue(Programs.succeeds(folder, List.of("kpsewhich", "booktabs.sty")), "LaTeX lacks booktabs");
        Files.writeString(
                folder.resolve("paper.tex"),
                "\\documentclass{article}\\usepackage{booktabs}\\begin{document}\\input{table}Afterwards\\end{document}");
        String alone =
                Programs.run(folder, List.of("pdflatex", "-interaction=nonstopmode", "-halt-on-error", "table.tex"));
        Programs.run(folder, List.of("pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper.tex"));

        Files.writeString(
                folder.resolve("columns.tex"),
                "\\documentclass[twocolumn,11pt]{article}\\usepackage{booktabs}\\textwidth=455pt\\columnsep=17pt\\begin{document}\\input{table}\\input{tables/gaps}\\end{document}");
        assertThat(Programs.run(
                        folder, List.of("pdflatex", "-interaction=nonstopmode", "-halt-on-error", "columns.tex")))
                .doesNotContain("Overfull \\hbox");
        assertThat(folder.resolve("columns.aux")).content().contains("newlabel{tab:scores}", "newlabel{tab:gaps}");
        assertThat(alone).doesNotContain("Overfull \\hbox", "Float too large");
        assertThat(Programs.run(folder, List.of("pdftotext", "paper.pdf", "-")))
                .contains("R&D <b>50%</b> of $x", "\\relax", "Afterwards", "90.05");
    }
}
