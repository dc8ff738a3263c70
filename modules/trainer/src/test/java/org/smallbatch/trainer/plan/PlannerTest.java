package org.smallbatch.trainer.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.smallbatch.base.InputException;
import org.smallbatch.data.DataFolder;
import org.smallbatch.trainer.Samples;
import org.smallbatch.trainer.experiment.Experiment;
import org.smallbatch.trainer.experiment.ExperimentFile;
import org.smallbatch.trainer.experiment.ExperimentWriter;
import org.smallbatch.trainer.experiment.Overrides;

class PlannerTest {
    @TempDir
    Path folder;

    private static Plan plan(String overrides) {
        return Samples.plan(Samples.experiment("cnn", overrides));
    }

    private static List<TrialId> ids(String overrides) {
        return plan(overrides).trials().stream().map(PlannedTrial::id).toList();
    }

    private Experiment read(String yaml) throws IOException {
        return ExperimentFile.read(Files.writeString(folder.resolve("e.yaml"), yaml));
    }

    @Test
    void runsRepeatZeroOfEveryCellFirst() {
        assertThat(plan("batch_size=1,8 seed=3,3 dropout=0,0.5 repeats=2").trials())
                .extracting(trial -> trial.description().replaceAll("[a-z_]+[= ]", ""))
                .containsExactly(
                        "1 3 0 0", "1 3 0.5 0", "8 3 0 0", "8 3 0.5 0", "1 3 0 1", "1 3 0.5 1", "8 3 0 1", "8 3 0.5 1");
    }

