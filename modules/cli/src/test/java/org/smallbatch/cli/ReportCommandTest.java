package org.smallbatch.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportCommandTest {
    @TempDir
    Path folder;

    private record Ran(int status, String out, String err) {}

    private static Ran smallbatch(String... arguments) {
        var out = new StringWriter();
        var err = new StringWriter();
        int status = Main.commandLine()
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(arguments);
        return new Ran(status, out.toString(), err.toString());
    }

    @Test
    void rebuildsWhatTheRunWrote() throws IOException {
        Ran run = smallbatch(
                "run",
                "dataset=demo",
                "batch_size=1,5",
                "learning_rate=0.01",
                "steps=10",
                "embedding_size=4",
                "filters=2",
                "--out",
                folder.toString());
        assertThat(run.status()).as(run.err()).isZero();
        Path page = folder.resolve("report.html");
        String written = Files.readString(page);
        Files.delete(page);

        Ran report = smallbatch("report", folder.toString());

        assertThat(report.status()).isZero();
        assertThat(report.out()).contains("2 trials: 2 done").isSubstringOf(run.out());
        assertThat(page).hasContent(written);
    }

    @Test
    void refusesAFolderThatNoRunWrote() {
        Ran report = smallbatch("report", folder.toString());

        assertThat(report.status()).isEqualTo(2);
        assertThat(report.err()).contains("is not a run folder");
        assertThat(folder).isEmptyDirectory();
    }
}
