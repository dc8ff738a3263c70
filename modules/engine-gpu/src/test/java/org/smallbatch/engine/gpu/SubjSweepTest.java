package org.smallbatch.engine.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.extension.ExtendWith;
import org.smallbatch.data.Benchmark;
import org.smallbatch.data.Examples;
import org.smallbatch.data.split.Dataset;
import org.smallbatch.model.Dropout;
import org.smallbatch.model.Networks;
import org.smallbatch.model.Update;
import org.smallbatch.model.engine.Device;
import org.smallbatch.model.engine.Engines;
import org.smallbatch.model.engine.Outputs;
import org.smallbatch.model.engine.Query;
import org.smallbatch.model.engine.Slot;
import org.smallbatch.model.engine.Workload;

/** Batch size by dropout on real sentences: all cells at once on the card, and one by one on engine simd. */
@ExtendWith(NeedsOpenCl.class)
@EnabledIfEnvironmentVariable(named = Benchmarks.FOLDER_VARIABLE, matches = ".+")
class SubjSweepTest {
    private static final int TRAINING_EXAMPLES = 2000;

    private record Score(double accuracy, double loss) {}

    private final Dataset subj = Benchmarks.read(Benchmark.SUBJ);

    @Test
    void everyCellScoresAsOnSimd() {
        var network = Networks.cnn(subj.vocabulary().size(), 16, List.of(2), 32, 2);
        int longest = Math.max(subj.train().longest(), subj.dev().longest());
        List<Sample> cells = new ArrayList<>();
        for (int batchSize : new int[] {1, 5}) {
            for (Dropout dropout : List.of(Dropout.NONE, new Dropout(0.2, 5))) {
                var workload = new Workload(network, Update.PLAIN, batchSize, longest);
                cells.add(new Sample(workload, subj.train(), 0.05 * batchSize, dropout));
            }
        }

        List<Score> together = scores("gpu", cells);

        for (int i = 0; i < cells.size(); i++) {
            Score gpu = together.get(i);
            Score simd = scores("simd", List.of(cells.get(i))).get(0);
            System.out.println("gpu " + gpu + ", simd " + simd);
            assertThat(gpu.accuracy()).as("chance is 50").isGreaterThan(65);
            // Rounding may pick another window of two that are level, and the runs then drift apart a little.
            assertThat(gpu.accuracy()).isCloseTo(simd.accuracy(), within(1.0));
            assertThat(gpu.loss()).isCloseTo(simd.loss(), within(0.01));
        }
    }

    private List<Score> scores(String engine, List<Sample> cells) {
        try (Device device = Engines.named(engine).open(0)) {
            List<Slot> slots = cells.stream().map(cell -> cell.loadOn(device)).toList();
            device.train(IntStream.range(0, cells.size())
                    .mapToObj(i -> cells.get(i)
                            .work(
                                    slots.get(i),
                                    0,
                                    TRAINING_EXAMPLES / cells.get(i).workload().batchSize()))
                    .toList());
            return device
                    .evaluate(slots.stream()
                            .map(slot -> Query.of(slot, subj.dev()))
                            .toList())
                    .stream()
                    .map(outputs -> score(outputs, subj.dev()))
                    .toList();
        }
    }

    private static Score score(Outputs outputs, Examples dev) {
        int count = dev.sentences();
        long right = IntStream.range(0, count)
                .filter(i -> outputs.predicted()[i] == dev.labels()[i])
                .count();
        double loss =
                IntStream.range(0, count).mapToDouble(i -> outputs.losses()[i]).sum();
        return new Score(100.0 * right / count, loss / count);
    }
}
