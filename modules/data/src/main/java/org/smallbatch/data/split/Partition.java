package org.smallbatch.data.split;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.smallbatch.base.Draws;
import org.smallbatch.base.Randomness;
import org.smallbatch.base.Randomness.Purpose;
import org.smallbatch.data.Task;
import org.smallbatch.data.corpus.Corpus;
import org.smallbatch.data.corpus.Grouping;
import org.smallbatch.data.corpus.Split;

/** Which sentences a repeat trains, chooses and tests on. It depends on the seed, the round and the fold alone. */
public record Partition(Selection train, Selection dev, Selection test) {
    private static final int DEV_SHARE = 10;

    /** Some sentences of a split, by index. */
    record Selection(Split split, int[] sentences) {

        static Selection all(Split split) {
            return new Selection(split, IntStream.range(0, split.sentences()).toArray());
        }

        int size() {
            return sentences.length;
        }

        Selection at(IntPredicate places) {
            return new Selection(
                    split,
                    IntStream.range(0, size())
                            .filter(places)
                            .map(place -> sentences[place])
                            .toArray());
        }

        /** Those whose index in the split passes. */
        Selection where(IntPredicate wanted) {
            return new Selection(split, Arrays.stream(sentences).filter(wanted).toArray());
        }

        Selection inFileOrder() {
            return new Selection(split, Arrays.stream(sentences).sorted().toArray());
        }
    }

    static Partition of(Corpus corpus, Preparation preparation) {
        if (!corpus.hasTest()) {
            SplitChecks.requireEnoughFor(preparation.folds(), corpus);
        }
        // The repeats of one round share a deal, so that their folds test every sentence once.
        int round = round(corpus, preparation);
        Draws draws = new Randomness(preparation.randomness().seed(), round).of(Purpose.SPLIT);
        Partition partition;
        if (corpus.grouping() instanceof Grouping.Groups groups) {
            partition = ofGroups(corpus, preparation, groups, draws);
        } else if (corpus.grouping() instanceof Grouping.Blocks) {
            int start = round == 0 ? 0 : draws.below(0, corpus.train().sentences());
            partition = ofPool(corpus, preparation, startingAt(start, corpus.train()), true);
        } else {
            partition = ofPool(corpus, preparation, shuffledByClass(corpus, draws), false);
        }
        SplitChecks.requireUsable(partition, corpus, preparation);
        return partition;
    }

    /** How many times the earlier repeats have been through all the folds. */
    static int round(Corpus corpus, Preparation preparation) {
        return corpus.hasTest() ? 0 : preparation.randomness().repeat() / preparation.folds();
    }

    private static Partition ofPool(Corpus corpus, Preparation preparation, Selection pool, boolean contiguous) {
        Optional<Selection> givenTest = corpus.split(Split.TEST).map(Selection::all);
        IntPredicate inTest = place -> false;
        if (givenTest.isEmpty()) {
            int folds = preparation.folds();
            int fold = preparation.randomness().repeat() % folds;
            inTest = contiguous ? place -> (long) place * folds / pool.size() == fold : place -> place % folds == fold;
        }
        Selection test = givenTest.orElse(pool.at(inTest).inFileOrder());
        Selection rest = pool.at(inTest.negate());

        Optional<Selection> givenDev = corpus.split(Split.DEV).map(Selection::all);
        IntPredicate inDev = givenDev.isPresent() ? place -> false : aTenthOf(rest.size(), contiguous);
        return new Partition(
                rest.at(inDev.negate()).inFileOrder(),
                givenDev.orElse(rest.at(inDev).inFileOrder()),
                test);
    }

    private static Partition ofGroups(Corpus corpus, Preparation preparation, Grouping.Groups groups, Draws draws) {
        SplitChecks.requireEnoughGroups(groups, preparation.folds(), corpus);
        GroupDealer dealer = dealer(corpus, groups);
        int[] order = dealer.order(draws);

        IntPredicate inTest = group -> false;
        if (!corpus.hasTest()) {
            int[] partOf = dealer.deal(order, preparation.folds()).partOf();
            // The first part has the largest group, which should not always fall to repeat 0.
            int[] parts = new int[preparation.folds()];
            draws.at(-1).permute(parts);
            int part = parts[preparation.randomness().repeat() % parts.length];
            inTest = group -> partOf[group] == part;
        }
        IntPredicate inDev = group -> false;
        if (corpus.split(Split.DEV).isEmpty()) {
            int[] rest = Arrays.stream(order).filter(inTest.negate()).toArray();
            SplitChecks.requireGroupsForDev(rest.length, groups, preparation.folds());
            GroupDealer.Deal tenths = dealer.deal(rest, Math.min(DEV_SHARE, rest.length));
            int part = tenths.nearest(1.0 / DEV_SHARE);
            inDev = inTest.negate().and(group -> tenths.partOf()[group] == part);
        }
        Selection all = Selection.all(corpus.train());
        Function<IntPredicate, Selection> select =
                wanted -> all.where(sentence -> wanted.test(groups.groupOf()[sentence]));
        return new Partition(
                select.apply(inTest.or(inDev).negate()),
                corpus.split(Split.DEV).map(Selection::all).orElse(select.apply(inDev)),
                corpus.split(Split.TEST).map(Selection::all).orElse(select.apply(inTest)));
    }

    /** Tagged sentences have no class, so those with a span are balanced against those without. */
    private static GroupDealer dealer(Corpus corpus, Grouping.Groups groups) {
        Split train = corpus.train();
        if (corpus.task() == Task.CLASSIFICATION) {
            return new GroupDealer(groups, train.labels(), corpus.labels().size());
        }
        int[] spanned = IntStream.range(0, train.sentences())
                .map(sentence -> train.hasSpan(sentence, corpus.labels()) ? 1 : 0)
                .toArray();
        return new GroupDealer(groups, spanned, 2);
    }

    /** The file as a ring, so that blocks can be cut at other places in each round. */
    private static Selection startingAt(int start, Split train) {
        return new Selection(
                train,
                IntStream.concat(IntStream.range(start, train.sentences()), IntStream.range(0, start))
                        .toArray());
    }

    private static IntPredicate aTenthOf(int size, boolean contiguous) {
        int share = Math.max(1, size / DEV_SHARE);
        return contiguous || size < DEV_SHARE
                ? place -> place >= size - share
                : place -> place % DEV_SHARE == DEV_SHARE - 1;
    }

    /** A random order with each class together, so that taking every k-th sentence is a stratified draw. */
    private static Selection shuffledByClass(Corpus corpus, Draws draws) {
        Split train = corpus.train();
        int[] order = new int[train.sentences()];
        draws.permute(order);
        if (corpus.task() != Task.CLASSIFICATION) {
            return new Selection(train, order);
        }
        int[] classEnds = train.labelCounts(corpus.labels().size());
        Arrays.parallelPrefix(classEnds, Integer::sum);
        int[] grouped = new int[order.length];
        for (int sentence : order) {
            grouped[--classEnds[train.labels()[sentence]]] = sentence;
        }
        return new Selection(train, grouped);
    }

    /** How many sentences a repeat has before train_fraction. Refuses a repeat whose splits cannot be used. */
    public static int trainSentences(Corpus corpus, Preparation preparation) {
        return of(corpus, preparation).train().size();
    }
}
