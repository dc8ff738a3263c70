package org.smallbatch.data.corpus;

import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.smallbatch.data.score.Metrics;

/**
 * Puts last the labels that only the user's test file has. They get no output, since one more output would draw other
 * weights, and so make the model depend on its test file.
 *
 * @param names in this order
 * @param ids [corpus labels] the place of each among the names
 * @param outputs how many of the first a network chooses from
 */
public record LabelOrder(List<String> names, int[] ids, int outputs) implements Serializable {
    static LabelOrder of(List<String> labels, List<Split> splits, boolean ownFiles) {
        int count = labels.size();
        BitSet chosenFrom = new BitSet();
        if (ownFiles) {
            splits.stream()
                    .filter(split -> !split.name().equals(Split.TEST))
                    .forEach(split -> Arrays.stream(split.labels()).forEach(chosenFrom::set));
        } else {
            chosenFrom.set(0, count);
        }
        int[] order = IntStream.concat(
                        chosenFrom.stream(), IntStream.range(0, count).filter(id -> !chosenFrom.get(id)))
                .toArray();
        int[] ids = new int[count];
        for (int place = 0; place < count; place++) {
            ids[order[place]] = place;
        }
        return new LabelOrder(Metrics.named(order, 0, count, labels), ids, chosenFrom.cardinality());
    }
}
