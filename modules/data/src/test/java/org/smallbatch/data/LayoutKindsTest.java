package org.smallbatch.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.smallbatch.base.Checksum;
import org.smallbatch.data.corpus.Corpus;
import org.smallbatch.data.text.Tokenizer;
import org.smallbatch.data.vectors.WordVectors;

/** Other files of the kinds in {@link CasesTest}. */
class LayoutKindsTest {
    private static final List<String> LABELLED = List.of("pos|so good", "neg|so dull", "pos|loved it");
    private static final List<String> TAGGED = List.of("B-PER I-PER O|Ada King sang", "O B-LOC O|in Bath today");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'text': ['so good', 'so dull', 'loved it'], 'label': ['pos', 'neg', 'pos']}",
                "{'columns': ['label', 'text'], 'index': [0, 1, 2], 'data': [['pos', 'so good'], ['neg', 'so dull'], ['pos', 'loved it']]}",
                "{'0': {'text': 'so good', 'label': 'pos'}, '1': {'text': 'so dull', 'label': 'neg'}, '2': {'text': 'loved it', 'label': 'pos'}}",
                "{'version': 2, 'rows': [{'text': 'so good', 'label': 'pos'}, {'text': 'so dull', 'label': 'neg'}, {'text': 'loved it', 'label': 'pos'}]}",
                "[['so good', 'pos'], ['so dull', 'neg'], ['loved it', 'pos']]",
                "{'tokens': ['so', 'good'], 'label': 'pos'} {'tokens': ['so', 'dull'], 'label': 'neg'} {'tokens': ['loved', 'it'], 'label': 'pos'}"
            })
    void jsonOfAnyUsualShape(String json) {
        assertThat(read("d.json", json.replace('\'', '"')).examples()).isEqualTo(LABELLED);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ",0,1\n0,so good,pos\n1,so dull,neg\n2,loved it,pos\n",
                "V1;V2\npos;so good\nneg;so dull\npos;loved it\n",
                "text,labels\nso good,['pos']\nso dull,['neg']\nloved it,['pos']\n"
            })
    void tablesAsProgramsSaveThem(String text) {
        assertThat(read("d.csv", text).examples()).isEqualTo(LABELLED);
    }

    static Stream<Arguments> taggedLayouts() {
        return Stream.of(
                Arguments.of(
                        "d.tsv",
                        "sentence_id\tword\ttag\n1\tAda\tB-PER\n1\tKing\tI-PER\n1\tsang\tO\n2\tin\tO\n2\tBath\tB-LOC\n2\ttoday\tO\n"),
                Arguments.of(
                        "d.csv",
                        "sentence;token;label\n1;Ada;B_PER\n1;King;I_PER\n1;sang;O\n2;in;O\n2;Bath;B_LOC\n2;today;O\n"),
                Arguments.of("d.csv", "Ada,B-PER\nKing,I-PER\nsang,O\n,\nin,O\nBath,B-LOC\ntoday,O\n"),
                Arguments.of(
                        "d.csv",
                        "tokens,ner_tags\n\"['Ada', 'King', 'sang']\",\"['B-PER', 'I-PER', 'O']\"\n['in' 'Bath' 'today'],['O' 'B-LOC' 'O']\n"),
                Arguments.of("d.csv", "text,labels\nAda King sang,B-PER I-PER O\nin Bath today,O B-LOC O\n"),
                Arguments.of(
                        "d.tsv",
                        "word\tlabel\tlemma\nAda\tB-PER\tada\nKing\tI-PER\tking\nsang\tO\tsing\n\nin\tO\tin\nBath\tB-LOC\tbath\ntoday\tO\ttoday\n"),
                Arguments.of(
                        "d.iob2",
                        "1 Ada B-PER - ann\n2 King I-PER - ann\n3 sang O - -\n\n1 in O - -\n2 Bath B-LOC - ann\n3 today O - -\n"),
                Arguments.of(
                        "d.json",
                        "{'classes': ['PER', 'LOC', 'ORG'], 'annotations': [['Ada King sang', {'entities': [[0, 8, 'PER']]}], ['in Bath today', {'entities': [[3, 7, 'LOC']]}]]}"),
                Arguments.of("d.txt", "1 Ada PER-B\n2 King PER-I\n3 sang O\n\n1 in O\n2 Bath LOC-B\n3 today O\n"),
                Arguments.of(
                        "d.json",
                        "[['Ada King sang', {'entities': [[0, 8, 'PER']]}], ['in Bath today', {'entities': [[3, 7, 'LOC']]}]]"),
                Arguments.of(
                        "d.jsonl",
                        "{'text': ' Ada King sang', 'spans': [{'start': 1, 'end': 9, 'label': 'PER'}]}\n{'text': 'in Bath today', 'spans': [{'start_offset': 3, 'end_offset': 7, 'label': 'LOC'}]}"),
                Arguments.of(
                        "d.jsonl",
                        "{'text': 'x', 'tokens': ['Ada', 'King', 'sang'], 'pos_tags': [1, 1, 2], 'ner_tags': ['B-PER', 'I-PER', 'O']}\n{'text': 'y', 'tokens': ['in', 'Bath', 'today'], 'pos_tags': [3, 1, 1], 'ner_tags': ['O', 'B-LOC', 'O']}"));
    }

    @ParameterizedTest
    @MethodSource("taggedLayouts")
    void taggedWordsInAnyUsualLayout(String name, String text) {
        assertThat(read(name, text).examples()).isEqualTo(TAGGED);
    }

    @Test
    void offsetsCountCharactersAsPythonDoes() {
        assertThat(read("d.jsonl", "{'text': '😀 Ada', 'label': [[2, 5, 'PER']]}\n{'text': 'no one', 'label': []}")
                        .examples())
                .containsExactly("O B-PER|😀 Ada", "O O|no one");
        read("d.jsonl", "{'text': 'Ada King', 'label': [[0, 8, 'PER'], [4, 8, 'JOB']]}")
                .assertRefused("line 1", "overlaps");
        read("d.jsonl", "{'text': 'Ada', 'label': [[0, 9, 'PER']]}").assertRefused("line 1", "3 characters");
    }

    @Test
    void singleWordsWithNoSentencesAreAQuestion() {
        String names = Reading.lines(40, i -> "name" + i + "\t" + (i % 2 == 0 ? "NN" : "JJ"));

        read("d.tsv", names).assertRefused("task=classification", "blank rows");
        assertThat(read("d.tsv", names).task(Task.CLASSIFICATION).examples()).hasSize(40);
    }

    @Test
    void otherSignsOfLabelsAreAQuestion() {
        read("d.txt", Reading.lines(60, i -> "DESC:" + i % 8 + " what is " + i + " ?"))
                .assertRefused("format=label-first");
        read("d.txt", "we/PRP sang/VBD ./.\nit/PRP rained/VBD\n").assertRefused("after a slash");
        read("d.conll", "we PRP nsubj\nsang VBD root\n").assertRefused("label_column=2 or label_column=3");
        Reading bank = read("d.txt", Reading.lines(8, i -> "sales rose by " + i + (i % 2 == 0 ? "@good" : "@flat")));
        bank.assertRefused("format=label-last");
        assertThat(bank.format(Format.LABEL_LAST).examples()).startsWith("good|sales rose by 0");
        read("d.csv", "text,label\na b,joy\nc d,fear\ne f,joy fear\n").assertRefused("line 4", "one label");
        read("d.csv", "text,label\na b,drama\nc d,drama|war\ne f,action|war\n").assertRefused("line 3", "one label");
    }

    @Test
    void theFirstRowNeedNotBeTypical() {
        assertThat(read("d.jsonl", "{'text': 'no one'}\n{'text': 'Ada', 'spans': [[0, 3, 'PER']]}")
                        .examples())
                .containsExactly("O O|no one", "B-PER|Ada");
        assertThat(read("d.conll", "Words\tN\nfail\tV\n").examples()).containsExactly("N V|Words fail");
        read("d.jsonl", "{'label': 1}\n{'text': 'so dull', 'label': 0}").assertRefused("line 1", "'text' is missing");
        assertThat(read("d.conll", "\"we\"\t\"PRON\"\n\"sang\"\t\"VERB\"\n").examples())
                .containsExactly("PRON VERB|we sang");
        read("d.conll", "NN cat\nNN dog\nNN hen\n").assertRefused("text_column=2 label_column=1");
    }

    @ParameterizedTest
    @CsvSource({
        "all/of/license/1.txt,all/of/test/1.txt,license test,so good",
        "dev/1.txt,test/1.txt;sales/1.txt,dev sales test,so good",
        "pos.csv,neg.csv,neg pos,text;so good",
        "shop.txt,cafe.txt,0 1,so good\t1;so dull\t0"
    })
    void foldersAsTheyAreDownloaded(String first, String others, String classes, String lines) throws IOException {
        for (String name : (first + ";" + others).split(";", -1)) {
            Files.createDirectories(folder.resolve(name).getParent());
            Files.writeString(folder.resolve(name), lines.replace(';', '\n'));
        }

        assertThat(String.join(" ", new Reading(folder).corpus().labels())).isEqualTo(classes);
    }

    @Test
    void aHashtagThatOpensASentenceIsAWord() {
        assertThat(read("d.conll", "we\tPRON\nsang\tVERB\n\n#fun\tX\nday\tNOUN\n")
                        .examples())
                .containsExactly("PRON VERB|we sang", "X NOUN|#fun day");
    }

    @Test
    void minusOneIsAClassInLikeNumbers() {
        assertThat(read("d.csv", Reading.lines(60, i -> "text " + i + "," + (i % 3 - 1)))
                        .corpus()
                        .labels())
                .containsExactly("-1", "0", "1");
        assertThat(read("d.csv", Reading.lines(60, i -> "text " + i + "," + (i % 10 == 0 ? -1 : 1)))
                        .corpus()
                        .labels())
                .containsExactly("-1", "1");
        read("d.csv", Reading.lines(60, i -> "text " + i + "," + (i % 3 == 2 ? "NA" : i % 3)))
                .assertRefused("line 3", "'NA'");
        read("d.csv", "text,label\na b,soup\nc d,oven\ne f,soup|oven\n").assertRefused("line 4", "one label");
    }

    @Test
    void parquetGivesListsAndHuggingFacesNames() throws SQLException {
        Path file = folder.resolve("train[0].parquet");
        String features =
                "{\"info\": {\"features\": {\"ner_tags\": {\"feature\": {\"names\": [\"O\", \"B-PER\", \"I-PER\", \"B-LOC\"]}}}}}";
        try (Connection database = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = database.createStatement()) {
            statement.execute(
                    "COPY (FROM (VALUES (['Ada', 'King', 'sang'], [1, 2, 0]), (['in', 'Bath', 'today'], [0, 3, 0])) t(tokens, ner_tags))"
                            + " TO '%s' (FORMAT parquet, KV_METADATA {huggingface: '%s'})".formatted(file, features));
        }

        assertThat(new Reading(file).examples()).isEqualTo(TAGGED);
        read("cut.parquet", "PAR1").assertRefused("cut.parquet", "Parquet");
    }

    @Test
    void aFolderOfFilesAsksWhatTheyAre() throws IOException {
        Path books = Files.createDirectory(folder.resolve("books"));
        Files.writeString(books.resolve("emma.txt"), "so good\nloved it\n");
        Files.writeString(books.resolve("ivanhoe.txt"), "so dull\n");
        Files.writeString(books.resolve("README.md"), "about\n");

        new Reading(books).assertRefused("task=language_modelling", "task=classification");
        assertThat(new Reading(books).task(Task.CLASSIFICATION).examples())
                .containsExactly("emma|so good", "emma|loved it", "ivanhoe|so dull");
        assertThat(new Reading(books).task(Task.LANGUAGE_MODELLING).examples())
                .hasSize(3)
                .endsWith("|so dull <eos>");

        Checksum before = new Reading(books)
                .task(Task.CLASSIFICATION)
                .corpus()
                .checksums()
                .get(0);
        Files.move(books.resolve("emma.txt"), books.resolve("erma.txt"));
        assertThat(new Reading(books).task(Task.CLASSIFICATION).corpus().checksums())
                .doesNotContain(before);
    }

    @Test
    void aFolderOfTablesIsOneTableUnlessItHoldsSeveralSplits() throws IOException {
        Files.writeString(folder.resolve("train-0.csv"), "text,label\nso good,pos\nso dull,neg\n");
        Files.writeString(folder.resolve("train-1.jsonl"), "{\"text\": \"loved it\", \"label\": \"pos\"}");
        assertThat(new Reading(folder).examples()).isEqualTo(LABELLED);

        Files.writeString(folder.resolve("test-0.csv"), "text,label\nfine,pos\n");
        new Reading(folder).assertRefused("several splits", "test_file");
    }

    @Test
    void runningTextMayBeOneLinePastTheLimitOnLines() {
        int words = Limits.LINE / 90;

        Corpus corpus = read("text8", ("w".repeat(99) + " ").repeat(words))
                .tokenizer(Tokenizer.WHITESPACE)
                .corpus();

        assertThat(corpus.train().tokens()).hasSize(words + 1);
        assertThat(corpus.words()).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "bzip2", "xz"})
    void vectorsAndTablesMayBePacked(String packer) throws IOException {
        Path table = folder.resolve("d.csv." + packer.replace("zip", "z"));
        try (OutputStream out =
                new CompressorStreamFactory().createCompressorOutputStream(packer, Files.newOutputStream(table))) {
            out.write("text,label\nso good,pos\nso dull,neg\nloved it,pos\n".getBytes(UTF_8));
        }
        Path archive = folder.resolve("vectors.tar." + packer);
        try (var tar = new TarArchiveOutputStream(
                new CompressorStreamFactory().createCompressorOutputStream(packer, Files.newOutputStream(archive)))) {
            for (String name : List.of("./README", "./small.txt")) {
                byte[] bytes = (name.endsWith("txt") ? "good 1 2\ndull 3 4\n" : "about").getBytes(UTF_8);
                TarArchiveEntry entry = new TarArchiveEntry(name);
                entry.setSize(bytes.length);
                tar.putArchiveEntry(entry);
                tar.write(bytes);
                tar.closeArchiveEntry();
            }
        }
        float[] vector = new float[2];

        WordVectors.read(archive, new Reading(table).corpus(), note -> {}).copy("dull", vector, 0);

        assertThat(vector).containsExactly(3, 4);
    }

    private Reading read(String name, String text) {
        return Reading.of(folder.resolve(name), name.contains(".json") ? text.replace('\'', '"') : text);
    }
}
