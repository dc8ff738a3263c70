package org.smallbatch.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.smallbatch.figures.chart.Chart;

class TheoryCommandsTest {
    @TempDir
    Path folder;

    private record Outcome(int status, String out, String err) {
        /** The last field of each row after the header. */
        double[] coefficients() {
            assertThat(out).startsWith("at,feature,coefficient\n");
            return out.lines()
                    .skip(1)
                    .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(',') + 1)))
                    .toArray();
        }
    }

    /** The expected figures are those of the reference tables. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            shrinkage      |                          | 0.088 for momentum flow and 0.204
            risk           | --n 40 --p 20            | 1.1099  1.1097         1.3660  1.3663
            risk           | --n 9 --p 20 --correlation 0.5 | for this sample (the paper has no figures
            bounds         |                          | reaches 26.54 (at t = 5) and the second 1.0503
            discretization |                          | 400  0.0055151  0.0021911
            depth          | --depth 1,2 --target 8   | first at depth 2 (t = 60.2), then 1 (t = 299.5)
            factorization  | --depth 1,3              | 3.26 for depth 1, 0.117 for depth 3
            sgd            | --runs 100               | 0.2221 at B = 1, 0.2122 at B = 2
            sgd            | --runs 10 --n 10 --distinct | at B = 10.
            factorization  | --size 2 --steps 10      | Singular value 2, which is zero
            moons          | --runs 3 --steps 100 --batch-size 1,140 | is reversed at 200 epochs
            """)
    void aStudyPrintsItsFindingAndWritesItsFiles(String name, String flags, String finding) throws IOException {
        Outcome outcome = theory(name + " " + Objects.toString(flags, ""), "--out", folder.toString());

        assertThat(outcome.status()).as(outcome.err()).isZero();
        assertThat(outcome.out()).contains(finding);
        List<String> rows = Files.readAllLines(folder.resolve(name + ".csv"));
        assertThat(rows)
                .hasSizeGreaterThan(2)
                .allMatch(row -> row.split(",", -1).length == rows.get(0).split(",", -1).length);
        String page = Files.readString(folder.resolve(name + ".html"));
        assertThat(page).contains("href=\"" + name + ".csv\"").doesNotContain("NaN");
        try (Stream<Path> files = Files.walk(folder)) {
            assertThat(files.filter(file -> file.startsWith(folder.resolve("plots")) && Files.isRegularFile(file)))
                    .hasSize(page.split("<svg", -1).length - 1);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            risk --n -1                        | --n must be from 1 to 20000, not -1
            risk --noise NaN                   | --noise must be
            shrinkage --t-min 10 --t-max 1     | --t-min must be below --t-max
            shrinkage --friction 2             | such as offset:0.001
            bounds --friction ratio:-1         | --friction must be
            discretization --step 1            | must be below 0.7582
            depth --step 0.1                   | unstable
            factorization --learning-rate 1    | diverged
            sgd --learning-rate 0.9            | unstable at batch size 1
            sgd --distinct --batch-size 21     | from 1 to 20
            moons --n 201                      | must be even
            moons --steps 10000000 --runs 1000 | above the limit
            """)
    void aBadFlagGetsOneLineAndLeavesNothing(String command, String message) {
        Outcome outcome = theory(command, "--out", folder.resolve("out").toString());

        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err()).hasLineCount(1).contains(message);
        assertThat(folder).isEmptyDirectory();
    }

    /** One row (1, 1) with y = 2 has s = 2 and the least-norm solution (1, 1), so each coefficient is the share kept. */
    @Test
    void fitsEachMethodWithMoreColumnsThanRows() throws IOException {
        String table = "a,b,y\n1,1,2\n";
        double root = Math.sqrt(2);

        assertThat(fit(table, "--method ridge --at 2,6").coefficients())
                .containsExactly(new double[] {0.5, 0.5, 0.25, 0.25}, within(1e-12));
        assertThat(fit(table, "--method gf --at 1").coefficients()[0]).isCloseTo(1 - Math.exp(-2), within(1e-12));
        assertThat(fit(table, "--friction ratio:1 --at 1").coefficients()[0])
                .isCloseTo(1 - (1 + root) * Math.exp(-root), within(1e-12));
    }

    @Test
    void warnsOnlyWhenTheFrictionLeavesTheRange() throws IOException {
        String table = "a,y\n1,2\n";

        assertThat(fit(table, "--at 1").err()).isEmpty();
        assertThat(fit(table, "--at 1 --friction scalar:10 --method gf").err()).isEmpty();
        assertThat(fit(table, "--at 1 --friction scalar:10").err()).contains("warning", "is 5,", "1.5376", "1.035");
        assertThat(fit(table, "--at 1 --friction ratio:0.8").err())
                .contains("1.035")
                .doesNotContain("1.5376");
    }

    @Test
    void standardizesAndTurnsBack() throws IOException {
        String table = "a,y\n10,25\n30,65\n";
        String flags = "--method ridge --at 0 --standardize";

        assertThat(fit(table, flags).coefficients()).containsExactly(new double[] {20}, within(1e-12));
        assertThat(fit(table, flags + " --original-units").coefficients())
                .containsExactly(new double[] {5, 2}, within(1e-12));
    }

    @Test
    void crossValidationFitsALineFullyAndShrinksNoiseAway() throws IOException {
        String line = "a,y\n1,2\n2,4\n3,6\n4,8\n";
        Path errors = folder.resolve("errors.csv");

        assertThat(fit(line, "--cv 2").coefficients()).containsExactly(new double[] {2}, within(1e-6));
        assertThat(fit(line, "--cv 2 --friction scalar:500").coefficients())
                .containsExactly(new double[] {2}, within(1e-3));
        assertThat(fit("a,y\n1,1\n1,-1\n", "--cv 2 --method ridge --at 0,1 --cv-out", errors.toString())
                        .out())
                .endsWith("\n1,a,0\n");
        assertThat(errors).hasContent("at,mse\n0,4\n1,2.25");
    }

    @Test
    void crossValidationRefusesScalesThatLeaveFloat64() throws IOException {
        assertThat(fit("a,y\n1e-160,1\n2e-160,3\n", "--cv 2").err()).contains("error", "--standardize");
        Outcome overflow = fit("a,y\n1,1e200\n2,3e200\n", "--cv 2");
        assertThat(overflow.err()).contains("too large");
        assertThat(overflow.out()).isEmpty();
    }

    @Test
    void riskIsDrawnAgainstThePenaltyAndTheNorm() {
        assumeTrue(Chart.whyUnavailable().isEmpty(), "no fonts");
        theory("risk --n 9 --p 4 --correlation 0.5 --out", folder.toString());

        for (String kind : List.of("estimation", "in-sample", "out-of-sample")) {
            assertThat(folder.resolve("plots/risk-bayes-" + kind + ".svg")).isNotEmptyFile();
            assertThat(folder.resolve("plots/risk-bayes-" + kind + "-by-norm.svg"))
                    .isNotEmptyFile();
        }
    }

    @Test
    void readsTheEncodingThatItIsGiven() throws IOException {
        Path file = Files.writeString(folder.resolve("latin.csv"), "größe,y\n1,2\n", StandardCharsets.ISO_8859_1);

        assertThat(theory("fit --at 1", file.toString()).err()).contains("line 1", "encoding");
        assertThat(theory("fit --at 1 --encoding latin1", file.toString()).out())
                .contains("1,größe,");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1     | --method gf             | give --at
            1     | --at -1                 | --at must be
            1     | --cv 3                  | the file has 2
            1     | --at 1 --original-units | needs --standardize
            1e200 | --at 1                  | too large
            none  | --at 1                  | line 3: row 2, column 'a'
            """)
    void aBadFitGetsOneLineAndPrintsNothing(String cell, String flags, String message) throws IOException {
        Outcome outcome = fit("a,y\n1,2\n" + cell + ",3\n", flags);

        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err()).hasLineCount(1).contains(message);
        assertThat(outcome.out()).isEmpty();
    }

    private Outcome fit(String table, String flags, String... paths) throws IOException {
        Path file = Files.writeString(folder.resolve("data.csv"), table);
        return theory(
                "fit " + flags,
                Stream.concat(Stream.of(paths), Stream.of(file.toString())).toArray(String[]::new));
    }

    /** Paths come apart from the words, since they may hold spaces. */
    private static Outcome theory(String words, String... rest) {
        var out = new StringWriter();
        var err = new StringWriter();
        int status = Main.commandLine()
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(Stream.concat(Stream.of(("theory " + words).strip().split(" ", -1)), Stream.of(rest))
                        .toArray(String[]::new));
        return new Outcome(status, out.toString(), err.toString());
    }
}
