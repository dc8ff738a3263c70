package org.smallbatch.studies;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.smallbatch.base.InputException;

class RegressionFileTest {
    @TempDir
    Path folder;

    /** In each, y = 2 a - b. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "a,b,y\n1.5,1,2\n1000.25,-4,2004.5\n",
                "\uFEFFa,b,y\r\n1.5,1,2\r\n\r\n,,\r\n1000.25,-4,2004.5",
                "Measurements\n\n Y \t a \tb\n2\t+1.5\t1\n2004.5\t1.00025E3\t\u22124\n",
                "a;b;y\n1,5;1;2\n1.000,25;-4;2.004,5\n",
                "a;b;y\n1,500;1,000;2,000\n1 000,250;-4,000;2004,500\n",
                "a,b,y\n1.5,1,2\n\"1,000.25\",-4,\"2,004.5\"\n",
                ",a,b,y\n0,1.5,1,2\n1,1000.25,-4,2004.5\n",
                ",Unnamed: 0.1,Unnamed: 0,a,b,y\n0,0,0,1.5,1,2\n1,1,1,1000.25,-4,2004.5\n",
                "# a,b,y\n1.5e+00,1.0e+00,2.0e+00\n1.00025e+03,-4.0e+00,2.0045e+03\n",
                "a,,b,y,\n1.5,,1,2,\n1000.25,,-4,2004.5,\n",
            })
    void readsTablesAsPeopleSaveThem(String text) throws IOException {
        RegressionFile.Contents contents = read(text, List.of(), Optional.empty());

        assertThat(contents.features()).containsExactly("a", "b");
        assertThat(contents.data().meanSquaredError(new double[] {2, -1})).isZero();
        assertThat(contents.data().meanSquaredError(new double[2])).isEqualTo((4 + 2004.5 * 2004.5) / 2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "NA", "NaN", "inf", "1e999", "1f", "0x10", "1.2.3", "--1", "\"2,5\""})
    void aBadCellIsNamedByLineRowAndColumn(String cell) {
        assertRefused("a,b,y\n1.5,2,3\n\n4," + cell + ",6\n", "data.csv, line 4: row 2, column 'b'");
    }

    @Test
    void onlyAFeatureCanBeIgnored() {
        assertRefused("a,y\n1,2\nNA,3\n", "--ignore");
        assertThatThrownBy(() -> read("a,y\n1,2\n3,NA\n", List.of(), Optional.empty()))
                .hasMessageEndingWith("column 'y' holds 'NA', which is not a number");
    }

    @Test
    void anAmbiguousCommaIsNotGuessed() throws IOException {
        String text = "a;y\n1;1,234\n";
        assertRefused(text, "--decimal");
        assertThat(read(text, List.of(), Optional.of(DecimalMark.COMMA)).data().meanSquaredError(new double[] {1.234}))
                .isZero();
        assertThat(read(text, List.of(), Optional.of(DecimalMark.POINT)).data().meanSquaredError(new double[] {1234}))
                .isZero();
    }

    @Test
    void ignoredColumnsMayHoldAnything() throws IOException {
        assertThat(read("ID,a,y\n\"one,\ntwo\",1,2\n", List.of("id"), Optional.empty())
                        .features())
                .containsExactly("a");
    }

    @Test
    void aBadHeaderIsExplained() {
        assertRefused("a,b\n1,2\n", "no column 'y' for --target; its columns are 'a', 'b'");
        assertRefused("1,2\n3,4\n", "must name every column");
        assertRefused("a\ty\nfirst\t1\t2\nsecond\t3\t4\n", "must name every column");
        assertRefused("a y\n1 2\n", "separate the columns by commas");
        assertRefused("a,a,y\n1,2,3\n", "two columns named 'a'");
        assertRefused("a,y,y\n1,2,3\n", "2 columns named 'y'");
        assertRefused("y\n1\n", "no feature columns");
        assertRefused("a,y\n", "no rows");
    }

    private void assertRefused(String text, String message) {
        assertThatThrownBy(() -> read(text, List.of(), Optional.empty()))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    private RegressionFile.Contents read(String text, List<String> ignored, Optional<DecimalMark> mark)
            throws IOException {
        Path file = Files.writeString(folder.resolve("data.csv"), text);
        return new RegressionFile(file, StandardCharsets.UTF_8, "y", ignored, mark).read(note -> {});
    }
}
