package org.smallbatch.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LineFormatsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1 it works\n0 so dull\n",
                "\n  1   it\u2028works \r\n\n0 so dull",
                "__label__1 it works\nso dull __label__0\n",
                "it works\t1\nso dull\t0\n",
                "(1 (2 It) (4 works))\n(0 (2 (2 So) (1 dull)))\n",
                "{\"text\": \"it works\", \"label\": 1}\n\n{\"Label\": \" 0\", \"x\": [{}], \"text\": \"so\\ndull\"}"
            })
    void aTxtFileIsKnownByItsLines(String text) {
        assertThat(read("data.txt", text).examples()).containsExactly("1|it works", "0|so dull");
    }

    @Test
    void classesHaveAnyNamesInAnyScript() {
        Reading reading = read("data.txt", "спорт Мяч круглый\n政治 नमस्ते दुनिया\nR&D café\n");

        assertThat(reading.format(Format.LABEL_FIRST).examples())
                .containsExactly("спорт|мяч круглый", "政治|नमस्ते दुनिया", "R&D|café");
    }

    @Test
    void runningTextKeepsItsCaseAndClosesEachLine() {
        assertThat(read("book.txt", " The <unk> sat .\n \n = Title = \n").examples())
                .containsExactly("|The <unk> sat . <eos>", "|= Title = <eos>");
    }

    @Test
    void runningTextThatMayBeLabelledIsAQuestion() {
        String text = Reading.lines(40, i -> (i % 2 == 0 ? "sport" : "arts") + " story " + i);

        read("news.txt", text).assertRefused("format=label-first", "format=text");
        assertThat(read("news.txt", text).task(Task.CLASSIFICATION).examples()).startsWith("sport|story 0");
        assertThat(read("news.txt", text).task(Task.LANGUAGE_MODELLING).examples())
                .startsWith("|sport story 0 <eos>");
        String sorted = Reading.lines(3000, i -> (i < 2500 ? "sport" : "arts") + " story " + i);
        read("news.txt", sorted).assertRefused("format=label-first");
    }

    @Test
    void aJsonArrayIsReadToo() {
        String text = "[\n {\"q\": \"a b\", \"a\": true},\n {\"q\": null,\n \"a\": false}\n]";

        assertThat(read("d.json", text).textColumn("q").labelColumn("a").examples())
                .containsExactly("true|a b", "false|");
    }

    @Test
    void faultsInJsonNameTheirLine() {
        String first = "{\"text\": \"a\", \"label\": 1}\n";

        read("d.jsonl", first + "{\"text\": \"b\"\n" + first).assertRefused("line 2", "not valid JSON");
        read("d.jsonl", first + "{\"text\": \"b\"}\n").assertRefused("line 2", "'label' is missing");
        read("d.jsonl", first + "{\"text\": \"b\", \"label\": [1, 2]}\n").assertRefused("line 2", "one label");
        read("d.jsonl", first + "{\"text\": \"b\", \"label\": NaN}\n").assertRefused("line 2", "label is empty");
        read("d.jsonl", first + "7\n").assertRefused("line 2", "JSON object");
    }

    @Test
    void faultsInLinesAreNamed() {
        read("d.txt", "__label__a x\n__label__a __label__b y\n").assertRefused("line 2", "one label");
        read("d.trees", "(1 (2 a))\n(1 (2 b)\n").assertRefused("line 2", "closing bracket");
        read("d.trees", "(1 (2 a)) (1 b)\n").assertRefused("line 1", "one tree");
        read("d.txt", "1 a\n0 b\n").textColumn("text").assertRefused("has no columns");
    }

    private Reading read(String name, String text) {
        return Reading.of(folder.resolve(name), text);
    }
}
