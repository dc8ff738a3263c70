package org.smallbatch.data.score;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.smallbatch.data.Examples;
import org.smallbatch.data.Task;
import org.smallbatch.data.text.Spaces;

class MetricsTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            I-A I-A B-A O I-B   | 0-2:A 2-3:A 4-5:B
            B-A I-A B-A O B-B   | 0-2:A 2-3:A 4-5:B
            B-A E-A S-A O S-B   | 0-2:A 2-3:A 4-5:B
            B-A L-A U-A O U-B   | 0-2:A 2-3:A 4-5:B
            B-A I-B I-B         | 0-1:A 1-3:B
            E-A I-A S-A E-A     | 0-1:A 1-2:A 2-3:A 3-4:A
            O B-art-work I-art-work | 1-3:art-work
            """)
    void spansAreFoundAsConllevalFindsThem(String tags, String spans) {
        assertThat(Span.of(Spaces.split(tags)).stream()
                        .map(span -> span.start() + "-" + span.end() + ":" + span.type()))
                .containsExactly(spans.split(" "));
    }

    @Test
    void aSpanMustMatchExactlyAndEndsWithItsSentence() {
        int[][] tags = {{0, 1}, {1, 1, 0}};
        Examples gold = Examples.of(Task.TAGGING, tags, tags);

        assertThat(Metrics.spanF1(gold, new int[] {0, 1, 1, 0, 0}, List.of("O", "I-A")))
                .isEqualTo(50);
    }

    @Test
    void macroF1WeighsTheClassesThatOccurAlike() {
        int[] gold = {0, 0, 0, 0, 1};
        int[] predicted = {0, 0, 0, 0, 0};

        assertThat(Metrics.accuracy(gold, predicted)).isEqualTo(80);
        assertThat(Metrics.macroF1(gold, predicted, 3)).isCloseTo(100 * (8 / 9.0) / 2, within(1e-9));
    }
}
