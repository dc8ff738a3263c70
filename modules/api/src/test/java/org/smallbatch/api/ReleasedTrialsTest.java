package org.smallbatch.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A trial of each network as release 0.1.0 left it when stopped, and as that release then ended it, at 128 bits. Each
 * has dropout, momentum, weight decay and clipping.
 */
class ReleasedTrialsTest {
    private static final Path FORMAT_1 = Path.of("src/test/resources/format-1");
    private static final String DATA = "src/test/resources/golden/data/";

    /** At the first evaluation after the stop. Losing the velocity moves that by 6e-5 or more, and rounding by 5e-6. */
    private static final double SOON = 2e-5;
    /** Thousands of steps let rounding grow. */
    private static final double LATER = 1e-3;

    @TempDir
    Path run;

    @ParameterizedTest
    @CsvSource({"cnn, labelled.%s.tsv, '6,000', 4", "bilstm, tagged.%s.conll, '2,000', 2", "lstm, running.%s.txt, 37, 1"
    })
    @EnabledIfSystemProperty(
            named = "smallbatch.simd.bits",
            matches = "128",
            disabledReason = "rounding depends on the vector width")
    void aStoppedTrialGoesOnToTheReleasesOwnResult(String network, String files, String step, int nextEvaluation)
            throws IOException {
        PathUtils.copyDirectory(FORMAT_1.resolve("stopped").resolve(network), run);
        Experiment experiment = Experiment.read(run.resolve("experiment.yaml")).set("min_count", 1);
        for (String split : List.of("train", "dev", "test")) {
            experiment = experiment.set(split + "_file", DATA + files.replace("%s", split));
        }
        List<String> notes = new ArrayList<>();

        TrialResult now = (network.equals("lstm") ? experiment : experiment.set("unknown_rate", 0))
                .into(run)
                .listener(new Listener() {
                    @Override
                    public void note(String line) {
                        notes.add(line);
                    }
                })
                .execute()
                .trials()
                .get(0);

        TrialResult then = ended(network).trials().get(0);
        assertThat(notes).contains("repeat 0 goes on from step " + step);
        assertThat(now.id()).isEqualTo(then.id());
        assertThat(scores(now)).containsExactly(scores(then), within(1e-4));
        List<double[]> curve = StoredValues.curve(now.folder());
        List<double[]> releasedCurve = StoredValues.curve(then.folder());
        assertThat(curve).hasSameSizeAs(releasedCurve);
        for (int row = 0; row < curve.size(); row++) {
            assertThat(curve.get(row))
                    .containsExactly(releasedCurve.get(row), within(row < nextEvaluation ? SOON : LATER));
        }
        Map<String, StoredValues.Tensor> weights =
                StoredValues.tensors(now.folder().resolve("model.safetensors"));
        Map<String, StoredValues.Tensor> released =
                StoredValues.tensors(then.folder().resolve("model.safetensors"));
        assertThat(weights.keySet()).isEqualTo(released.keySet());
        released.forEach((name, tensor) ->
                assertThat(weights.get(name).values()).as(name).containsExactly(tensor.values(), within(1e-4f)));
    }

    private static double[] scores(TrialResult trial) {
        TrialResult.Scores scores = trial.scores().orElseThrow();
        return new double[] {scores.train(), scores.dev(), scores.test(), scores.testLast()};
    }

    @Test
    void anEndedFolderPredictsAsTheReleaseDid() {
        try (Model classifier = ended("cnn").bestModel();
                Model tagger = ended("bilstm").bestModel();
                Model language = ended("lstm").bestModel()) {
            assertThat(((Prediction.Label) classifier.predict("blue"))
                            .probabilities()
                            .get("green"))
                    .isCloseTo(0.241305, within(1e-5));
            assertThat(((Prediction.Tags) tagger.predict("mesi mesi Tedeka Mofefo mesi")).tags())
                    .containsExactly("O", "O", "B-LOC", "B-PER", "O");
            assertThat(((Prediction.Perplexity) language.predict("liro lulo fifo kota")).perplexity())
                    .isCloseTo(28.65533, within(1e-3));
        }
    }

    private static Results ended(String network) {
        return Results.read(FORMAT_1.resolve("ended").resolve(network));
    }
}
