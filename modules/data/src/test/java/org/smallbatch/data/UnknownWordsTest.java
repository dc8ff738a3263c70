package org.smallbatch.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.smallbatch.base.Draws;
import org.smallbatch.base.Randomness;
import org.smallbatch.data.batch.Sampler;
import org.smallbatch.data.corpus.Corpus;
import org.smallbatch.data.split.Dataset;
import org.smallbatch.data.split.Preparation;
import org.smallbatch.data.split.UnknownWords;

class UnknownWordsTest {
    @TempDir
    Path folder;

    private Dataset prepare(String name, String train, String heldOut, UnknownWords rule) {
        Corpus corpus = Reading.of(folder.resolve(name), train)
                .format(name.endsWith(".conll") ? Format.CONLL : Format.TEXT)
                .dev("dev-" + name, heldOut + heldOut)
                .test("test-" + name, heldOut + heldOut.replace("a", "b"))
                .corpus();
        return Dataset.prepare(corpus, Optional.empty(), new Preparation(new Randomness(1, 0), 10, 1, 0, rule));
    }

    private static List<String> words(Dataset data, int[] ids) {
        return Arrays.stream(ids).mapToObj(data.vocabulary().words()::get).toList();
    }

    @Test
    void minCountMakesRareWordsUnknownButNeverTheEndOfALine() {
        Dataset data = prepare("t.txt", "a b a c b\n", "a c\n", new UnknownWords(2, 0));

        assertThat(data.vocabulary().words()).containsExactly("<unk>", "a", "b", "<eos>");
        assertThat(words(data, data.train().labels())).containsExactly("b", "a", "<unk>", "b", "<eos>");
    }

    @Test
    void withNoRareWordOneUseOfEachIsUnknown() {
        Dataset data = prepare("t.txt", "a b c\n".repeat(9), "a c\n", new UnknownWords(2, 0));
        int[] tokens = data.train().tokens();

        assertThat(data.vocabulary().words()).containsExactly("<unk>", "a", "b", "c", "<eos>");
        assertThat(words(data, tokens)).filteredOn("<unk>"::equals).hasSize(3);
        assertThat(data.train().labels()).startsWith(Arrays.copyOfRange(tokens, 1, tokens.length));
    }

    @Test
    void aTaggersUnknownWordsKeepTheShapesThatTrainTeaches() {
        Dataset data = prepare("t.conll", "saw O\nAnn B-X\n\nsaw O\nB2 O\n", "Cat B-X\n\n", new UnknownWords(1, 0.5));
        Vocabulary vocabulary = data.vocabulary();
        int[] ids = List.of("Ann", "Émile", "x0", "NATO", "new").stream()
                .mapToInt(vocabulary::id)
                .toArray();

        assertThat(words(data, ids)).containsExactly("Ann", "<unk capitalised>", "<unk digits>", "<unk>", "<unk>");
        assertThat(Arrays.stream(ids).mapToObj(vocabulary::isUnknown)).containsExactly(false, true, true, true, true);
    }

    @Test
    void rareWordsStandInAtTheRateAndKeepTheirTags() {
        String train = "saw O\nAnn B-X\n\n".repeat(2) + "saw O\n";
        Dataset data = prepare("t.conll", train, "Cat B-X\n\n", new UnknownWords(1, 0.25));
        Sampler plain = Sampler.random(data.train(), 1, new Draws(1));
        Sampler sampler = data.standIns().orElseThrow().sampler(plain, 1, new Draws(2));

        List<String> names = LongStream.range(0, 3000)
                .mapToObj(sampler::at)
                .filter(batch -> batch.length(0) == 2)
                .map(batch -> {
                    int[] tokens = batch.examples().tokens();
                    return words(data, Arrays.copyOfRange(tokens, batch.tokenStart(0), batch.tokenStart(0) + 2))
                            + data.labels().get(batch.examples().labels()[batch.labelStart(0) + 1]);
                })
                .toList();

        assertThat(names).containsOnly("[saw, Ann]B-X", "[saw, <unk capitalised>]B-X");
        // Four standard errors of 2,000 draws.
        assertThat(names.stream().filter(name -> name.contains("unk")).count() / (double) names.size())
                .isBetween(0.21, 0.29);
    }
}
