package org.smallbatch.data.corpus;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.smallbatch.base.Draws;

/** Joins the sentences that share a key, and those that others link, in linear time and memory (union-find). */
final class GroupFinder {
    /** [sentences] a sentence of the same group; a group's first sentence points to itself. */
    private final int[] parents;

    private final List<String> causes = new ArrayList<>();

    GroupFinder(int sentences) {
        parents = IntStream.range(0, sentences).toArray();
    }

    /** @param keys [sentences] hashes; {@link Fingerprints#NONE} joins nothing */
    void join(long[] keys, String cause) {
        // Open addressing, as a map of boxed keys would take more memory than the corpus. 0 is a free slot.
        int[] firstPlusOne = new int[2 * keys.length];
        boolean shared = false;
        for (int sentence = 0; sentence < keys.length; sentence++) {
            if (keys[sentence] == Fingerprints.NONE) {
                continue;
            }
            int slot = Draws.scale(keys[sentence], firstPlusOne.length);
            while (firstPlusOne[slot] != 0 && keys[firstPlusOne[slot] - 1] != keys[sentence]) {
                slot = (slot + 1) % firstPlusOne.length;
            }
            if (firstPlusOne[slot] == 0) {
                firstPlusOne[slot] = sentence + 1;
            } else {
                int one = first(sentence);
                int other = first(firstPlusOne[slot] - 1);
                parents[Math.max(one, other)] = Math.min(one, other);
                shared = true;
            }
        }
        if (shared) {
            causes.add(cause);
        }
    }

    Grouping grouping() {
        if (causes.isEmpty()) {
            return new Grouping.Sentences();
        }
        int[] groupOf = new int[parents.length];
        int count = 0;
        for (int sentence = 0; sentence < parents.length; sentence++) {
            groupOf[sentence] = parents[sentence] == sentence ? count++ : groupOf[parents[sentence]];
        }
        return new Grouping.Groups(groupOf, count, String.join(" and ", causes));
    }

    private int first(int sentence) {
        int at = sentence;
        while (parents[at] != at) {
            parents[at] = parents[parents[at]];
            at = parents[at];
        }
        return at;
    }
}
