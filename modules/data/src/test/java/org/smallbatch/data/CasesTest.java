package org.smallbatch.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.smallbatch.data.corpus.Corpus;
import org.smallbatch.data.corpus.Split;
import org.smallbatch.data.corpus.SplitStats;
import org.smallbatch.data.read.Texts;

/** Small files in the layouts of popular datasets and labelling tools. */
class CasesTest {
    static final Path CASES = Path.of("src/test/resources/cases");

    @ParameterizedTest
    @CsvSource({
        "token-per-row.csv,200,true",
        "word-tab-pos.txt,60,false",
        "treebank.conllu,60,false",
        "token-lists.jsonl,60,true",
        "empty-word.conll,60,true",
        "offset-spans.jsonl,60,true",
        "plain-types.conll,60,true"
    })
    void taggedSentences(String name, int sentences, boolean spans) {
        Corpus corpus = read(name).corpus();

        assertThat(corpus.task()).isEqualTo(Task.TAGGING);
        assertThat(corpus.train().sentences()).isEqualTo(sentences);
        assertThat(corpus.hasSpans()).isEqualTo(spans);
    }

    @ParameterizedTest
    @CsvSource({
        "folders,24",
        "reviews.parquet,60",
        "wrapped.json,60",
        "row-names.tsv,60",
        "numbered-header.csv,60",
        "label-list.jsonl,60",
        "by-column.json,60",
        "file-per-class,60",
        "excel-unicode.txt,60",
        "reviews.csv,200"
    })
    void textsInTwoClasses(String name, int texts) {
        Corpus corpus = read(name).corpus();

        assertThat(corpus.task()).isEqualTo(Task.CLASSIFICATION);
        assertThat(corpus.train().sentences()).isEqualTo(texts);
        assertThat(corpus.labels()).hasSize(2);
    }

    @Test
    void oneTableGivesTheSameExamplesInEveryFormat() {
        assertThat(read("wrapped.json").examples())
                .startsWith("neg|and very really film film poor")
                .isEqualTo(read("row-names.tsv").examples());
        assertThat(read("by-column.json").examples())
                .isEqualTo(read("label-list.jsonl").examples());
    }

    @Test
    void spansAreWhatTheFilesMark() {
        assertThat(read("offset-spans.jsonl").corpus().stats().get(0))
                .extracting(SplitStats::tokens, SplitStats::spans)
                .containsExactly(434L, OptionalLong.of(60));
        assertThat(read("offset-spans.jsonl").examples()).startsWith("O B-LOC I-LOC O O|again Tillow Bay here indeed");
        assertThat(read("plain-types.conll").corpus().stats().get(0).spans()).hasValue(60);
    }

    @Test
    void conlluGivesFormsAndUniversalTagsAndNoRanges() {
        assertThat(read("treebank.conllu").corpus().words())
                .contains("do", "n't")
                .doesNotContain("don't");
        assertThat(read("treebank.conllu").corpus().labels())
                .contains("NOUN", "ADJ")
                .doesNotContain("_");
    }

    @Test
    void whatIsLeftOutOrMendedIsCounted() {
        assertThat(read("empty-word.conll").report()).contains("no word, which are skipped: 3", "line 5");
        assertThat(read("folders").report()).contains("left out", "'unsup'");
        Reading spam = read("unnamed-columns.csv").encoding(Charset.forName("windows-1252"));
        assertThat(spam.examples()).hasSize(60).contains("spam|the first part , the rest of it");
        assertThat(spam.report()).contains("1 of 60 texts spill");
    }

    @Test
    void labelsThatAreNoneAreRefused() {
        read("missing-labels.csv").assertRefused("missing-labels.csv, line ", "'#N/A'", "16 examples");
        read("minus-one.csv").assertRefused("minus-one.csv, line ", "'-1'", "4 examples");
        read("several-labels.csv").assertRefused("line 5", "an example has one label");
        read("several-labels.txt").assertRefused("line 4", "an example has one label");
    }

    @Test
    void eachQuestionsAdviceWorks() {
        read("two-tag-columns.tsv").assertRefused("label_column=3");
        assertThat(read("two-tag-columns.tsv")
                        .labelColumn("3")
                        .corpus()
                        .stats()
                        .get(0)
                        .spans())
                .hasValue(60);

        read("text-pairs.tsv").assertRefused("text_column=question+sentence", "text_column=sentence");
        assertThat(read("text-pairs.tsv").textColumn("question+sentence").examples())
                .startsWith("neg|how was the jacket ? the jacket felt awful again and clumsy");
        assertThat(read("text-pairs.tsv").textColumn("sentence").examples()).hasSize(60);

        read("label-last.txt").assertRefused("format=label-last", "format=text");
        assertThat(read("label-last.txt").format(Format.LABEL_LAST).examples())
                .hasSize(60)
                .startsWith("0|item0 the jacket felt awful again and clumsy");
        assertThat(read("label-last.txt").format(Format.TEXT).corpus().task()).isEqualTo(Task.LANGUAGE_MODELLING);

        read("documents.jsonl").assertRefused("task=language_modelling");
        assertThat(read("documents.jsonl")
                        .task(Task.LANGUAGE_MODELLING)
                        .corpus()
                        .train()
                        .tokens())
                .hasSize(480);
    }

    @Test
    void runningTextNeedsNoSetting() {
        assertThat(read("contents-first.txt").examples()).hasSize(600);
        assertThat(read("contents-first.txt").report()).doesNotContain("warning");
        Split line = read("one-line.txt").corpus().train();
        assertThat(line.tokens()).hasSize(2801);
        assertThat(line.sentences()).isGreaterThan(100);
    }

    @ParameterizedTest
    @CsvSource({
        "excel-unicode.txt,CLASSIFICATION",
        "reviews.parquet,CLASSIFICATION",
        "numbered-header.csv,CLASSIFICATION",
        "row-names.tsv,CLASSIFICATION",
        "by-column.json,CLASSIFICATION",
        "token-per-row.csv,TAGGING",
        "token-lists.jsonl,TAGGING",
        "treebank.conllu,TAGGING",
        "word-tab-pos.txt,TAGGING",
        "offset-spans.jsonl,TAGGING"
    })
    void predictReadsTheTextsThatTrainingDoes(String name, Task task) {
        Path file = CASES.resolve(name);
        Corpus corpus = read(name).corpus();
        List<String> texts = new ArrayList<>();

        new Texts(Texts.formatOf(file, UTF_8, task, Optional.empty(), Set.of()), UTF_8, Optional.empty(), task)
                .read(
                        file,
                        (text, line) ->
                                texts.add(String.join(" ", corpus.rules().tokens(text.text()))));

        assertThat(texts)
                .isEqualTo(Reading.examples(corpus).stream()
                        .map(example -> example.substring(example.indexOf('|') + 1))
                        .toList());
    }

    private static Reading read(String name) {
        return new Reading(CASES.resolve(name));
    }
}