    @Test
    void equalValuesNameTheSameTrial() {
        assertThat(List.of("0.10", ".1", "1e-1", "1E-01"))
                .allSatisfy(rate -> assertThat(ids("learning_rate=" + rate)).isEqualTo(ids("learning_rate=0.1")));
        assertThat(ids("dropout=0 momentum=0.0 keep_models=all diagnostics=true"))
                .isEqualTo(ids(""));
        assertThat(ids("batch_size=5 learning_rate=0.02 lr_scaling=linear"))
                .isEqualTo(ids("batch_size=5 learning_rate=0.1"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"seed=1", "epochs=5", "steps=4", "dropout=0.1", "select=last", "max_length=3", "init_range=0.1"})
    void anotherSettingIsAnotherTrial(String override) {
        assertThat(ids(override)).doesNotContainAnyElementsOf(ids(""));
    }

    @Test
    void aTrialFollowsItsDataBytesAndNotItsPath() throws IOException {
        Path copy = Files.copy(Samples.FOLDER.resolve("reviews-train.tsv"), folder.resolve("copy.tsv"));
        assertThat(ids("train_file=" + copy)).isEqualTo(ids(""));

        Files.writeString(copy, Files.readString(copy) + "good\tpos\n");
        assertThat(ids("train_file=" + copy)).isNotEqualTo(ids(""));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "batchsize=2 | the nearest is batch_size",
                "dropout=1 | from 0 to below 1",
                "layers=2 | only for lstm",
                "model=lstm | use model=cnn",
                "metric=f1 | is for classification",
                "train_fraction=0.0001 | leaves train empty",
                "engine=smid | simd, dl4j or gpu",
                "batch_size=1,2 repeats=100000 | 200,000 trials",
                "embedding_size=100000 filters=100000 | parameters",
                "variant=tuned | this experiment has none",
                "dataset=sbuj | subj"
            })
    void refusesBeforeAnyTraining(String overrides, String message) {
        assertThatThrownBy(() -> plan(overrides))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void variantsShareEqualTrialsAndExclusionsRemoveCells() throws IOException {
        Experiment experiment = read("""
                settings: {dataset: demo}
                sweep: {batch_size: [1, 4, 16]}
                variants:
                  shared rate: {}
                  scaled rate: {settings: {lr_scaling: linear}}
                  tuned rate: {tune: {learning_rate: [0.01, 0.04]}}
                exclude: [{variant: scaled rate, batch_size: 16}]
                """);
        Plan plan = Samples.plan(experiment);

        assertThat(plan.cells()).hasSize(8);
        assertThat(plan.trials()).hasSize(6);
        assertThat(Samples.plan(read(ExperimentWriter.yaml(experiment)))).isEqualTo(plan);
    }

    @Test
    void anArgumentKeepsSomeVariantsWithTheirOwnExclusions() throws IOException {
        Experiment all = read("""
                settings: {dataset: demo}
                sweep: {batch_size: [1, 4]}
                variants:
                  plain: {}
                  scaled rate: {settings: {lr_scaling: linear}}
                  fast, noisy: {settings: {learning_rate: 0.5}}
                exclude: [{variant: "fast, noisy", batch_size: 1}, {variant: [plain, "fast, noisy"], batch_size: 4}]
                """);
        Experiment two = Overrides.apply(all, List.of("variant=Scaled Rate, plain"));

        assertThat(Samples.plan(two).cells())
                .extracting(cell -> String.join(" ", cell.coordinates()))
                .containsExactly("1 plain", "1 scaled rate", "4 scaled rate");
        assertThat(Samples.plan(read(ExperimentWriter.yaml(two)))).isEqualTo(Samples.plan(two));
        assertThat(Overrides.apply(all, List.of("variant=fast, noisy")).variants())
                .hasSize(1);
        assertThatThrownBy(() -> Overrides.apply(all, List.of("variant=scaled rates")))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("'scaled rates'", "the nearest is scaled rate");
    }

    @Test
    void warnsOfWhatWasGivenButHasNoEffect() throws IOException {
        String grid = "settings: {dataset: demo}\nsweep: {batch_size: [1, 35], epochs: [1, 2]}\n";

        assertThat(notes(read(grid + "exclude: [{batch_size: 35}]"))).isEmpty();
        assertThat(notes(read(grid + "exclude: [{batch_size: 53, epochs: 2}]")))
                .singleElement()
                .asString()
                .contains("no cell sets batch_size=53 and epochs=2");
        assertThat(notes(Overrides.apply(read(grid), List.of("steps=9"))))
                .singleElement()
                .asString()
                .contains("steps overrides epochs");
    }

    private List<String> notes(Experiment experiment) {
        List<String> notes = new ArrayList<>();
        Planner.plan(experiment, new DataCache(new DataFolder(folder), notes::add), "");
        return notes.stream()
                .filter(note -> note.contains("exclusion") || note.contains("epochs"))
                .toList();
    }

    @Test
    void theWrittenFileReadsBackWhenAnOverrideTunesAnExcludedSetting() throws IOException {
        Experiment tuned = Overrides.apply(
                read("settings: {dataset: demo}\nsweep: {dropout: [0, 0.2]}\nexclude: {dropout: 0.2}"),
                List.of("tune.dropout=0,0.5"));

        assertThat(Samples.plan(read(ExperimentWriter.yaml(tuned)))).isEqualTo(Samples.plan(tuned));
    }

    @Test
    void aFileCopiedFromAWebPageReadsAsTyped() throws IOException {
        String typed = "settings:\n  dataset: demo\nsweep:\n  batch_size: [1, 4]\n  dropout:\n  - 0\n  - 0.2\n";

        assertThat(Samples.plan(read(typed.replace(' ', '\u00a0')))).isEqualTo(Samples.plan(read(typed)));
    }

    @Test
    void yamlsTildeIsNone() throws IOException {
        assertThat(Samples.plan(read("settings: {dataset: demo, patience: ~}")))
                .isEqualTo(Samples.plan(read("settings: {dataset: demo, patience: none}")));
    }

    @Test
    void randomSearchIsSeededAndWithinItsRange() throws IOException {
        String yaml =
                "settings: {dataset: demo, seed: %d}\ntune:\n  learning_rate: {log_uniform: [0.001, 1], samples: 8}\n";
        List<String> rates = sampled(yaml.formatted(0));

        assertThat(rates).hasSize(8).map(Double::parseDouble).allMatch(rate -> rate >= 0.001 && rate <= 1);
        assertThat(sampled(yaml.formatted(0))).isEqualTo(rates);
        assertThat(sampled(yaml.formatted(1))).isNotEqualTo(rates);
    }

    private List<String> sampled(String yaml) throws IOException {
        return Samples.plan(read(yaml)).cells().get(0).tunings().get(0).values();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "settings:/  dropout: 0/  dropout: 0.1 | line 3 | dropout",
                "settings:/  dataset: demo/sweep:/  dropout: [0, 2] | line 4 | below 1",
                "setings:/  dataset: demo | line 1 | settings",
                "settings:/  steps: 10,000 | line 2 | no commas",
                "settings:/  dropout: 0,2 | line 2 | no commas",
                "dataset: demo | line 1 | under settings",
                "settings:/  dataset: demo/  layers: 2 | line 3 | only for lstm",
                "sweep:/  batch_size: [1, 2 | line | e.yaml"
            })
    void aFaultInTheFileNamesItsLine(String lines, String line, String cause) {
        assertThatThrownBy(() -> Samples.plan(read(lines.replace('/', '\n'))))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("e.yaml", line, cause);
    }

    @Test
    void aHugeOrDeepFileIsRefused() {
        assertThatThrownBy(() -> read("# padding\n".repeat(200_000)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("1,000,000");
        assertThatThrownBy(() -> read("sweep: " + "[".repeat(5000) + "]".repeat(5000)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("e.yaml");
    }

    @Test
    void plansTheLargestGrid() {
        String seeds = IntStream.range(0, 100).mapToObj(String::valueOf).collect(Collectors.joining(","));

        assertThat(plan("seed=" + seeds + " batch_size=1,2,3,4,5,6,7,8,9,10 repeats=100")
                        .trials())
                .hasSize(100_000);
    }
}
