package org.smallbatch.api;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * One id means one result: each variant of the experiments in golden/ keeps its id, scores, curve and weights, bit for
 * bit. Between them they take every route by which engine simd updates a weight.
 *
 * <p>What a run gave is left in target/golden/. Copy it over the expected file only to add a variant, where the ids
 * change with the results, or in a commit that shows the old and new weights to differ by rounding alone.
 */
@EnabledIfSystemProperty(
        named = "smallbatch.simd.bits",
        matches = "128",
        disabledReason = "rounding depends on the vector width, which the pom sets")
class GoldenTest {
    private static final Path GOLDEN = Path.of("src/test/resources/golden");
    private static final Path ACTUAL = Path.of("target/golden");
    private static final List<String> SCORES =
            List.of("train", "dev", "test", "test_last", "best_step", "noise_scale", "sharpness");

    /** Enough to tell any two doubles apart. */
    private static final MathContext DIGITS = new MathContext(17);

    @TempDir
    Path run;

    @ParameterizedTest
    @ValueSource(strings = {"cnn", "lstm", "bilstm"})
    void freshTrialsRepeatBitForBit(String experiment) throws IOException {
        Results results =
                Experiment.read(GOLDEN.resolve(experiment + ".yaml")).into(run).execute();
        Map<String, TrialResult> trials = results.trials().stream().collect(toMap(TrialResult::id, trial -> trial));
        List<String> actual = new ArrayList<>();
        for (Map<String, String> row : StoredValues.rows(run.resolve("results.csv"))) {
            facts(row, trials.get(row.get("trial"))).forEach(fact -> actual.add(row.get("variant") + ": " + fact));
        }
        Files.write(Files.createDirectories(ACTUAL).resolve(experiment + ".txt"), actual);

        assertThat(GOLDEN.resolve(experiment + ".txt")).hasSameTextualContentAs(ACTUAL.resolve(experiment + ".txt"));
    }

    private List<String> facts(Map<String, String> row, TrialResult trial) throws IOException {
        assertThat(trial.status()).as(trial.toString()).isEqualTo(TrialResult.Status.DONE);
        List<String> facts = new ArrayList<>(List.of("id " + trial.id()));
        for (String column : SCORES) {
            if (!row.get(column).isEmpty()) {
                facts.add(column + " " + new BigDecimal(Double.parseDouble(row.get(column)), DIGITS));
            }
        }
        facts.add("curve " + StoredValues.curveHash(trial.folder()));
        Path export = run.resolve(trial.id() + ".safetensors");
        try (Model model = Model.load(trial.folder())) {
            model.export("safetensors", export);
        }
        StoredValues.tensorHashes(export).forEach((tensor, hash) -> facts.add(tensor + " " + hash));
        return facts;
    }
}
