package org.smallbatch.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.smallbatch.figures.chart.Chart;

/** Runs the commands of docs/tutorial.md in a shell, as they are written. */
class TutorialTest {
    private static final Path ROOT = Path.of("../..").toAbsolutePath();

    /** The real launcher would start a build. */
    private static final String LAUNCHER = """
            #!/bin/sh
            exec "$JAVA_HOME/bin/java" --add-modules=jdk.incubator.vector -Djava.awt.headless=true %s "$@"
            """.formatted(Main.class.getName());

    @Test
    void itLeadsFromACsvToABatchSizeAModelAndAFigure(@TempDir Path folder) throws Exception {
        assumeTrue(Chart.whyUnavailable().isEmpty(), "no fonts");
        String commands = Pattern.compile("(?s)```sh\n(.*?)```")
                .matcher(Files.readString(ROOT.resolve("docs/tutorial.md")))
                .results()
                .map(block -> block.group(1))
                .collect(joining());
        Files.createSymbolicLink(folder.resolve("experiments"), ROOT.resolve("experiments"));
        Path launcher = Files.writeString(folder.resolve("smallbatch"), LAUNCHER);
        assertThat(launcher.toFile().setExecutable(true)).isTrue();
        var shell = new ProcessBuilder("sh", "-ec", commands)
                .directory(folder.toFile())
                .redirectErrorStream(true);
        shell.environment().put("JAVA_HOME", System.getProperty("java.home"));
        shell.environment().put("CLASSPATH", System.getProperty("java.class.path"));

        Process process = shell.start();
        String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);

        assertThat(process.waitFor()).as(printed).isZero();
        assertThat(printed).contains("train,1200,", "Recommended: batch size ", "\"label\":\"positive\"");
        assertThat(folder.resolve("reviews.safetensors")).isNotEmptyFile();
        assertThat(folder.resolve("test.pdf")).isNotEmptyFile();
        assertThat(folder.resolve("scores.tex")).content().contains("\\toprule");
    }
}
