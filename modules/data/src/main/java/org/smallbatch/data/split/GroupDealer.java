package org.smallbatch.data.split;

import java.util.Arrays;
import java.util.Comparator;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.smallbatch.base.Draws;
import org.smallbatch.data.corpus.Grouping;
import org.smallbatch.data.corpus.Split;

/** Deals whole groups into parts that have about the same share of each class. */
final class GroupDealer {
    private final Grouping.Groups groups;
    private final int[] classOf;
    private final int classes;

    /** [sentences] group g is members starts[g] to starts[g + 1]. */
    private final int[] members;

    private final int[] starts;

    /**
     * @param partOf [groups] for those that were dealt
     * @param shares [parts, classes] how much of each class's dealt sentences a part holds
     */
    record Deal(int[] partOf, double[][] shares) {

        /** The part that comes nearest to holding this share of every class. */
        int nearest(double share) {
            return IntStream.range(0, shares.length)
                    .boxed()
                    .min(Comparator.comparingDouble(part -> Arrays.stream(shares[part])
                            .map(held -> (held - share) * (held - share))
                            .sum()))
                    .orElseThrow();
        }
    }

    /** @param classOf [sentences] */
    GroupDealer(Grouping.Groups groups, int[] classOf, int classes) {
        this.groups = groups;
        this.classOf = classOf;
        this.classes = classes;
        int[] ends = groups.sizes();
        Arrays.parallelPrefix(ends, Integer::sum);
        starts = IntStream.concat(IntStream.of(0), Arrays.stream(ends)).toArray();
        members = sorted(
                IntStream.range(0, classOf.length).toArray(), sentence -> groups.groupOf()[sentence], groups.count());
    }

    /**
     * Every group, the larger first, so that the small ones can even the parts out. Sizes within a factor of two come in
     * random order: sorted exactly, every round would be dealt alike.
     */
    int[] order(Draws draws) {
        int[] order = new int[groups.count()];
        draws.permute(order);
        return sorted(order, group -> Integer.numberOfLeadingZeros(starts[group + 1] - starts[group]), Integer.SIZE);
    }

    /** Gives each group in turn to the part that has least of its classes. No part is empty while another has two. */
    Deal deal(int[] order, int parts) {
        int[] totals = new int[classes];
        for (int group : order) {
            for (int at = starts[group]; at < starts[group + 1]; at++) {
                totals[classOf[members[at]]]++;
            }
        }
        int[] partOf = new int[groups.count()];
        double[][] shares = new double[parts][classes];
        int[] sizes = new int[parts];
        for (int group : order) {
            int best = 0;
            double least = Double.POSITIVE_INFINITY;
            for (int part = 0; part < parts; part++) {
                double held = 0;
                for (int at = starts[group]; at < starts[group + 1]; at++) {
                    held += shares[part][classOf[members[at]]];
                }
                if (held < least || (held == least && sizes[part] < sizes[best])) {
                    best = part;
                    least = held;
                }
            }
            partOf[group] = best;
            for (int at = starts[group]; at < starts[group + 1]; at++) {
                int label = classOf[members[at]];
                shares[best][label] += 1.0 / totals[label];
                sizes[best]++;
            }
        }
        return new Deal(partOf, shares);
    }

    /** A stable counting sort, for keys below the bound. */
    private static int[] sorted(int[] items, IntUnaryOperator key, int bound) {
        int[] ends = Split.counts(Arrays.stream(items).map(key).toArray(), bound);
        Arrays.parallelPrefix(ends, Integer::sum);
        int[] sorted = new int[items.length];
        for (int i = items.length - 1; i >= 0; i--) {
            sorted[--ends[key.applyAsInt(items[i])]] = items[i];
        }
        return sorted;
    }
}
