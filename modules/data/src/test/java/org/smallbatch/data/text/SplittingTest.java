package org.smallbatch.data.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.smallbatch.base.Randomness;
import org.smallbatch.data.Reading;
import org.smallbatch.data.corpus.Corpus;
import org.smallbatch.data.split.Dataset;
import org.smallbatch.data.split.Preparation;
import org.smallbatch.data.split.UnknownWords;

class SplittingTest {
    private static final String NEWS =
            "Mr. Li 's well-made U.S. plan did n't win 2-1 , he said . | 1. Li said . | said.";
    private static final String TWEETS = "@ann it's a so - called #win http://t.co/x1 !!!";

    @TempDir
    Path folder;

    /** Sentences are parted by bars. */
    private Splitting learn(String sentences) {
        String tagged = Spaces.split(sentences).stream()
                .map(word -> word.equals("|") ? "" : word + " O")
                .collect(Collectors.joining("\n", "Ann B-PER\n\n", "\n"));
        Corpus corpus = Reading.of(folder.resolve("train.conll"), tagged)
                .dev("dev.conll", "Bo B-PER\n")
                .test("test.conll", "Cy B-PER\n")
                .corpus();
        Dataset data = Dataset.prepare(
                corpus, Optional.empty(), new Preparation(new Randomness(1, 0), 10, 1, 0, UnknownWords.UNTRAINED));
        return Splitting.learn(data.train(), data.vocabulary());
    }

    private String split(String training, String text) {
        return learn(training).split(text).stream().map(Token::text).collect(Collectors.joining(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            He was born in London, England. | He was born in London , England .
            (Mr. Smith's U.S. team)         | ( Mr. Smith 's U.S. team )
            They don’t, 'O'Neil' said.      | They do n't , ' O'Neil ' said .
            A Paris-based side won 3-0.     | A Paris-based side won 3-0 .
            2. Bo is 7.                     | 2. Bo is 7 .
            U.S. plans , well - made .      | U.S. plans , well - made .
            BMW A.G. rose.                  | BMW A.G. rose .
            #tag                            | # tag
            """)
    void newsKeepsAbbreviationsAndCompoundsAndPartsClitics(String text, String tokens) {
        assertThat(split(NEWS, text)).isEqualTo(tokens);
    }

    @Test
    void tweetsKeepHandlesAndLinksAndPartCompounds() {
        assertThat(split(TWEETS, "@bo: Ann's well-made #plan!!! (https://a.org/b?c=1)."))
                .isEqualTo("@bo : Ann's well - made #plan !!! ( https://a.org/b?c=1 ) .");
    }

    @Test
    void frenchPartsItsArticles() {
        assertThat(split("l' eau", "l'Italie")).isEqualTo("l' Italie");
    }

    @Test
    void chineseIsSplitIntoWordsOrCharactersAsItWasTagged() {
        assertThat(split("我 喜欢 上海", "我喜欢北京。")).isEqualTo("我 喜欢 北京 。");
        assertThat(split("我 喜 欢 上 海", "我喜欢北京。")).isEqualTo("我 喜 欢 北 京 。");
    }

    @Test
    void placesAreThoseOfTheRawText() {
        assertThat(learn(NEWS).split(" Cafe\u0301’s")).containsExactly(new Token("Café", 1, 6), new Token("'s", 6, 8));
    }
}
