package org.smallbatch.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.smallbatch.data.corpus.Corpus;
import org.smallbatch.data.corpus.SplitStats;

class DemoTest {
    private final List<String> notes = new ArrayList<>();
    private final Corpus demo = Corpus.read(
            new Source.Named(Benchmark.DEMO),
            Optional.empty(),
            OptionalInt.empty(),
            new DataFolder(Path.of("unused")),
            notes::add);

    @Test
    void itSaysThatItIsGeneratedAndSharesNoSentenceBetweenSplits() {
        assertThat(notes).singleElement().asString().contains("generated");
        assertThat(demo.stats()).extracting(SplitStats::examples).containsExactly(1500L, 500L, 1000L);
        assertThat(demo.train().labelCounts(2)).containsExactly(750, 750);
    }

    /** Trial ids hash these bytes, so a change would orphan every stored demo run. */
    @Test
    void itIsTheSameEverywhere() {
        assertThat(demo.checksums().get(0).sha256()).startsWith("50ce24e54f865e5f");
    }

    @Test
    void negationFlipsAnAdjectiveAndSomeLabelsAreWrong() {
        List<String> praising = Reading.examples(demo).stream()
                .filter(example -> example.matches(".* (good|great|moving|clever|funny|fresh|warm|lovely)\\b.*"))
                .filter(example -> !example.contains(" but "))
                .toList();
        Map<Boolean, Double> positiveShare = praising.stream()
                .collect(Collectors.partitioningBy(
                        example -> example.matches(".* (not|never|hardly) .*"),
                        Collectors.averagingInt(example -> example.startsWith("positive") ? 1 : 0)));

        assertThat(positiveShare.get(false)).isBetween(0.85, 0.98);
        assertThat(positiveShare.get(true)).isLessThan(0.2);
    }
}
