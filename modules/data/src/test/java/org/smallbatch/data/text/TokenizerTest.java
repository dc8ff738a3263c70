package org.smallbatch.data.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.smallbatch.data.Format;
import org.smallbatch.data.Reading;
import org.smallbatch.data.Task;

class TokenizerTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            It's GOOD, isn't it?        | it 's good , is n't it ?
            We've (they'll) won!        | we 've ( they 'll ) won !
            well-made...2.5/10          | well made 2 5 10
            I can’t                     | i ca n't
            Cafe\u0301 ПРИВЕТ           | café привет
            नमस्ते दुनिया                | नमस्ते दुनिया
            """)
    void kimsCleaningKeepsEveryScript(String text, String tokens) {
        assertThat(Tokenizer.KIM.split(text)).containsExactly(tokens.split(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            “It’s well-made,” he said.  | “ It's well - made , ” he said .
            only $2.50!!                | only $ 2.50 ! !
            fun😍😍👍🏽                   | fun 😍 😍 👍🏽
            我喜欢北京。                 | 我 喜欢 北京 。
            私は学生です                 | 私 は 学生 です
            ภาษาไทยง่ายมาก               | ภาษา ไทย ง่าย มาก
            Cafe\u0301\u200E \u200B नमस्ते | Café नमस्ते
            <unk> a <unk>, <b>          | <unk> a <unk> , < b >
            """)
    void wordsFollowUnicode(String text, String tokens) {
        assertThat(Tokenizer.WORDS.split(text)).containsExactly(tokens.split(" "));
    }

    @Test
    void onlyAClassifiersWordsAreInLowerCase() {
        assertThat(new TextRules(Task.CLASSIFICATION, Tokenizer.WORDS, OptionalInt.empty()).tokens("Go!"))
                .containsExactly("go", "!");
        assertThat(new TextRules(Task.LANGUAGE_MODELLING, Tokenizer.WORDS, OptionalInt.empty()).tokens("Go!"))
                .containsExactly("Go", "!", "<eos>");
    }

    @Test
    void charactersKeepSpacesAndBlankLines(@TempDir Path folder) {
        assertThat(Reading.of(folder.resolve("play.txt"), " O😍\r\n\r\nb \r\n")
                        .format(Format.TEXT)
                        .tokenizer(Tokenizer.CHARACTERS)
                        .examples())
                .containsExactly("|  O 😍 <eos>", "|<eos>", "|b   <eos>");
    }

    @Test
    void eachTaskHasItsRules() {
        String text = " Room\u00A0B12 is free";

        assertThat(rules(Task.CLASSIFICATION).tokens(text)).containsExactly("Room", "B12", "is");
        assertThat(rules(Task.TAGGING).tokens(text)).containsExactly("Room", "B00", "is");
        assertThat(rules(Task.LANGUAGE_MODELLING).tokens(text)).containsExactly("Room", "B12", "is", "<eos>");
    }

    private static TextRules rules(Task task) {
        return new TextRules(task, Tokenizer.WHITESPACE, OptionalInt.of(3));
    }
}
