package org.smallbatch.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.smallbatch.data.text.Tokenizer;

class ConllTest {
    private static final String CLEAN = "Ada NNP B-PER\nsang VBD O\n\n# SYM O\n42 CD B-NUM\n";

    @TempDir
    Path folder;

    static Stream<String> asPeopleSaveIt() {
        return Stream.of(
                CLEAN,
                CLEAN.replace(' ', '\t'),
                CLEAN.replace(" ", "   ").replace("\n", " \r\n"),
                CLEAN.replace("\n\n", "\n\n\t\t\n \n\n").strip(),
                CLEAN.replace("\n\n", "\n\n-DOCSTART- -X- -X- O\n\n"),
                CLEAN.replace("B-", "b-").replace(" O", " o"),
                "-DOCSTART- -X- O O\n\n" + CLEAN,
                "# text = Ada sang\n# a comment\n" + CLEAN,
                "Token POS Tag\n" + CLEAN,
                "id\tword\tner\n\n1\tAda\tB-PER\n2\tsang\tO\n\n1\t#\tO\n2\t42\tB-NUM\n");
    }

    @ParameterizedTest
    @MethodSource("asPeopleSaveIt")
    void everyWayOfSavingGivesTheSameSentences(String text) {
        for (String name : List.of("ner.txt", "ner.tsv", "ner.conll")) {
            assertThat(read(name, text).examples()).as(name).containsExactly("B-PER O|Ada sang", "O B-NUM|# 00");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"I-A I-A B-A O I-B", "B-A I-A B-A O B-B", "B-A E-A S-A O S-B"})
    void spansAreCountedUnderEachScheme(String tags) {
        String text = "w " + tags.replace(" ", "\nw ");

        assertThat(read("ner.txt", text).corpus().stats().get(0).spans()).hasValue(3);
    }

    @Test
    void columnsAreChosenByNumberOrByTheHeadersNames() {
        String text = "1 Ada B-PER B-NP\n2 sang O B-VP\n";

        read("n.conll", text).assertRefused("label_column=3");
        read("n.conll", text).textColumn("word").assertRefused("number from 1 to 4");
        assertThat(read("n.conll", text).textColumn("2").labelColumn("3").examples())
                .containsExactly("B-PER O|Ada sang");
        assertThat(read("n.conll", "id form ner chunk\n" + text)
                        .labelColumn("NER")
                        .examples())
                .containsExactly("B-PER O|Ada sang");
    }

    @Test
    void maxLengthCutsTagsWithTheirWords() {
        assertThat(read("n.conll", CLEAN).maxLength(1).examples()).containsExactly("B-PER|Ada", "O|#");
    }

    @Test
    void faultsAreNamed() {
        read("n.conll", CLEAN + "lost O\n").assertRefused("line 6", "2 columns");
        read("n.conll", CLEAN + "Bath NNP LOC\n").assertRefused("line 6", "'LOC' is not a tag");
        read("n.conll", CLEAN).test("bare.txt", "Ada\nsang\n").assertRefused("bare.txt, line 1", "dev file");
        read("n.conll", CLEAN).test("t.csv", "text,label\na,b\n").assertRefused("another task");
        read("n.conll", CLEAN).tokenizer(Tokenizer.KIM).assertRefused("tokenizer");
    }

    private Reading read(String name, String text) {
        return Reading.of(folder.resolve(name), text);
    }
}
