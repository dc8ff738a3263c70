package org.smallbatch.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.smallbatch.report.Sweep.done;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.smallbatch.base.InputException;
import org.smallbatch.base.OutputFolder;
import org.smallbatch.figures.chart.Chart;
import org.smallbatch.report.analysis.Analysis;
import org.smallbatch.report.csv.CellsCsv;
import org.smallbatch.trainer.result.RunResults;

class PublishedTest {
    @TempDir
    Path folder;

    private Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("paper.csv"), text);
    }

    private RunResults beside(String text) throws IOException {
        return Sweep.of("batch_size=1,5,10", "dropout=0.2", "published=" + file(text))
                .ended(trial -> done(80));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "batch_size,dropout,mean,citation\n1,0.2,93.2,Lei\n1,0,50,Lei\n5,0.2,92.5,Lei\n",
                "\uFEFFTable 1\r\n\r\nBatch Size;Dropout;Mean;Citation\r\n1;0,20;93,2;Lei\r\n\r\n5;0,2;92,5 %;\r\n",
                ",dataset,split,batch_size,mean,citation,remarks\n0,DEMO,Test,1.0,93.2,Lei,\n1,demo,,5,92.5,Lei,x\n2,mr,test,10,1,Lei,\n3,demo,train,10,1,Lei,\n",
                "batch_size\tdropout\tmean\tcitation\n1\t\t50\tLei\n1\t.2\t93.2\tLei\n5\t\t92.5\tLei\n"
            })
    void aFigureGoesToTheCellsThatHaveItsSettings(String text) throws IOException {
        assertThat(Sweep.rows(CellsCsv.summary(new Analysis(beside(text)))))
                .extracting(row -> row.get("published_test"))
                .containsExactly("93.2", "92.5", "");
    }

    @Test
    void theTablesAndThePlotShowItWithItsCitation() throws IOException {
        Report report = Report.of(beside("batch_size,mean,low,high,citation\n5,92.5,92.1,92.9,Lei et al. 2018\n"));
        report.write(new OutputFolder(folder, note -> {}));

        assertThat(report.text()).contains("published test", "92.50", "Published: Lei et al. 2018.");
        assertThat(folder.resolve("table.md")).content().contains("92.50 <sub>92.10–92.90</sub>");
        assumeTrue(Chart.whyUnavailable().isEmpty(), "no fonts");
        assertThat(folder.resolve("plots/test.svg")).content().contains(">published<", ">ours<");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            batch_size,score,citation/1,9,Lei           | no column named mean
            batch_size,mean/1,9                         | no column named citation
            batchsize,mean,citation/1,9,Lei             | did you mean batch_size?
            batch,mean,citation/1,9,Lei                 | did you mean batch_size?
            LR,mean,citation/1,9,Lei                    | did you mean learning_rate?
            mean,Mean,citation/1,9,Lei                  | two columns named 'Mean'
            batch_size,mean,citation                    | has a header but no rows
            batch_size,mean,citation/1,9,Lei/5,high,Lei | line 3: mean must be a number such as 1234.5, not 'high'
            batch_size,mean,citation/1,9,Lei/-5,9,Lei   | line 3: batch_size must be
            batch_size,mean,citation/1,9,Lei/1,8,Lei    | line 3: line 2 has the same settings
            batch_size;mean;citation/1;1,234;Lei        | line 2: the comma in '1,234' may mark
            split,mean,citation/dev,9,Lei/eval,9,Lei    | line 3: split must be train, dev, test or test_last
            mean,low,high,citation/9,8,,Lei             | line 2: give both low and high
            mean,low,high,citation/9,10,8,Lei           | line 2: low is above high
            batch_size,mean,citation/1,9,               | line 2: citation is empty
            """)
    void aFaultIsNamed(String lines, String message) throws IOException {
        Path file = file(lines.replace('/', '\n') + "\n");

        assertThatThrownBy(() -> Report.checkPublished(file))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("paper.csv", message);
    }

    @Test
    void aFileThatIsNoUseDoesNotCostTheReport() throws IOException {
        assertThat(Report.of(beside("mean,citation\nx,Lei\n")).text())
                .contains("80.00", "The published values are left out");
        assertThat(Report.of(beside("dataset,mean,citation\nmr,9,Lei\n")).text())
                .contains("80.00", "No published value has the settings");
    }
}
