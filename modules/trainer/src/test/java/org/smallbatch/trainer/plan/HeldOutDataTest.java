package org.smallbatch.trainer.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.smallbatch.base.InputException;
import org.smallbatch.data.DataFolder;
import org.smallbatch.data.split.Dataset;
import org.smallbatch.trainer.experiment.Experiment;
import org.smallbatch.trainer.experiment.Overrides;

/** What splits mean for a plan. The ids and folds "of the release" were printed by release 0.1.0 for these files. */
class HeldOutDataTest {
    @TempDir
    Path folder;

    private DataCache cache;

    @BeforeEach
    void writeFiles() throws IOException {
        cache = new DataCache(new DataFolder(folder), note -> {});
        Files.createDirectory(folder.resolve("mr"));
        // A sentence's length names it. The last of each class repeats the first, as a few of MR's do.
        write("mr/rt-polarity.pos", "", 10, i -> "good ".repeat(1 + i % 9));
        write("mr/rt-polarity.neg", "", 10, i -> "bad ".repeat(11 + i % 9));
        String header = "text,title,label,mood,author\n";
        IntFunction<String> row = i -> "a film " + i + ",t" + i + "," + i % 2 + "," + i / 2 % 2 + ",a" + i / 6;
        write("plain.csv", header, 60, row);
        write("other.csv", header, 60, i -> row.apply(i + 60));
        write("third.csv", header, 60, i -> row.apply(i + 120));
        write("fourth.csv", header, 60, i -> row.apply(i + 180));
        write("twice.csv", header, 60, i -> row.apply(i % 30));
        write("tags.conll", "", 60, i -> "n" + i + " B-PER\nsang O\nwell O\n");
        write("prose.txt", "", 60, i -> "And so, on day " + i % 7 + " .");
    }

    @ParameterizedTest
    @CsvSource({
        "dataset=demo repeats=12, 11, b0f47c5eb9888e83",
        "dataset=mr folds=3 repeats=3, 0, b591e2aca52dd847",
        "dataset=mr folds=3 repeats=3, 2, d3e4930b2f56ee45",
        "train_file=@plain.csv tokenizer=kim unknown_rate=0, 0, c0f225c2783b9868",
        "train_file=@twice.csv dev_file=@other.csv test_file=@third.csv tokenizer=kim unknown_rate=0, 0, ac7c00b3983ac2fb"
    })
    void aTrialWhoseSplitsAreAsTheyWereKeepsItsId(String settings, int repeat, String ofTheRelease) {
        assertThat(plan(settings).trials().get(repeat).id().lineage()).isEqualTo(ofTheRelease);
    }

    @ParameterizedTest
    @CsvSource({
        "dataset=mr folds=3 repeats=4, 3, 5566abf84b4f9041",
        "train_file=@twice.csv tokenizer=kim unknown_rate=0, 0, 07bb04b544a95ddc",
        "train_file=@twice.csv test_file=@other.csv tokenizer=kim unknown_rate=0, 0, b770cc1ef8727a26",
        "train_file=@tags.conll unknown_rate=0, 0, 48ded0b8042a1972"
    })
    void aTrialWhoseSplitsChangedIsRunAgain(String settings, int repeat, String ofTheRelease) {
        assertThat(plan(settings).trials().get(repeat).id().lineage()).isNotEqualTo(ofTheRelease);
    }

    @Test
    void aBenchmarkKeepsItsFirstRoundOfFolds() {
        List<String> folds = plan("dataset=mr folds=3 repeats=6").trials().stream()
                .map(trial -> devAndTestLengths(cache.dataset(trial.settings(), trial.repeat())))
                .toList();

        assertThat(folds.subList(0, 3))
                .containsExactly(
                        "[1] [11, 13, 14, 11, 6, 7, 9]", "[1] [12, 17, 19, 4, 5, 8, 1]", "[1] [15, 16, 18, 1, 2, 3]");
        assertThat(folds).doesNotHaveDuplicates();
    }

    @Test
    void groupColumnIsInTheIdOnlyWhereItIsSetAndSomethingIsSplit() {
        String plain = "train_file=@plain.csv";

        assertThat(id(plain + " group_column=none")).isEqualTo(id(plain));
        assertThat(id(plain + " group_column=author")).isNotEqualTo(id(plain));
        assertRefused(
                plain + " dev_file=@other.csv test_file=@third.csv group_column=author",
                "group_column is only for your own files with no dev_file or no test_file");
    }

    @ParameterizedTest
    @CsvSource({
        "plain.csv, 'tune.seed=1,2', seed",
        "plain.csv, 'dev_file=@other.csv test_file=@third.csv tune.seed=1,2', seed",
        "plain.csv, 'tune.folds=3,5', folds",
        "plain.csv, 'tune.label_column=label,mood tune.dropout=0,0.1', label_column",
        "plain.csv, 'tune.text_column=text,title', text_column",
        "plain.csv, 'tune.group_column=none,author', group_column",
        "plain.csv, 'tune.dev_file=@other.csv,@third.csv', dev_file",
        "plain.csv, 'dev_file=@fourth.csv tune.test_file=@other.csv,@third.csv', test_file",
        "plain.csv, 'tune.train_file=@plain.csv,@other.csv', train_file",
        "tags.conll, 'tune.max_length=2,3', max_length",
        "prose.txt, 'tune.max_length=2,3', max_length",
        "prose.txt, 'tune.tokenizer=kim,whitespace', tokenizer"
    })
    void whatChangesDevIsNotTuned(String file, String settings, String cause) {
        assertRefused("train_file=@" + file + " " + settings, cause + " cannot be tuned");
    }

    @ParameterizedTest
    @CsvSource({
        "plain.csv, 'tune.tokenizer=kim,whitespace'",
        "plain.csv, 'tune.max_length=2,3'",
        "plain.csv, 'dev_file=@third.csv test_file=@fourth.csv tune.train_file=@plain.csv,@other.csv'",
        "tags.conll, 'tune.train_fraction=0.5,1'",
        "prose.txt, 'tune.label_corruption=0,0.1'"
    })
    void whatLeavesDevAloneIsTuned(String file, String settings) {
        assertThat(plan("train_file=@" + file + " " + settings).trials()).hasSize(2);
    }

    @Test
    void aFoldThatCannotBeUsedIsRefusedBeforeAnyTraining() throws IOException {
        write("gap.conll", "", 60, i -> i / 6 == 4 ? "so O\n" : "n" + i + " B-PER\nsang O\n");

        assertThat(plan("train_file=@gap.conll repeats=4").trials()).hasSize(4);
        assertRefused("train_file=@gap.conll repeats=5", "the test fold of repeat 4 has no span");
    }

    private static String devAndTestLengths(Dataset data) {
        return List.of(data.dev(), data.test()).stream()
                .map(split -> Arrays.toString(
                        IntStream.range(0, split.sentences()).map(split::length).toArray()))
                .collect(Collectors.joining(" "));
    }

    private void assertRefused(String settings, String cause) {
        assertThatThrownBy(() -> plan(settings))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause);
    }

    private TrialId id(String settings) {
        return plan(settings).trials().get(0).id();
    }

    /** An @ stands for the folder. */
    private Plan plan(String settings) {
        List<String> overrides = Splitter.on(' ')
                .splitToStream(settings)
                .map(setting -> setting.replace("@", folder + "/"))
                .toList();
        return Planner.plan(Overrides.apply(Experiment.EMPTY, overrides), cache, "");
    }

    private void write(String name, String header, int count, IntFunction<String> line) throws IOException {
        Files.writeString(
                folder.resolve(name),
                IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n", header, "\n")));
    }
}
