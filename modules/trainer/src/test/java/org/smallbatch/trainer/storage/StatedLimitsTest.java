package org.smallbatch.trainer.storage;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Strings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.smallbatch.data.Limits;
import org.smallbatch.data.Task;
import org.smallbatch.data.Vocabulary;
import org.smallbatch.data.text.TextRules;
import org.smallbatch.data.text.Tokenizer;
import org.smallbatch.model.Network;
import org.smallbatch.model.Networks;
import org.smallbatch.model.Parameters;
import org.smallbatch.model.engine.State;
import org.smallbatch.trainer.result.Evaluation;
import org.smallbatch.trainer.settings.KnownSettings;
import org.smallbatch.trainer.settings.Resolver;
import org.smallbatch.trainer.settings.Settings;
import org.smallbatch.trainer.settings.Workloads;
import org.smallbatch.trainer.trial.History;
import org.smallbatch.trainer.trial.Snapshot;

/** What is written at the limits that the manual states must open. */
class StatedLimitsTest {
    private static final Network TINY = Networks.cnn(2, 1, List.of(1), 1, 2);

    @TempDir
    Path folder;

    @Test
    void aCheckpointOfTheLongestCurveOpens() throws IOException {
        List<Evaluation> curve = LongStream.rangeClosed(1, Limits.EVALUATIONS)
                .mapToObj(step -> new Evaluation(
                        step,
                        1_000_000_000_000L + step,
                        step / 3.0,
                        -0.0,
                        1e-300,
                        Double.NaN,
                        -1 / 7.0,
                        1e300,
                        step,
                        0))
                .toList();
        var history = new History(Limits.EVALUATIONS, 1, 0.1, 0, curve, 5, 2);
        new Checkpoint(
                        "lineage",
                        new Snapshot(history, State.atRest(Parameters.zeros(TINY)), Parameters.zeros(TINY)),
                        Optional.empty())
                .write(folder.resolve("checkpoint"));

        assertThat(Checkpoint.read(folder.resolve("checkpoint"), "lineage", TINY)
                        .snapshot()
                        .history()
                        .equals(history))
                .isTrue();
    }

    @Test
    void aModelWithTheMostWordsAndBytesOpens() {
        int letters = Limits.MODEL_WORD_BYTES / Limits.VOCABULARY - 5;
        List<String> words = IntStream.range(0, Limits.VOCABULARY)
                .mapToObj(i -> i == 1 ? Vocabulary.UNKNOWN : Strings.padStart(String.valueOf(i), letters, 'w'))
                .toList();
        Settings settings = new Resolver(
                        new TextRules(Task.CLASSIFICATION, Tokenizer.WORDS, OptionalInt.empty()),
                        false,
                        false,
                        Optional.empty())
                .resolve(Settings.EMPTY.with(KnownSettings.EMBEDDING_SIZE.is(1), KnownSettings.FILTERS.is(1)));
        Path file = folder.resolve("model.safetensors");
        new StoredModel(
                        Parameters.zeros(Workloads.network(settings, words.size(), 2)),
                        Vocabulary.of(Task.CLASSIFICATION, words),
                        List.of("a", "b"),
                        settings,
                        Optional.empty(),
                        Optional.empty())
                .write(file);

        assertThat(file.toFile().length()).isGreaterThan(Limits.MODEL_WORD_BYTES);
        assertThat(StoredModel.read(file).vocabulary().id(words.get(words.size() - 1)))
                .isEqualTo(Limits.VOCABULARY - 1);
    }
}
