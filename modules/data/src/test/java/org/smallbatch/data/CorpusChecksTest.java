package org.smallbatch.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.smallbatch.data.text.Tokenizer;

class CorpusChecksTest {
    private static final String TRAIN = "sentence\tlabel\ngood fun\t1\nvery bad\t0\nfine\t1\ndull\t0\n";

    @TempDir
    Path folder;

    @Test
    void cleanDataGetsNoRemark() {
        assertThat(read(TRAIN).test("test.csv", "text,label\nnice,1\n").report())
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "index\tsentence\n0\tnice one\n1\tpoor\n",
                "sentence\tlabel\nnice one\t-1\npoor\t-1\n",
                "sentence\tlabel\nnice one\t\npoor\t\n",
                "nice one\npoor\n"
            })
    void aTestFileWithoutLabelsGetsAdvice(String test) {
        read(TRAIN).test("test.tsv", test).assertRefused("dev file");
    }

    @Test
    void aLabelThatTrainLacksIsNamed() {
        assertThat(read(TRAIN).dev("dev.tsv", "a b\t1\nc d\t0\ne f\t7\n").report())
                .contains("labels in dev but never in train: '7' (1 of 3 examples)");
        assertThat(Reading.of(folder.resolve("n.conll"), "a B-PER\nb O\n")
                        .test("t.conll", "c I-PER\nd B-LOC\n")
                        .report())
                .endsWith("span types in test but never in train: 'LOC'");
    }

    @Test
    void emptyAndCutTextsAreCounted() {
        Reading reading = read(TRAIN + "...\t1\n\t0\n").tokenizer(Tokenizer.KIM).maxLength(1);

        assertThat(reading.examples()).containsExactly("1|good", "0|very", "1|fine", "0|dull", "1|", "0|");
        assertThat(reading.report())
                .contains("2 of 6 texts empty after cleaning, and kept (first on line 6)")
                .contains("2 of 6 texts cut to max_length (first on line 2)");
    }

    @Test
    void sentencesSharedWithTrainAreCounted() {
        assertThat(read(TRAIN).test("test.tsv", "Good fun.\t1\nfun good\t0\n").report())
                .contains("test sentences that also occur in train: 1 of 2");
        assertThat(read(TRAIN + "dull\t0\n").report())
                .contains("5 examples are split as 4 whole groups, by equal texts");
    }

    @Test
    void aDevFileThatIsTheTestFileIsRefusedInAnyFormatOrOrder() {
        String dev = "text,label\nnice one,1\npoor,0\n";

        read(TRAIN).dev("same.csv", dev).test("same.csv", dev).assertRefused("same.csv", "leave dev_file out");
        read(TRAIN)
                .dev("d.csv", dev)
                .test("t.tsv", "text\tlabel\nPoor.\t0\nnice one\t1\n")
                .assertRefused("d.csv", "t.tsv", "same texts");
    }

    @Test
    void aDevFileThatIsNearlyTheTestFileOrHoldsTheFoldsIsRefused() {
        read(TRAIN)
                .dev("d.csv", rows(0, 9))
                .test("t.csv", rows(1, 10))
                .assertRefused("d.csv", "t.csv", "mostly the same texts");
        read(TRAIN).dev("d.tsv", TRAIN).assertRefused("d.tsv", "train.tsv", "from which test is drawn");
    }

    @Test
    void aDevFileThatSharesAFewTextsOrStockPhrasesIsCounted() {
        assertThat(read(TRAIN)
                        .dev("d.csv", rows(0, 4))
                        .test("t.csv", rows(2, 7))
                        .report())
                .contains("test sentences that also occur in dev: 2 of 5");
        assertThat(read(TRAIN)
                        .dev("d.tsv", TRAIN + "nice\t1\n")
                        .test("t.tsv", TRAIN + "poor\t0\n")
                        .report())
                .contains("dev sentences that also occur in train: 4 of 5");
    }

    private static String rows(int from, int to) {
        return "text,label\n" + Reading.lines(to - from, i -> "film " + (from + i) + "," + (from + i) % 2);
    }

    @Test
    void aTaggersDevOrTestFileWithNoSpanIsRefused() {
        Path train = folder.resolve("n.conll");
        String tagged = "a B-PER\nb O\n";

        Reading.of(train, tagged).dev("d.conll", "c O\nd O\n").assertRefused("d.conll: the dev file has no span");
        Reading.of(train, tagged).test("t.conll", "c O\nd O\n").assertRefused("t.conll: the test file has no span");
    }

    @Test
    void spellingsOfOneClassAreJoinedUnderTheCommonest() {
        Reading reading = read("text\tlabel\na\tPos\nb\tpos\nc\tpos\nd\tpos.\ne\t1\nf\t1.0\ng\t１\nh\tx\ni\tX\n");

        assertThat(reading.examples())
                .containsExactly("pos|a", "pos|b", "pos|c", "pos|d", "1|e", "1|f", "1|g", "x|h", "X|i");
        assertThat(reading.report()).contains("'pos', 'Pos', 'pos.'", "one class");
    }

    @Test
    void aTotalRowIsPointedOut() {
        assertThat(read(TRAIN + "Total\t2\n").report()).contains("one example in train", "'2'");
    }

    @Test
    void aClassThatIsMostOfTrainIsPointedOut() {
        String rare = "so dull\tneg\nnot good\tneg\n";

        assertThat(read("a fine film\tpos\n".repeat(18) + rare).report()).contains("'pos' is 90% of train", "macro_f1");
        assertThat(read("a fine film\tpos\n".repeat(3) + rare).report()).doesNotContain("macro_f1");
    }

    @Test
    void labelsAreSortedWhateverTheOrderOfTheRows() {
        assertThat(read("a b\t10\nc d\t9\ne f\t-1\n").corpus().labels()).containsExactly("-1", "9", "10");
    }

    @Test
    void textWithoutSpacesIsPointedOutUnlessItIsSegmented() {
        String text = "这部电影真的非常好看啊\t1\n这部电影实在是太无聊了\t0\n";

        assertThat(read(text).report()).doesNotContain("without spaces");
        assertThat(read(text).tokenizer(Tokenizer.KIM).report()).contains("without spaces");
    }

    @Test
    void limitsAreRefusedWithTheirLine() {
        String longText = TRAIN + "w ".repeat(Limits.SENTENCE + 1) + "\t1\n";

        read(longText).assertRefused("line 6", "50,000", "max_length");
        assertThat(read(longText).maxLength(10).examples()).hasSize(5);
        read(TRAIN + "w".repeat(Limits.LINE + 1)).assertRefused("line 6", "10,000,000 characters");
        read("text\tlabel\n" + Reading.lines(Limits.CLASSES + 1, i -> "w\t" + i))
                .assertRefused("line 10002", "10,000 classes", "label_column");
    }

    @Test
    void anOpenQuoteDoesNotTakeALargeFileIntoMemory() {
        String text = "text,label\na,1\n\"open,1\n" + ("w".repeat(999) + "\n").repeat(Limits.LINE / 1000 + 10);

        Reading.of(folder.resolve("r.csv"), text).assertRefused("line 3", "quote left open");
    }

    private Reading read(String text) {
        return Reading.of(folder.resolve("train.tsv"), text);
    }
}
