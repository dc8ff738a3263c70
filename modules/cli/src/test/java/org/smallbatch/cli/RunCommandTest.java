package org.smallbatch.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumingThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.smallbatch.figures.chart.Chart;
import org.smallbatch.trainer.plan.TrialId;
import org.smallbatch.trainer.settings.KnownSettings;
import org.smallbatch.trainer.settings.Setting;
import org.smallbatch.trainer.storage.Json;
import org.smallbatch.trainer.storage.RunFolder;

/** From a run to the commands that use its folder. */
class RunCommandTest {
    private static final Path SAMPLES = Path.of("../trainer/src/test/resources/samples");

    @TempDir
    Path folder;

    private Path run(String model, String... more) {
        Path out = folder.resolve(model);
        Invocation ran = Invocation.of(
                Stream.concat(Stream.of("run", SAMPLES.resolve(model + ".yaml"), "--out", out), Stream.of(more))
                        .toArray());
        assertThat(ran.status()).as(ran.err()).isZero();
        return out;
    }

    private List<JsonNode> predict(Path model, String text) throws IOException {
        Invocation ran = Invocation.of("predict", model, Files.writeString(folder.resolve("texts.txt"), text));
        assertThat(ran.status()).as(ran.err()).isZero();
        return Json.MAPPER
                .readerFor(JsonNode.class)
                .<JsonNode>readValues(ran.out())
                .readAll();
    }

    @Test
    void aRunWritesTheWholeFolderAndItsOwnFileGoesOnInIt() throws IOException {
        Path out = run("cnn", "batch_size=1,8", "title=It's <small>");

        assertThat(List.of("experiment.yaml", "results.csv", "summary.csv", "table.md", "table.tex", "report.html"))
                .allSatisfy(name -> assertThat(out.resolve(name)).isNotEmptyFile());
        assumingThat(
                Chart.whyUnavailable().isEmpty(),
                () -> assertThat(out.resolve("plots/test.svg")).isNotEmptyFile());
        assertThat(new RunFolder(out).plan().command()).endsWith("batch_size=1,8 'title=It'\\''s <small>'");
        Invocation again = Invocation.of("run", out.resolve("experiment.yaml"), "repeats=2");
        assertThat(again.err()).contains("4 trials, 2 to run, in " + out);
        assertThat(again.out()).contains("Gap to batch size 1 in test accuracy");
    }

    @Test
    void aDryRunListsAndEstimatesButWritesNothing() throws IOException {
        Path out = run("cnn");
        String before = Files.readString(out.resolve("plan.json"));
        Invocation dry = Invocation.of("run", SAMPLES.resolve("cnn.yaml"), "batch_size=1,8", "--out", out, "--dry-run");

        assertThat(dry.out())
                .containsPattern("done +batch_size=1 repeat 0")
                .containsPattern("to run +batch_size=8")
                .contains("time: ", "memory: ", "disk: ");
        assertThat(out.resolve("plan.json")).hasContent(before);
        assertThat(new RunFolder(out).storedTrials()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "run | no data is named",
                "run missing.yaml | no such file",
                "run dataset=demo --workers 0 | at least 1",
                "run dataset=demo --max-time 8 | with its unit",
                "run dataset=demo --shard 2/2 | from 0 to N - 1",
                "run dataset=demo --devices 0 | runs on the processor",
                "run dataset=demo dropout | not key=value",
                "status src | not a run folder",
                "predict src | holds no model",
                "predict pom.xml | not a safetensors file",
                "export src abc --format dl4j --out x | no trials whose id",
                "data stats dataset=demo,subj | one value",
                "bench --engine fast | simd, dl4j or gpu",
                "bench --trials 4,0 | at least 1, not 0",
                "doctor --engine fast | simd, dl4j or gpu"
            })
    void wrongInputGetsAMessageAndStatusTwo(String command, String message) {
        Invocation refused = Invocation.of(Splitter.on(' ').splitToList(command).toArray());

        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains(message).doesNotContain("\tat ");
    }

    @ParameterizedTest
    @CsvSource({"8h,28800", "1h30m,5400", "1.5H,5400", "2d 5min,173100", "45s,45"})
    void timesAreReadWithTheirUnits(String text, long seconds) {
        assertThat(new RunFlags.TimeText().convert(text)).hasSeconds(seconds);
    }

    @Test
    void predictGivesALineOfJsonForEachLineHoweverItWasSaved() throws IOException {
        Path classifier = run("cnn");
        List<JsonNode> clean = predict(classifier, "good \"film\"\n\nbad\u2028plot\n");

        assertThat(clean)
                .hasSize(3)
                .allSatisfy(line -> assertThat(line.get("probabilities")
                                .get(line.get("label").asText())
                                .asDouble())
                        .isGreaterThan(0.5));
        assertThat(predict(classifier, "\uFEFFgood \"film\"\r\n\r\nbad\u2028plot"))
                .isEqualTo(clean);
        assertThat(predict(run("bilstm"), "met Ka\n").get(0).fieldNames())
                .toIterable()
                .containsExactly("tokens", "tags", "spans");
        assertThat(predict(run("lstm"), "the film was\n\n"))
                .map(line -> line.get("perplexity").isNumber())
                .containsExactly(true, false);
    }

    @Test
    void predictNamesTheLineOfBadBytes() throws IOException {
        Path classifier = run("cnn");
        Path texts =
                Files.writeString(folder.resolve("latin.txt"), "good\ncaf\u00e9 noir\n", StandardCharsets.ISO_8859_1);

        assertThat(Invocation.of("predict", classifier, texts).err()).contains("latin.txt, line 2", "encoding");
        assertThat(Invocation.of("predict", classifier, texts, "--encoding", "latin-1")
                        .out()
                        .lines())
                .hasSize(2);
    }

    @Test
    void exportPicksATrialByTheStartOfItsId() {
        RunFolder out = new RunFolder(run("cnn", "batch_size=1,8"));
        TrialId second = out.plan().trials().get(1).id();
        Path file = folder.resolve("new folder/model.safetensors");

        assertThat(Invocation.of(
                                "export",
                                out.path(),
                                second.lineage().substring(0, 8),
                                "--format",
                                "safetensors",
                                "--out",
                                file)
                        .status())
                .isZero();
        assertThat(file).hasSameBinaryContentAs(out.trial(second).model());
        assertThat(Invocation.of("export", out.path(), "--format", "tensorboard", "--out", folder.resolve("events"))
                        .err())
                .contains("2 trials");
    }

    @Test
    void dataStatsCountsTheFilesAsRead() throws IOException {
        Path file = Files.writeString(folder.resolve("tags.conll"), "Ka B-PER\nLomi I-PER\nleft O\n\nBal B-LOC\n");

        assertThat(Invocation.of("data", "stats", "train_file=" + file).out())
                .isEqualTo("split,examples,tokens,labels,spans\ntrain,2,4,4,2\n");
    }

    @Test
    void settingsListsEveryDeclaredOne() {
        assertThat(Invocation.of("settings")
                        .out()
                        .lines()
                        .filter(line -> !line.startsWith(" "))
                        .map(line -> line.substring(0, line.indexOf(' '))))
                .containsExactlyElementsOf(
                        KnownSettings.shown().stream().map(Setting::name).toList());
    }
}
