package org.smallbatch.data.split;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.smallbatch.base.Draws;
import org.smallbatch.base.InputException;
import org.smallbatch.base.Randomness;
import org.smallbatch.data.Reading;
import org.smallbatch.data.corpus.Corpus;
import org.smallbatch.data.corpus.Grouping;
import org.smallbatch.data.corpus.Split;
import org.smallbatch.data.split.Partition.Selection;
import org.smallbatch.data.text.Tokenizer;

class PartitionTest {
    private static final int FOLDS = 5;
    private static final Draws DRAWS = new Draws(7);

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(Tokenizer.class)
    void rowsPresentFourTimesWithRandomLabelsStayTogether(Tokenizer tokenizer) {
        List<String> spellings =
                List.of("it isn't film %d", "It ISN’T film %d!", "it is n't  film %d .", "ｉｔ isnt film %d");
        IntFunction<String> row = i -> spellings.get(i / 100).formatted(i % 100) + "\t" + DRAWS.below(i % 100, 2);

        assertKeptWhole(
                read("r.tsv", "text\tlabel\n", 400, row).tokenizer(tokenizer).corpus(), i -> i % 100);
    }

    @Test
    void emojiTellTextsApartAndBlankTextsJoinNothing() {
        List<String> texts = List.of("so 😀", "so 😡", ":)", ":(", "", "");

        assertThat(read("r.tsv", "text\tlabel\n", 6, i -> texts.get(i) + "\t" + i % 2)
                        .corpus()
                        .grouping())
                .isEqualTo(new Grouping.Sentences());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "r.csv | text,label,Author ID | film %d,%d,a%d | author_id",
                "r.csv | text,label,author | film %d,%d,a%d | 3",
                "r.jsonl | '' | {\"text\": \"film %d\", \"label\": %d, \"author\": %d} | author",
                "r.conll | word place author tag | 'n%d %d a%d B-PER\nsang 0 - O\n' | author"
            })
    void rowsOfOneAuthorStayTogether(String name, String header, String row, String column) {
        Reading reading = read(name, header + "\n", 300, i -> row.formatted(i, i % 2, i % 37));

        assertKeptWhole(reading.groupColumn(column).corpus(), i -> i % 37);
        assertThat(reading.report()).contains("300 examples are split as 37 whole groups, by group_column");
    }

    @Test
    void anEqualTextLinksItsAuthors() {
        // Authors 2k and 2k + 1 each wrote the text of row 10k.
        Reading reading = authors(200, i -> "film " + (i % 10 == 5 ? i - 5 : i) + "," + i % 2 + ",a" + i / 5);

        assertKeptWhole(reading.corpus(), i -> i / 10);
    }

    @Test
    void devIsWholeGroupsBesideATestFileThatNeedsNoGroupColumn() {
        Corpus corpus = authors(200, i -> "film " + i + "," + i % 2 + ",a" + i / 4)
                .test("t.csv", "text,label\nnew,1\n")
                .corpus();
        Partition partition = partition(corpus, 0);

        assertThat(groups(partition.dev(), i -> i / 4))
                .hasSize(5)
                .doesNotContainAnyElementsOf(groups(partition.train(), i -> i / 4));
        assertThat(partition(corpus, 7).dev().sentences())
                .isEqualTo(partition.dev().sentences());
    }

    @Test
    void classesAreAsBalancedAsTheGroupsAllow() {
        // 50 authors of the rare class and 200 of the common one, with 1 to 5 rows each.
        IntFunction<String> rows = author -> Reading.lines(
                        1 + author % 5,
                        i -> "film " + author + " take " + i + "," + (author < 50 ? 0 : 1) + ",a" + author)
                .strip();
        Corpus corpus = authors(250, rows).corpus();

        for (int repeat = 0; repeat < 2 * FOLDS; repeat++) {
            Dataset dataset = Dataset.prepare(corpus, Optional.empty(), preparation(repeat));
            assertThat(Split.counts(dataset.test().labels(), 2)).containsExactly(30, 120);
            assertThat(Split.counts(dataset.dev().labels(), 2)).containsExactly(12, 48);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"-DOCSTART- O\n\n", "-DOCSTART- O\n", "# newdoc\n", "# newdoc id = d7\n# sent_id = 1\n"})
    void documentsStayWholeThoughTheyShareASentence(String mark) {
        Reading reading = read("n.conll", "", 210, i -> i % 7 == 0 ? mark + "LONDON B-LOC\n" : sentence(i));

        assertKeptWhole(reading.corpus(), i -> i / 7);
        assertThat(reading.report()).contains("30 whole groups, by document marks");
    }

    @Test
    void aMarkStraightAfterASentenceOpensTheNextDocument() {
        Corpus corpus = read("n.conll", "", 60, i -> sentence(i) + (i % 3 == 2 ? "-DOCSTART- O" : ""))
                .corpus();

        assertKeptWhole(corpus, i -> i / 3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-DOCSTART- O\n\n"})
    void tagsWithNoMarkBetweenThemAreSplitInBlocks(String top) {
        Partition partition =
                partition(read("n.conll", top, 100, PartitionTest::sentence).corpus(), 1);

        assertThat(partition.test().sentences())
                .isEqualTo(IntStream.range(20, 40).toArray());
        assertThat(partition.dev().sentences())
                .isEqualTo(IntStream.range(92, 100).toArray());
    }

    @Test
    void eachRoundIsDealtAfreshAndTestsEverySentenceOnce() {
        for (Reading reading : List.of(
                read("r.txt", "", 500, i -> i % 2 + " film " + i),
                authors(500, i -> "film " + i + "," + i % 2 + ",a" + (int) Math.sqrt(i)),
                read("n.conll", "", 500, PartitionTest::sentence),
                read("t.txt", "", 500, i -> "w" + i + " and so"))) {
            Corpus corpus = reading.corpus();
            List<List<Integer>> folds = IntStream.range(0, 3 * FOLDS)
                    .mapToObj(repeat -> groups(partition(corpus, repeat).test(), i -> i))
                    .toList();

            assertThat(folds).doesNotHaveDuplicates();
            for (int round = 0; round < 3; round++) {
                assertThat(folds.subList(round * FOLDS, (round + 1) * FOLDS).stream()
                                .flatMap(List::stream))
                        .hasSize(500)
                        .doesNotHaveDuplicates();
            }
        }
    }

    @Test
    void tooFewGroupsSayWhatToSet() {
        assertRefused(groupsOfBothClasses(4), "4 groups", "group_column", "folds=5", "set folds=4");
        assertRefused(groupsOfBothClasses(2), "give a dev_file and set folds=2");
        assertRefused(groupsOfBothClasses(1), "give a dev_file and a test_file");
        assertRefused(groupsOfBothClasses(1).test("t.csv", "text,label\nnew,1\n"), "1 group", "give a dev_file");
        assertRefused(
                read("n.conll", "", 30, i -> (i % 10 == 0 ? "-DOCSTART- O\n\n" : "") + sentence(i)),
                "3 groups",
                "document marks",
                "set folds=3");
        assertKeptWhole(groupsOfBothClasses(FOLDS).corpus(), i -> i / 2 % FOLDS);
    }

    @Test
    void aClassThatIsOneGroupIsRefusedWhenItLeavesTrainOneClass() {
        Corpus corpus = authors(50, i -> "film " + i + "," + (i < 5 ? 0 : 1) + ",a" + i / 5)
                .corpus();

        assertThatThrownBy(() -> IntStream.range(0, FOLDS).forEach(repeat -> partition(corpus, repeat)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("a single class, '1'");
    }

    @Test
    void faultsOfTheGroupColumnAreNamed() {
        authors(9, i -> "film " + i + "," + i % 2 + (i == 3 ? "," : ",a")).assertRefused("r.csv, line 5", "is empty");
        groupsOfBothClasses(5).groupColumn("writer").assertRefused("'writer'", "'author'", "`group_column`");
        groupsOfBothClasses(5).groupColumn("label").assertRefused("the label's column");
        read("t.txt", "", 9, i -> "and so " + i).groupColumn("author").assertRefused("has no columns");
    }

    @Test
    void aCorpusSentToAnotherMachineIsSplitAlike() throws IOException, ClassNotFoundException {
        for (Reading reading : List.of(groupsOfBothClasses(20), read("n.conll", "", 50, PartitionTest::sentence))) {
            Corpus corpus = reading.corpus();
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
                out.writeObject(corpus);
            }
            Corpus sent = (Corpus) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();

            assertThat(partition(sent, 6)).usingRecursiveComparison().isEqualTo(partition(corpus, 6));
        }
    }

    /** Over two rounds, every sentence is in one split, with all the others of its group. */
    private static void assertKeptWhole(Corpus corpus, IntUnaryOperator groupOf) {
        for (int repeat = 0; repeat < 2 * FOLDS; repeat++) {
            Partition partition = partition(corpus, repeat);
            List<Selection> splits = List.of(partition.train(), partition.dev(), partition.test());
            List<Integer> groups = new ArrayList<>();
            splits.forEach(split -> groups.addAll(groups(split, groupOf)));

            assertThat(groups).doesNotHaveDuplicates();
            assertThat(splits).allMatch(split -> split.size() > 0);
            assertThat(splits.stream().mapToInt(Selection::size).sum())
                    .isEqualTo(corpus.train().sentences());
        }
    }

    private static void assertRefused(Reading reading, String... causes) {
        Corpus corpus = reading.corpus();
        assertThatThrownBy(() -> partition(corpus, 0))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(causes);
    }

    private static List<Integer> groups(Selection selection, IntUnaryOperator groupOf) {
        return Arrays.stream(selection.sentences())
                .map(groupOf)
                .distinct()
                .boxed()
                .toList();
    }

    private static String sentence(int i) {
        return "n" + i + " B-PER\nsang O\n";
    }

    private Reading groupsOfBothClasses(int count) {
        return authors(100, i -> "film " + i + "," + i % 2 + ",a" + i / 2 % count);
    }

    private Reading authors(int count, IntFunction<String> row) {
        return read("r.csv", "text,label,author\n", count, row).groupColumn("author");
    }

    private Reading read(String name, String top, int count, IntFunction<String> line) {
        return Reading.of(folder.resolve(name), top + Reading.lines(count, line));
    }

    private static Preparation preparation(int repeat) {
        return new Preparation(new Randomness(1, repeat), FOLDS, 1, 0, UnknownWords.UNTRAINED);
    }

    private static Partition partition(Corpus corpus, int repeat) {
        return Partition.of(corpus, preparation(repeat));
    }
}
